// A long walk of one turn's tree is done in parts, each a range of the choice points at one depth.

import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import type { Part, TreeLevel } from "../store/turn-records.js";
import type { Tuning } from "../tuning.js";
import type { Job, Report } from "./job.js";
import type { JobRunner } from "./runner.js";

/** A walk covers this many nodes in the time that the two-player search takes for one. */
const WALK_PACE = 8;
/** A job's budget is this share of the work so far, up to `maxGrowth` times the usual budget. */
const BUDGET = { shareOfWork: 1 / 40, maxGrowth: 24 };
/** Remote jobs get a smaller node budget, because every pass ends by waiting for its slowest job. */
const REMOTE_SHRINK = 4;
/** Each worker is given this share of what is left, but no less than `min` of the whole. */
const PART = { share: 1 / 3, min: 1 / 48 };

/** The nodes that the next job may take. */
export function walkBudget(
  { journal, slots, queue }: Pick<JobRunner<Job>, "journal" | "slots" | "queue">,
  { jobNodes }: Tuning,
): number {
  const usual = jobNodes * WALK_PACE;
  const min = queue ? usual / REMOTE_SHRINK : usual;
  return Math.ceil(Math.min(BUDGET.maxGrowth * usual, Math.max(min, (BUDGET.shareOfWork * journal.nodes) / slots)));
}

/** The records of parts at this depth, in the tree's order. One that overlaps an earlier one, as after joining two journals, is left out. */
export function disjoint<T extends { part?: Part }>(
  records: readonly T[],
  { depth, size }: TreeLevel,
): (T & { part: Part })[] {
  const kept: (T & { part: Part })[] = [];
  for (const record of records) {
    const { part } = record;
    if (part?.depth !== depth || part.size !== size) continue;
    if (kept.every((other) => other.part.to <= part.from || part.to <= other.part.from)) kept.push({ ...record, part });
  }
  return kept.sort((a, b) => a.part.from - b.part.from);
}

/** The ranges that these parts do not cover. */
function gapsIn({ depth, size }: TreeLevel, parts: readonly Part[]): Part[] {
  const sorted = parts.toSorted((a, b) => a.from - b.from);
  const starts = [0, ...sorted.map(({ to }) => to)];
  const gaps = starts.map((from, index) => ({ depth, size, from, to: sorted[index]?.from ?? size }));
  return gaps.filter(({ from, to }) => from < to);
}

export function covers(level: TreeLevel, records: readonly { part: Part }[]): boolean {
  const parts = records.map(({ part }) => part);
  return gapsIn(level, parts).length === 0;
}

interface Work<J> {
  level: TreeLevel;
  title: string;
  /** The parts of this walk that are finished and recorded in the journal. */
  done(): Part[];
  jobFor(part: Part): J;
  onReport?(report: Report): void;
}

/** Runs the parts that are missing, until the deadline. A job that runs out of budget leaves a gap, which becomes a new job. */
export async function runInParts<J extends Job>(work: Work<J>, runner: JobRunner<J>, control: Control): Promise<void> {
  const { size } = work.level;
  const running = new Map<J, Part>();
  for (let done = work.done(); !control.deadline.expired; ) {
    const left = size - sum(done.map(({ from, to }) => to - from));
    if (left === 0) break;
    control.progress.setLong(work.title, 1 - left / size);
    // Parts get shorter towards the end, so that no worker waits long for the last.
    const length = runner.slots === 1 ? left : Math.ceil(Math.max(PART.share * left, PART.min * size) / runner.slots);
    while (running.size < runner.slots) {
      const [gap] = gapsIn(work.level, [...done, ...running.values()]);
      if (!gap) break;
      const part = { ...gap, to: Math.min(gap.to, gap.from + length) };
      running.set(work.jobFor(part), part);
    }
    for (const [job, report] of await runner.advance([...running.keys()], control)) {
      running.delete(job);
      work.onReport?.(report);
      done = work.done();
    }
  }
  runner.cancelAllBut();
  control.progress.endLong();
}
