// The jobs of the first-turn search.

import type { RuleValues } from "../../game/rules.js";
import type { Line } from "./line.js";
import type { Goal, Part, PassPlan } from "./turn-records.js";

export const NO_BUDGET = Number.MAX_SAFE_INTEGER;

/** What a search for one line knows. For max the goal is the score bound, lowered whenever it is out of reach. */
export interface LineState extends Goal {
  find: PassPlan["find"];
  best: Line | null;
  proven: boolean;
  /** No line that reaches the goal has fewer moves than this. */
  leastMoves: number;
  /** The choice points at each depth that a pass has gone forwards to. */
  levels: number[];
}

interface TurnJobBase {
  rules: RuleValues;
  /** As its mover sees it. */
  position: string;
  /** About the nodes that one job may take. With NO_BUDGET it is never cut into parts. */
  budget: number;
}

/** Carry the search on from `state` for a moment, or until its next pass is too large for one job. */
export interface LinesJob extends TurnJobBase {
  kind: "lines";
  state: LineState;
  /** The seconds that the beam is due before the next pass. */
  owedToBeam: number;
  /** The workers that will share a large pass. Each lists the perimeter for itself, so the more, the smaller it should be. */
  sharers: number;
}

/** What is known when a pass begins, and spares it work. */
export interface HeadStart {
  /** A line that reaches the goal. The pass looks only for a better one, and otherwise gives this. */
  rival?: number[];
  /** No shorter line is of interest. */
  leastMoves?: number;
}

/** Walk a pass, or as much of a part of it as the budget allows. */
export interface PassJob extends TurnJobBase, HeadStart {
  kind: "pass";
  plan: PassPlan;
  part?: Part;
}

/** Count a part of the tree, as far as the budget allows. Without one: the whole, unless it is large. */
export interface CountJob extends TurnJobBase, Goal {
  kind: "count";
  part?: Part;
}

/** List the lines that tie with the proven one of `state`. It is never cut into parts, and leaves no record. */
export interface TiesJob extends TurnJobBase {
  kind: "ties";
  state: LineState;
}

export interface Ties {
  /** In numerical order. */
  lines: number[][];
  isAll: boolean;
  /** If the time ran out first, the lines are only some of them. */
  finished: boolean;
}

export type TurnJob = LinesJob | PassJob | CountJob | TiesJob;
