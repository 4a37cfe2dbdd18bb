// The sheet for choosing the rules and the size. It opens on those in force, and nothing changes before Start.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DESCRIPTORS, type Descriptor } from "../../game/descriptors.js";
import { stateOf } from "../../game/game.js";
import { MAX_PITS, MAX_SEEDS, type Pie, type Player, pitCount, uniformSeeds } from "../../game/position.js";
import { leftoversOf, makeRules, RULE_NAMES, type RuleName, ruleOf, type Variant } from "../../game/rules.js";
import { counted } from "../../text/narration.js";
import { keepBoard, newGame, type Setup, setupOf, usualSetup } from "../actions/setup.js";
import { GAMES, namedGame } from "../game-names.js";
import type { Action } from "../page.js";
import { useShared } from "../parts/context.js";
import { Button, type Choice, Select, Toggle } from "../parts/controls.js";
import { boardOf } from "../state.js";

const MAX_SEEDS_EACH = Math.floor(MAX_SEEDS / (2 * MAX_PITS));
const GAME_CHOICES: Choice<Variant | "own">[] = [
  ...Object.entries(GAMES).map(([variant, { name }]) => [variant as Variant, name] as const),
  ["own", "My own rules"],
];

const QUESTIONS: Record<RuleName, string> = {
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

function numbered(max: number, noun: string): Choice<number>[] {
  return Array.from({ length: max }, (_, index) => [index + 1, counted(index + 1, noun)]);
}

function RuleQuestions({ setup, onChange }: { setup: Setup; onChange(setup: Setup): void }): VNode {
  const { rules, pieRule } = setup;
  return (
    <>
      {RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(rules)).map((name) => (
        <Select
          key={name}
          label={QUESTIONS[name]}
          choices={Object.entries<Descriptor>(DESCRIPTORS[name]).map(([value, { label }]) => [value, label])}
          value={ruleOf(rules, name)}
          onChoice={(value) => onChange({ ...setup, rules: makeRules([{ [name]: value }, rules], "relay") })}
        />
      ))}
      <Select
        label="The second player may swap sides"
        choices={PIE_RULES}
        value={pieRule ?? "none"}
        onChoice={(pie) => onChange({ ...setup, pieRule: pie === "none" ? undefined : pie })}
      />
    </>
  );
}

export function NewGame(): VNode {
  const { page, state, game } = useShared();
  const withOwnRules = (setup: Setup): Setup => ({ ...setup, ...page.store.ownRules });
  const inForce = setupOf(state.game.start);
  const [isOwn, setOwn] = useState(page.sheet === "own rules" || !namedGame(inForce));
  const [setup, choose] = useState(page.sheet === "own rules" ? withOwnRules(inForce) : inForce);
  const [first, setFirst] = useState<Player | "toss">("south");
  const { rules, pieRule, pits, seeds } = setup;
  const variant = isOwn ? undefined : namedGame(setup);
  const isPlay = state.view === "play";
  const starters: Choice<Player | "toss">[] = [
    ["south", "You start"],
    ["north", isPlay ? "The computer" : "Your opponent"],
    ["toss", "Toss"],
  ];
  const { position } = boardOf(state);
  const canKeepBoard = !uniformSeeds(position) && pitCount(position) === pits && (state.typed || stateOf(game).toMove);

  const start = (action: Action): void => {
    if (!namedGame(setup)) page.store.keepOwnRules({ rules, pieRule });
    if (!page.act(action)) page.closeSheet();
  };
  const toMove = (): Player => (first !== "toss" ? first : Math.random() < 0.5 ? "south" : "north");

  return (
    <>
      <Select
        label="Game"
        choices={GAME_CHOICES}
        value={variant ?? "own"}
        onChoice={(name) => {
          setOwn(name === "own");
          choose(name === "own" ? withOwnRules(setup) : usualSetup(name));
        }}
      />
      {variant ? <p class="quiet">{GAMES[variant].about}.</p> : <RuleQuestions setup={setup} onChange={choose} />}
      <div class="choices">
        <Select
          label="Pits a side"
          choices={numbered(MAX_PITS, "pit")}
          value={pits}
          onChoice={(pits) => choose({ ...setup, pits })}
        />
        <Select
          label="Seeds a pit"
          choices={numbered(MAX_SEEDS_EACH, "seed")}
          value={seeds}
          onChoice={(seeds) => choose({ ...setup, seeds })}
        />
      </div>
      <Toggle label="Who starts" choices={starters.slice(0, isPlay ? 3 : 2)} value={first} onChoice={setFirst} />
      <div class="choices confirm">
        {canKeepBoard && <Button onPress={() => start((state) => keepBoard(state, setup))}>Keep this board</Button>}
        <Button class="primary" onPress={() => start((state) => newGame(state, setup, toMove()))}>
          Start
        </Button>
      </div>
    </>
  );
}
