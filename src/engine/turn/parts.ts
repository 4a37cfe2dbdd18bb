// Work on one turn's tree that is done in parts.

import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import type { Executor, Job, JobContext, Report } from "../proof/job.js";
import type { Level, Part } from "../proof/turn-records.js";

/** A walk takes about this share of the work so far, within limits: seconds of a short search, and a minute of a long one. */
const SHARE_OF_WORK = 1 / 40;
const MOST_GROWTH = 24;
/** Workers wait for each other at the end of each pass, so their walks are shorter. */
const REMOTE_SHRINK = 4;
/** A walk covers this many nodes in the time of one of the two-player search's. */
const WALK_PACE = 8;
// For each worker.
const PARTS_OF_WHAT_IS_LEFT = 3;
const MOST_PARTS = 48;

/** The nodes that the next walk may take. */
export function walkBudget({ executor, journal, tuning }: JobContext): number {
  const usual = tuning.jobNodes * WALK_PACE;
  const share = (SHARE_OF_WORK * journal.nodes) / executor.slots;
  return Math.ceil(Math.min(MOST_GROWTH * usual, Math.max(share, usual / (executor.isRemote ? REMOTE_SHRINK : 1))));
}

/** Records of one level, less any that overlaps one before it, as those of two journals may. In the tree's order. */
export function disjoint<T extends { part?: Part }>(
  records: readonly T[],
  { depth, size }: Level,
): (T & { part: Part })[] {
  const kept: (T & { part: Part })[] = [];
  for (const record of records) {
    const { part } = record;
    if (part?.depth !== depth || part.size !== size) continue;
    if (kept.every((other) => other.part.to <= part.from || part.to <= other.part.from)) kept.push({ ...record, part });
  }
  return kept.sort((a, b) => a.part.from - b.part.from);
}

/** The parts of a level that these leave out. */
function gapsIn(level: Level, parts: readonly Part[]): Part[] {
  const sorted = parts.toSorted((a, b) => a.from - b.from);
  const starts = [0, ...sorted.map(({ to }) => to)];
  const gaps = starts.map((from, index) => ({
    depth: level.depth,
    size: level.size,
    from,
    to: sorted[index]?.from ?? level.size,
  }));
  return gaps.filter(({ from, to }) => from < to);
}

export function covers(level: Level, records: readonly { part: Part }[]): boolean {
  const parts = records.map(({ part }) => part);
  return gapsIn(level, parts).length === 0;
}

export interface PartedWork {
  level: Level;
  title: string;
  /** The parts that the journal holds. */
  done(): Part[];
  jobFor(part: Part): Job;
  /** Jobs that are to be left running. */
  others?: readonly Job[];
}

/** Parts get shorter towards the end, so that no worker waits long for the last. One worker takes all that is left. */
function partLength(left: number, size: number, slots: number): number {
  return slots === 1 ? left : Math.ceil(Math.max(left / PARTS_OF_WHAT_IS_LEFT, size / MOST_PARTS) / slots);
}

/**
 * Deals out the missing parts, until the deadline: it gives the jobs to work on, and is given their reports. A job that
 * runs out of budget leaves a gap, which is dealt out again.
 */
export function* dealParts(
  work: PartedWork,
  executor: Executor,
  { deadline, progress }: Control,
): Generator<Job[], void, Map<Job, Report>> {
  const running = new Map<Job, Part | undefined>(work.others?.map((job) => [job, undefined]));
  const lengthOf = (parts: readonly Part[]): number => sum(parts.map(({ from, to }) => to - from));
  let done = work.done();
  while (!deadline.expired && lengthOf(done) < work.level.size) {
    const left = work.level.size - lengthOf(done);
    progress.setLong(work.title, 1 - left / work.level.size);
    while (running.size < executor.slots) {
      const [gap] = gapsIn(work.level, [...done, ...[...running.values()].flatMap((part) => part ?? [])]);
      if (!gap) break;
      const part = { ...gap, to: Math.min(gap.to, gap.from + partLength(left, work.level.size, executor.slots)) };
      running.set(work.jobFor(part), part);
    }
    const reports = yield [...running.keys()];
    for (const job of reports.keys()) running.delete(job);
    if (reports.size > 0) done = work.done();
  }
  progress.endLong();
}
