// What a journal says of the positions at the top of its proofs. It is true if the journal verifies.

import type { GameState } from "../game/game.js";
import type { Position } from "../game/position.js";
import { type Rules, type RuleValues, rulesKey, VARIANTS, type Variant } from "../game/rules.js";
import type { Counts, Lines, Target } from "./request.js";
import { type Bounds, edgesOf, nodeAt, stateAt } from "./store/bounds.js";
import { Journal, type JournalRecord } from "./store/journal.js";
import type { Goal } from "./store/turn-records.js";
import { goalOf } from "./turn/bound.js";
import { TurnCount } from "./turn/count.js";
import { KnownLines } from "./turn/known-lines.js";

/** South is to move. A value is what South gains from here on, and a turn's claim has the fields of its answer. */
export type Claim = { rules: Rules; position: Position } & (Bounds | Lines | Counts);

function named(rules: RuleValues): Rules {
  const variants = Object.keys(VARIANTS) as Variant[];
  return { variant: variants.find((name) => rulesKey(VARIANTS[name]) === rulesKey(rules)) ?? "standard", ...rules };
}

function valueClaims(rules: Rules, records: readonly JournalRecord[], journal: Journal): Claim[] {
  const positionsOf = (...kinds: JournalRecord["kind"][]): Set<string> =>
    new Set(records.filter(({ kind }) => kinds.includes(kind)).map(({ position }) => position));
  const [bounded, split] = [positionsOf("leaf", "step"), positionsOf("split")];
  const inside = new Set<string>();
  const parents = new Set(bounded);
  for (const position of parents) {
    for (const { child } of edgesOf(rules, nodeAt({ position }))) {
      if (child) inside.add(child.key);
      if (child && split.has(child.key)) parents.add(child.key);
    }
  }
  return [...bounded]
    .filter((position) => !inside.has(position))
    .map((position) => nodeAt({ position }))
    .sort((a, b) => b.seeds - a.seeds)
    .map((node) => ({ rules, position: node.position, ...journal.known(node) }));
}

/** The `target` options that would give these goals. */
function targetsOf(start: GameState, goals: readonly Goal[]): Target[] {
  const win = goalOf(start);
  const targets = goals.map(({ goal, endingWins }) =>
    goal === win.goal && endingWins === win.endingWins ? undefined : goal,
  );
  return [...new Set(targets)].map((target) => ({ target }));
}

/** Each claim is read from the journal just as a resumed search would read it. */
function turnClaims(rules: Rules, key: string, journal: Journal): Claim[] {
  const start = stateAt(rules, key);
  const records = journal.turnsOf(key);
  const passes = records.filter((record) => record.kind === "pass");
  const targets = targetsOf(
    start,
    passes.filter(({ find }) => find === "shortest"),
  );
  const hasMax = passes.some(({ find }) => find === "max");
  const lines = (find: "shortest" | "max" | "both", target?: Target): Lines =>
    new KnownLines({ ...start, ...target, find }, journal).answer();
  const answers = [
    ...targets.map((target) => lines(hasMax ? "both" : "shortest", target)),
    ...(targets.length === 0 && records.some(({ kind }) => kind !== "count") ? [lines("max")] : []),
    ...targetsOf(
      start,
      records.filter((record) => record.kind === "count"),
    ).map((target) => new TurnCount({ ...start, ...target }, journal).answer()),
  ];
  return answers.map((answer) => ({ rules, position: start.position, ...answer }));
}

/** Throws a Contradiction if the records cannot all be true. */
export function claimsOf(values: RuleValues, records: readonly JournalRecord[]): Claim[] {
  const rules = named(values);
  const journal = new Journal(records);
  const turns = [...new Set(records.map(({ position }) => position))].filter((key) => journal.turnsOf(key).length > 0);
  return [...valueClaims(rules, records, journal), ...turns.flatMap((key) => turnClaims(rules, key, journal))];
}
