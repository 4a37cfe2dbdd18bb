import type { Control } from "../control.js";
import type { Effort } from "../effort.js";
import type { ProbeJob } from "../schedule/job.js";
import { JobRunner, type Queue } from "../schedule/runner.js";
import { type ProbeTask, probeJob, Scheduler } from "../schedule/scheduler.js";
import type { ProvenBounds } from "../store/proven.js";
import type { SearchContext } from "./context.js";
import { LocalJob } from "./local-job.js";

/**
 * Decides where a probe's answer comes from: the journal or the book, one local job, or the scheduler for a probe that
 * has outgrown its budget. Every new answer goes into the journal. schedule/job.ts defines a job and a split.
 */
export class Prover {
  /** Set once a probe has met a line longer than the search stack can hold. */
  isTooDeep = false;

  private local: LocalJob | undefined;
  private scheduled: { scheduler: Scheduler; runner: JobRunner<ProbeJob> } | undefined;

  /** With a queue, every probe is scheduled. A proof `spansRuns` if a later run will continue it from its journal, so it is never out of reach. */
  constructor(
    readonly context: SearchContext,
    readonly proven: ProvenBounds,
    readonly queue?: Queue,
    readonly spansRuns = false,
  ) {}

  get effort(): Effort {
    return this.context.kernel.tuning;
  }

  /** Works on the probe for about `maxNodes` and any table building, or for one job if it is scheduled. Returns whether it is answered. */
  async advance(task: ProbeTask, control: Control, maxNodes: number): Promise<boolean> {
    const { proven, context } = this;
    const { node, beta } = task.probe;
    if (proven.answers(task.probe)) return true;
    if (this.queue || proven.journal.splitOf(node, beta)) {
      this.local = undefined;
      this.isTooDeep = (await this.scheduler.advance(task, control)).isTooDeep;
      return proven.answers(task.probe);
    }
    if (this.local?.job.position !== node.key || this.local.job.beta !== beta) {
      this.local = new LocalJob(context, probeJob(proven, task.probe, task, 1, this.effort));
    }
    this.local.job.expectedNodes = task.expectedNodes;
    const report = await this.local.run(control, maxNodes);
    if (!report) return false;
    this.local = undefined;
    this.isTooDeep = report.isTooDeep === true;
    control.counters.jobs++;
    proven.journal.take(report);
    return proven.answers(task.probe);
  }

  /** How many nodes the scheduled jobs have taken for each that was forecast, or 1 if there were none. */
  get overrun(): number {
    return this.scheduled?.scheduler.overrun() ?? 1;
  }

  /** Drops the work in progress. */
  stop(): void {
    this.scheduled?.runner.cancelAllBut();
    this.local = undefined;
    this.isTooDeep = false;
  }

  private get scheduler(): Scheduler {
    const { proven, context, queue } = this;
    if (!this.scheduled) {
      const runner = new JobRunner<ProbeJob>(
        proven.journal,
        (job, control) => new LocalJob(context, job).run(control),
        queue,
      );
      this.scheduled = { runner, scheduler: new Scheduler(proven, runner, this.effort) };
    }
    return this.scheduled.scheduler;
  }
}
