// Work on one turn's tree that is done in parts.

import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import type { Dispatcher } from "../proof/dispatcher.js";
import type { Job, Report } from "../proof/job.js";
import type { Level, Part } from "../proof/turn-records.js";

// For each worker.
const PARTS_OF_WHAT_IS_LEFT = 3;
const MOST_PARTS = 48;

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
  onReport?(report: Report): void;
  /** Jobs that are to be left running. */
  others?: readonly Job[];
}

/** Parts get shorter towards the end, so that no worker waits long for the last. One worker takes all that is left. */
function partLength(left: number, size: number, slots: number): number {
  return slots === 1 ? left : Math.ceil(Math.max(left / PARTS_OF_WHAT_IS_LEFT, size / MOST_PARTS) / slots);
}

/** Has every missing part done, until the deadline. A job that runs out of budget leaves a gap, which is dealt out again. */
export async function runParts(dispatcher: Dispatcher, work: PartedWork, control: Control): Promise<void> {
  const { deadline, progress } = control;
  const running = new Map<Job, Part | undefined>(work.others?.map((job) => [job, undefined]));
  const lengthOf = (parts: readonly Part[]): number => sum(parts.map(({ from, to }) => to - from));
  let done = work.done();
  while (!deadline.expired && lengthOf(done) < work.level.size) {
    const left = work.level.size - lengthOf(done);
    progress.setLong(work.title, 1 - left / work.level.size);
    while (running.size < dispatcher.slots) {
      const [gap] = gapsIn(work.level, [...done, ...[...running.values()].flatMap((part) => part ?? [])]);
      if (!gap) break;
      const part = { ...gap, to: Math.min(gap.to, gap.from + partLength(left, work.level.size, dispatcher.slots)) };
      running.set(work.jobFor(part), part);
    }
    const reports = await dispatcher.advance([...running.keys()], control);
    for (const [job, report] of reports) {
      running.delete(job);
      work.onReport?.(report);
    }
    if (reports.length > 0) done = work.done();
  }
  progress.endLong();
}
