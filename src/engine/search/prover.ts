import type { Control } from "../control.js";
import type { ProbeJob } from "../schedule/job.js";
import { JobRunner, type Queue } from "../schedule/runner.js";
import { type ProbeTask, probeJob, Scheduler } from "../schedule/scheduler.js";
import type { ProvenBounds } from "../store/proven.js";
import type { SearchContext } from "./context.js";
import { LocalJob } from "./local-job.js";

/** Answers probes into the journal. It searches each itself, and turns to the scheduler only for one that outgrows its budget. */
export class Prover {
  /** Set once a probe has met a line longer than the search stack can hold. */
  isTooDeep = false;

  private search: LocalJob | undefined;
  private scheduled: { scheduler: Scheduler; runner: JobRunner<ProbeJob> } | undefined;

  /** With a queue, every probe is scheduled. A proof that `spansRuns` goes on even if it cannot finish in this run's time. */
  constructor(
    readonly context: SearchContext,
    readonly proven: ProvenBounds,
    readonly queue?: Queue,
    readonly spansRuns = false,
  ) {}

  /** Works on the probe for about `maxNodes`, or for one job if it is scheduled. Returns whether it is answered. */
  async advance(task: ProbeTask, control: Control, maxNodes: number): Promise<boolean> {
    const { proven, context } = this;
    const { node, beta } = task.probe;
    if (proven.answers(task.probe)) return true;
    if (this.queue || proven.journal.splitOf(node, beta)) {
      this.search = undefined;
      this.isTooDeep = (await this.scheduler.advance(task, control)).isTooDeep;
      return proven.answers(task.probe);
    }
    if (this.search?.job.position !== node.key || this.search.job.beta !== beta) {
      this.search = new LocalJob(context, probeJob(proven, task.probe, context.kernel.tuning));
    }
    this.search.job.expectedNodes = task.expectedNodes;
    const report = await this.search.run(control, maxNodes);
    if (!report) return false;
    this.search = undefined;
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
    this.search = undefined;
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
      this.scheduled = { runner, scheduler: new Scheduler(proven, runner, context.kernel.tuning) };
    }
    return this.scheduled.scheduler;
  }
}
