import type { Control } from "../control.js";
import type { Journal } from "../store/journal.js";
import type { Job, Report } from "./job.js";

/** The longest wait for a remote job between two looks at the deadline. */
const WAIT_MS = 20;

/** A pool of workers on other machines. */
export interface Queue {
  readonly workers: number;
  run(request: { call: "job"; job: Job }, limits: { signal?: AbortSignal }): Promise<{ report?: Report }>;
  close(): Promise<void>;
}

/** Runs one search's jobs, on a queue's workers or else one at a time here, and adds their records to the journal. */
export class JobRunner<J extends Job> {
  private readonly running = new Map<J, AbortController>();
  private readonly reports = new Map<J, Report>();
  private failure: unknown;
  private wake = (): void => {};

  /** `runHere` gives no report if the deadline stops it. */
  constructor(
    readonly journal: Journal,
    private readonly runHere: (job: J, control: Control) => Promise<Report | undefined>,
    readonly queue?: Queue,
  ) {}

  /** How many jobs it can run at once. */
  get slots(): number {
    return Math.max(1, this.queue?.workers ?? 1);
  }

  /** Works on just these jobs for a while, cancelling any other, and gives the reports of those that have ended. */
  async advance(jobs: readonly J[], control: Control): Promise<Map<J, Report>> {
    const { queue } = this;
    if (queue) await this.awaitWorkers(queue, jobs, control);
    for (const job of queue ? [] : jobs) {
      const report = await this.runHere(job, control);
      if (report) this.reports.set(job, report);
    }
    const reports = new Map(this.reports);
    this.reports.clear();
    for (const [job, report] of reports) {
      this.running.delete(job);
      this.journal.take(report);
      control.counters.jobs++;
      if (queue) control.counters.nodes += report.nodes;
    }
    return reports;
  }

  cancelAllBut(jobs: readonly J[] = []): void {
    for (const [job, stop] of this.running) {
      if (jobs.includes(job)) continue;
      stop.abort();
      this.running.delete(job);
      this.reports.delete(job);
    }
  }

  private async awaitWorkers(queue: Queue, jobs: readonly J[], { progress, counters }: Control): Promise<void> {
    this.cancelAllBut(jobs);
    for (const job of jobs) if (!this.running.has(job)) void this.send(queue, job);
    if (this.reports.size === 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, WAIT_MS);
      });
    }
    if (queue.workers === 0) progress.stage = () => "waiting for a worker";
    progress.reportIfDue();
    counters.workers = this.slots;
    if (this.failure) throw this.failure;
  }

  private async send(queue: Queue, job: J): Promise<void> {
    const stop = new AbortController();
    this.running.set(job, stop);
    try {
      const { report } = await queue.run({ call: "job", job }, { signal: stop.signal });
      if (report && !stop.signal.aborted) this.reports.set(job, report);
    } catch (error) {
      if (!stop.signal.aborted) this.failure ??= error;
    }
    this.wake();
  }
}
