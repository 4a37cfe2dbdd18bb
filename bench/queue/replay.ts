// Records a search's jobs, and replays their times on more workers than there were.

import type { Control } from "../../src/engine/control.js";
import { betaAfter, edgesOf, nodeOf } from "../../src/engine/proof/bounds.js";
import type { Executor, Job, Outlook, Report } from "../../src/engine/proof/job.js";
import { parsePosition } from "../../src/game/notation.js";

export interface TimedJob {
  seconds: number;
  /** The job that has to be over first, or all that came before it, or none. */
  after?: TimedJob | "all";
}

export class RecordingExecutor implements Executor {
  readonly isRemote = true;
  readonly jobs: TimedJob[] = [];

  private readonly started = new Map<Job, number>();
  /** For each test, the last job whose split led to it. */
  private readonly parents = new Map<string, TimedJob>();
  /** The job that planned the pass in hand. */
  private planner: TimedJob | undefined;
  private readonly states = new Set<string>();

  constructor(private readonly executor: Executor) {}

  get slots(): number {
    return this.executor.slots;
  }

  async advance(jobs: readonly Job[], control: Control, outlook?: Outlook): Promise<Map<Job, Report>> {
    for (const job of jobs) if (!this.started.has(job)) this.started.set(job, performance.now());
    const reports = await this.executor.advance(jobs, control, outlook);
    for (const [job, report] of reports) this.record(job, report);
    return reports;
  }

  private record(job: Job, { records }: Report): void {
    const seconds = (performance.now() - (this.started.get(job) ?? 0)) / 1000;
    const test = job.kind === "probe" ? this.parents.get(`${job.position} ${job.beta}`) : undefined;
    const timed: TimedJob = { seconds, after: (job.kind === "pass" ? this.planner : test) ?? "all" };
    // Of the copies of a job that every worker gets, only the first counts.
    if (job.kind === "lines" && this.states.has(JSON.stringify(job))) return;
    this.jobs.push(timed);
    if (job.kind === "lines") {
      this.planner = timed;
      this.states.add(JSON.stringify(job));
    }
    for (const { position, beta } of records.filter((record) => record.kind === "split")) {
      for (const edge of edgesOf(job.rules, nodeOf(parsePosition(position), "south"))) {
        if (edge.child) this.parents.set(`${edge.child.key} ${betaAfter(edge, beta)}`, timed);
      }
    }
  }
}

/** How long the jobs take on so many workers, if each starts as soon as it may and a worker is free. */
export function replay(jobs: readonly TimedJob[], workers: number): number {
  const free = Array<number>(workers).fill(0);
  const ends = new Map<TimedJob, number>();
  const waiting = [...jobs];
  while (waiting.length > 0) {
    const readyTimes = waiting.map(({ after }, index) => {
      if (after === "all") return index === 0 ? Math.max(...free) : Number.POSITIVE_INFINITY;
      return after ? (ends.get(after) ?? Number.POSITIVE_INFINITY) : 0;
    });
    const ready = Math.min(...readyTimes);
    for (const job of waiting.splice(readyTimes.indexOf(ready), 1)) {
      const worker = free.indexOf(Math.min(...free));
      const end = Math.max(ready, free[worker] ?? 0) + job.seconds;
      free[worker] = end;
      ends.set(job, end);
    }
  }
  return Math.max(...free);
}
