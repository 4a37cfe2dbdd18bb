// A search as plain-data parts. A coordinator keeps the top of the tree and hands out jobs, a runner does them, and the
// journal is their records in order. docs/jobs.md tells the whole.

import type { Control } from "../control.js";
import type { Outlook, ProbeJob, ProbeReport } from "../search/executor.js";
import type { BoundRecord, SplitRecord } from "./bounds.js";
import type { TurnJob, TurnReport } from "./turn-jobs.js";
import type { CountRecord, LineRecord, PassRecord } from "./turn-records.js";

export type Job = ProbeJob | TurnJob;
export type JournalRecord = BoundRecord | SplitRecord | PassRecord | LineRecord | CountRecord;

export interface Report extends Omit<ProbeReport, "records">, Omit<TurnReport, "records"> {
  records: JournalRecord[];
  nodes: number;
}

export interface Executor {
  /** How many jobs it can work on at once. */
  readonly slots: number;
  /** Whether other machines do the work. */
  readonly isRemote: boolean;
  /** All the nodes that it has searched. */
  readonly nodes: number;
  /** Works on just these jobs for a while, dropping any other, and gives the reports of those that are over. */
  advance(jobs: readonly Job[], control: Control, outlook?: Outlook): Promise<[Job, Report][]>;
}
