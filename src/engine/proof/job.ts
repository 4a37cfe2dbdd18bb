// A search as plain-data parts. A coordinator keeps the top of the tree and hands out jobs, an executor does them, and
// the journal is their records in order. docs/jobs.md tells the whole.

import type { RuleValues } from "../../game/rules.js";
import type { Control } from "../control.js";
import type { Tuning } from "../tuning.js";
import type { Journal, JournalRecord } from "./journal.js";
import type { Ties, TurnJob } from "./turn-jobs.js";
import type { CountRecord, Level, PassPlan } from "./turn-records.js";

/** Is the value of this position at least `beta`? After `budget` nodes the job comes back split. */
export interface ProbeJob {
  kind: "probe";
  rules: RuleValues;
  position: string;
  beta: number;
  budget: number;
  /** The nodes to spend on estimating its moves, if it is split. */
  effort?: number;
}

/** How the search that a job belongs to stands. It bears only on speed. */
export interface Outlook {
  /** The nodes to search before the caller is heard again. */
  stepNodes: number;
  /** The nodes that the whole search is expected to take, or 0 if it may yet be short. */
  expectedNodes: number;
}

export type Job = ProbeJob | TurnJob;

/** What a job found. */
export interface Findings {
  records: JournalRecord[];
  /** Set if a probe met a line longer than a searcher can hold. */
  isTooDeep?: boolean;
  /** The work on a turn that is next, and has to be done in parts. */
  next?: { level: Level; plan?: PassPlan };
  owedToBeam?: number;
  ties?: Ties;
  /** What a count had reached when the time ran out. It proves nothing. */
  unfinished?: Pick<CountRecord, "scores" | "wins">;
}

export interface Report extends Findings {
  nodes: number;
}

/** Runs jobs, here or on a queue's workers, and counts them and their nodes. */
export interface Executor {
  /** How many jobs it can work on at once. */
  readonly slots: number;
  /** Whether other machines do the work. */
  readonly isRemote: boolean;
  /** Works on just these jobs for a while, dropping any other, and gives the reports of those that are over. */
  advance(jobs: readonly Job[], control: Control, outlook?: Outlook): Promise<Map<Job, Report>>;
  close?(): Promise<void>;
}

/** What a search that is cut into jobs works with. */
export interface JobContext {
  executor: Executor;
  journal: Journal;
  control: Control;
  tuning: Tuning;
}
