// What a journal says of the positions at the top of its proofs. It is true if the journal verifies.

import type { GameState } from "../game/game.js";
import type { Position } from "../game/position.js";
import { type Rules, type RuleValues, rulesKey, VARIANTS, type Variant } from "../game/rules.js";
import { Pacer, startControl } from "./control.js";
import { type Bounds, edgesOf, nodeAt, stateAt } from "./proof/bounds.js";
import type { JobContext } from "./proof/job.js";
import { Journal, type JournalRecord } from "./proof/journal.js";
import type { Goal } from "./proof/turn-records.js";
import type { Counts, Lines, Target } from "./request.js";
import { TUNING } from "./tuning.js";
import { TurnCount } from "./turn/count.js";
import { goalOf } from "./turn/find.js";
import { LineSearch } from "./turn/lines.js";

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

/** The targets that these goals were asked with. */
function targetsOf(start: GameState, goals: readonly Goal[]): Target[] {
  const win = goalOf(start);
  const targets = goals.map(({ goal, endingWins }) =>
    goal === win.goal && endingWins === win.endingWins ? undefined : goal,
  );
  return [...new Set(targets)].map((target) => ({ target }));
}

/** Each is the answer of a search that reads the journal and is never run, so it is just what a resumed one would take. */
function turnClaims(rules: Rules, key: string, journal: Journal): Claim[] {
  const start = stateAt(rules, key);
  const context: JobContext = {
    journal,
    executor: { slots: 0, isRemote: false, advance: async () => new Map() },
    control: startControl(Number.POSITIVE_INFINITY, new Pacer(async () => {})),
    tuning: TUNING,
  };
  const records = journal.turnsOf(key);
  const passes = records.filter((record) => record.kind === "pass");
  const targets = targetsOf(
    start,
    passes.filter(({ find }) => find === "shortest"),
  );
  const hasMax = passes.some(({ find }) => find === "max");
  const lines = (find: "shortest" | "max" | "both", target?: Target): Lines =>
    new LineSearch({ call: "findLines", ...start, ...target, find }, context).answer();
  const answers = [
    ...targets.map((target) => lines(hasMax ? "both" : "shortest", target)),
    ...(targets.length === 0 && records.some(({ kind }) => kind !== "count") ? [lines("max")] : []),
    ...targetsOf(
      start,
      records.filter((record) => record.kind === "count"),
    ).map((target) => new TurnCount({ call: "countTurns", ...start, ...target }, context).answer()),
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
