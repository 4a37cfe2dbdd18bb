// A large search is cut into jobs. A job is plain data, so that it can run here or on another machine.

import type { RuleValues } from "../../game/rules.js";
import type { JournalRecord } from "../store/journal.js";
import type { CountRecord, Goal, Part, PassPlan } from "../store/turn-records.js";

export const NO_BUDGET = Number.MAX_SAFE_INTEGER;

interface JobBase {
  rules: RuleValues;
  /** The position as its mover sees it. */
  position: string;
  /** The job stops after about this many nodes, and reports what it has finished. */
  budget: number;
}

/** Asks whether the mover's gain is at least `beta`. A probe that runs out of budget comes back split into its moves. */
export interface ProbeJob extends JobBase {
  kind: "probe";
  beta: number;
  /** The nodes to spend on estimating the moves of a probe that is split. */
  estimateNodes: number;
  /** The nodes that this worker is expected to search in the whole proof. It decides how large an endgame table to build. */
  expectedNodes: number;
}

/** What is already known when a pass begins, and saves it work. */
export interface HeadStart {
  /** A line that reaches the goal. The pass looks only for a better one, and otherwise reports this one. */
  rival?: number[];
  /** No line with fewer moves is of interest. */
  leastMoves?: number;
}

/** Runs a pass of the first-turn search, over the whole tree or over a part of it. */
export interface PassJob extends JobBase, HeadStart {
  kind: "pass";
  plan: PassPlan;
  part?: Part;
}

/** Counts the complete turns of the whole tree, or of a part of it. */
export interface CountJob extends JobBase, Goal {
  kind: "count";
  part?: Part;
}

export type Job = ProbeJob | PassJob | CountJob;

/** What a job found, and the nodes that it took. */
export interface Report {
  records: JournalRecord[];
  nodes: number;
  /** Set if a probe met a line longer than the search stack can hold. */
  isTooDeep?: boolean;
  /** What a count had reached when it was stopped. It proves nothing. */
  unfinished?: Pick<CountRecord, "scores" | "wins">;
}
