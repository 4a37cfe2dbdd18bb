// Records a search's jobs, and replays their times on more workers than there were.

import type { Job, Report, Runner } from "../../src/engine/jobs/job.js";
import { edgesOf, nodeOf } from "../../src/engine/minimax/records.js";
import type { Outlook } from "../../src/engine/minimax/test-job.js";
import type { Control } from "../../src/engine/runtime/control.js";
import { parsePosition } from "../../src/game/notation.js";

export interface TimedJob {
  seconds: number;
  /** The job that has to be over first, or all that came before it, or none. */
  after?: TimedJob | "all";
}

export class RecordingRunner implements Runner {
  readonly isRemote = true;
  readonly jobs: TimedJob[] = [];

  private readonly started = new Map<Job, number>();
  /** For each position, the last job whose split led to it. */
  private readonly parents = new Map<string, TimedJob>();
  /** The job that planned the pass in hand. */
  private planner: TimedJob | undefined;

  constructor(private readonly runner: Runner) {}

  get slots(): number {
    return this.runner.slots;
  }

  get nodes(): number {
    return this.runner.nodes;
  }

  async advance(jobs: readonly Job[], control: Control, outlook?: Outlook): Promise<[Job, Report][]> {
    for (const job of jobs) if (!this.started.has(job)) this.started.set(job, performance.now());
    const reports = await this.runner.advance(jobs, control, outlook);
    for (const [job, report] of reports) this.record(job, report);
    return reports;
  }

  private record(job: Job, { records }: Report): void {
    const seconds = (performance.now() - (this.started.get(job) ?? 0)) / 1000;
    const parent =
      job.kind === "test" ? this.parents.get(job.position) : job.kind === "lines" ? undefined : this.planner;
    const timed: TimedJob = { seconds, after: parent ?? "all" };
    this.jobs.push(timed);
    if (job.kind === "lines") this.planner = timed;
    if (!parent) this.parents.clear();
    for (const { position } of records.filter(({ kind }) => kind === "split")) {
      for (const { child } of edgesOf(job.rules, nodeOf(parsePosition(position), "south")))
        if (child) this.parents.set(child.key, timed);
    }
  }
}

/** How long the jobs take on so many workers, if each starts as soon as it may and a worker is free. */
export function replay(jobs: readonly TimedJob[], workers: number): number {
  const free = Array<number>(workers).fill(0);
  const ends = new Map<TimedJob, number>();
  for (const job of jobs) {
    const ready = job.after === "all" ? Math.max(...free) : ((job.after && ends.get(job.after)) ?? 0);
    free.sort((a, b) => a - b);
    const worker = Math.max(
      0,
      free.findLastIndex((time) => time <= ready),
    );
    const end = Math.max(ready, free[worker] ?? 0) + job.seconds;
    free[worker] = end;
    ends.set(job, end);
  }
  return Math.max(...free);
}
