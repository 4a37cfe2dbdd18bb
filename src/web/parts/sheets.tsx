// The sheets for house rules and a new game. What is chosen in them changes nothing until it is confirmed.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DESCRIPTORS, type Descriptor } from "../../game/descriptors.js";
import { MAX_PITS, MAX_SEEDS, type Pie, type Player } from "../../game/position.js";
import { leftoversOf, makeRules, RULE_NAMES, type RuleName, ruleOf } from "../../game/rules.js";
import { counted } from "../../text/narration.js";
import { changeRules, newGame, type Size, sizeOf } from "../actions/setup.js";
import { namedGame } from "../game-names.js";
import type { OwnRules } from "../store.js";
import { useShared } from "./context.js";
import { Button, type Choice, Select } from "./controls.js";

const MAX_SEEDS_EACH = Math.floor(MAX_SEEDS / (2 * MAX_PITS));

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

export function HouseRules({ onDone }: { onDone(): void }): VNode {
  const { page, state } = useShared();
  const { start } = state.game;
  const [{ rules, pieRule }, choose] = useState<OwnRules>((namedGame(start) && page.store.ownRules) || start);
  const confirm = (): void => {
    if (!namedGame({ rules, pieRule })) page.store.keepOwnRules({ rules, pieRule });
    page.act((state) => changeRules(state, { rules, pieRule }));
    onDone();
  };
  return (
    <>
      {RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(rules)).map((name) => (
        <Select
          key={name}
          label={HOUSE_RULES[name]}
          choices={Object.entries<Descriptor>(DESCRIPTORS[name]).map(([value, { label }]) => [value, label])}
          value={ruleOf(rules, name)}
          onChoice={(value) => choose({ rules: makeRules([{ [name]: value }, rules], "relay"), pieRule })}
        />
      ))}
      <Select<Pie | "none">
        label="The second player may swap sides"
        choices={PIE_RULES}
        value={pieRule ?? "none"}
        otherwise="On this board"
        onChoice={(pie) => choose({ rules, pieRule: pie === "none" ? undefined : pie })}
      />
      <Button isPrimary onPress={confirm}>
        Done
      </Button>
    </>
  );
}

function numbered(max: number, noun: string): Choice<number>[] {
  return Array.from({ length: max }, (_, index) => [index + 1, counted(index + 1, noun)]);
}

export function NewGame({ onDone }: { onDone(): void }): VNode {
  const { page, state } = useShared();
  const [size, resize] = useState<Size>(sizeOf(state.game.start));
  const isPlay = state.view === "play";
  const start = (first: Player): void => {
    page.act((state) => newGame(state, first, size));
    onDone();
  };
  return (
    <>
      <div class="controls">
        <Select
          label="Pits a side"
          choices={numbered(MAX_PITS, "pit")}
          value={size.pits}
          onChoice={(pits) => resize({ ...size, pits })}
        />
        <Select
          label="Seeds a pit"
          choices={numbered(MAX_SEEDS_EACH, "seed")}
          value={size.seeds}
          otherwise={counted(size.seeds, "seed")}
          onChoice={(seeds) => resize({ ...size, seeds })}
        />
      </div>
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
