// What the game picker opens.

import type { VNode } from "preact";
import { DESCRIPTORS, type Descriptor } from "../../game/descriptors.js";
import { stateOf } from "../../game/game.js";
import {
  MAX_PITS,
  MAX_SEEDS,
  opponentOf,
  type Pie,
  type Player,
  pitCount,
  storeOf,
  uniformSeeds,
} from "../../game/position.js";
import { leftoversOf, RULE_NAMES, type RuleName, ruleOf } from "../../game/rules.js";
import { counted } from "../../text/narration.js";
import { changePie, changeRule, deal, newGame } from "../actions/setup.js";
import { nameOfGame } from "../game-names.js";
import { isOnScreen, type RecentGame, stateOfRecent } from "../recent.js";
import { gameOf, ownRow } from "../state.js";
import { useShared } from "./context.js";
import { Button, type Choice, Select } from "./controls.js";

const MOST_SEEDS = Math.floor(MAX_SEEDS / (2 * MAX_PITS));

const HOUSE_RULES: Record<RuleName, string> = {
  sowing: "Sowing",
  capture: "A last seed in your own empty pit",
  leftovers: "Seeds left at the end",
  emptyRow: "When a side is empty",
};

const PIE_RULES: Choice<Pie | "none">[] = [
  ["none", "Never"],
  ["turn", "After the first turn"],
  ["move", "After the first move"],
];

export function HouseRules(): VNode {
  const { page, state } = useShared();
  return (
    <>
      {RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(state.rules)).map((name) => (
        <Select
          key={name}
          label={HOUSE_RULES[name]}
          choices={Object.entries<Descriptor>(DESCRIPTORS[name]).map(([value, { label }]) => [value, label])}
          value={ruleOf(state.rules, name)}
          onChoice={(value) => page.act((state) => changeRule(state, name, value))}
        />
      ))}
      <Select<Pie | "none">
        label="The second player may swap sides"
        choices={PIE_RULES}
        value={state.nextPie ?? "none"}
        otherwise="On this board"
        onChoice={(pie) => page.act((state) => changePie(state, pie === "none" ? undefined : pie))}
      />
    </>
  );
}

function numbered(most: number, noun: string): Choice<number>[] {
  return Array.from({ length: most }, (_, index) => [index + 1, counted(index + 1, noun)]);
}

export function Sizes(): VNode {
  const { page, state } = useShared();
  return (
    <div class="controls">
      <Select
        label="Pits a side"
        choices={numbered(MAX_PITS, "pit")}
        value={pitCount(state.position)}
        onChoice={(pits) => page.act((state) => deal(state, { pits }))}
      />
      <Select
        label="Seeds a pit"
        choices={numbered(MOST_SEEDS, "seed")}
        value={uniformSeeds(state.position)}
        otherwise="Custom"
        onChoice={(seeds) => page.act((state) => deal(state, { seeds }))}
      />
    </div>
  );
}

export function NewGame({ onDone }: { onDone(): void }): VNode {
  const { page, state } = useShared();
  const isPlay = state.view === "play";
  const start = (first: Player): void => {
    page.act((state) => newGame(state, first));
    onDone();
  };
  return (
    <>
      <Sizes />
      <div class="controls">
        <Button isPrimary onPress={() => start("south")}>
          You start
        </Button>
        <Button onPress={() => start("north")}>{isPlay ? "Computer" : "Opponent"} starts</Button>
        {isPlay && <Button onPress={() => start(Math.random() < 0.5 ? "south" : "north")}>Toss</Button>}
      </div>
    </>
  );
}

/** Nothing for an entry that has been damaged. */
function describeRecent(recent: RecentGame): string | undefined {
  try {
    const state = stateOfRecent(recent);
    const game = gameOf(state);
    const { position } = stateOf(game);
    const tally = [ownRow(game), opponentOf(ownRow(game))].map((row) => storeOf(position, row)).join("–");
    const when = new Date(recent.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return `${nameOfGame(state, true)}: ${counted(game.moves.length, "move")}, ${tally}. ${when}`;
  } catch {
    return undefined;
  }
}

export function RecentList({ onDone }: { onDone(): void }): VNode {
  const { page, state } = useShared();
  const games = page.recent.list().filter((game) => !isOnScreen(game, state));
  const open = (game: RecentGame): void => {
    page.bringBack(game);
    onDone();
  };
  return (
    <>
      <ul id="recent" class="rows">
        {games.map((game, index) => {
          const words = describeRecent(game);
          return (
            words && (
              <li key={index}>
                <Button onPress={() => open(game)}>{words}</Button>
              </li>
            )
          );
        })}
      </ul>
      <p class="quiet">
        Each game that leaves the screen is kept here, on this device. Safari may clear them after a week without a
        visit, so copy the link of one that matters.
      </p>
    </>
  );
}
