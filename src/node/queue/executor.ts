import type { Control } from "../../engine/control.js";
import type { Executor, Job, Outlook, Report } from "../../engine/proof/job.js";
import type { Answer, Request } from "../../engine/request.js";
import { unwrap } from "../batches.js";
import { checked, REPORT } from "../schemas.js";
import { QueueClient } from "./client.js";

/** The longest that a coordinator goes without a look at its deadline. */
const WAIT_MS = 20;
/** A search this many times as large repays another layer or two of the table. */
const WARMED_GROWTH = 2;

/** Runs a search's jobs on the queue's workers, one for each. A worker that reports is then the only one free. */
export class QueueExecutor implements Executor {
  readonly isRemote = true;

  private readonly running = new Map<Job, AbortController>();
  private readonly reports = new Map<Job, Report>();
  /** The size of search, in nodes, that the workers were last readied for. */
  private warmedFor = 0;
  private failure: unknown;
  private wake = (): void => {};
  private closed: Promise<void> | undefined;

  private constructor(private readonly client: QueueClient) {}

  static async open(url: string, onNote?: (note: string) => void): Promise<QueueExecutor> {
    return new QueueExecutor(await QueueClient.open(url, onNote));
  }

  get slots(): number {
    return Math.max(1, this.client.workers);
  }

  async advance(
    jobs: readonly Job[],
    { deadline, progress, counters }: Control,
    outlook?: Outlook,
  ): Promise<Map<Job, Report>> {
    for (const [job, order] of this.running) {
      if (jobs.includes(job)) continue;
      order.abort();
      this.running.delete(job);
      this.reports.delete(job);
    }
    for (const job of jobs) if (!this.running.has(job) && !deadline.expired) this.start(job, outlook);
    if (this.running.size > 0 && this.reports.size === 0 && !this.failure) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, WAIT_MS);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    if (this.client.workers === 0) progress.stage = () => "waiting for a worker";
    progress.reportIfDue();
    const { failure } = this;
    this.failure = undefined;
    if (failure && jobs.length > 0) throw failure;

    const reports = new Map(this.reports);
    counters.workers = this.slots;
    counters.jobs += reports.size;
    this.reports.clear();
    for (const [job, { nodes }] of reports) {
      this.running.delete(job);
      counters.nodes += nodes;
    }
    return reports;
  }

  /** Has one job done, by whichever worker is free. */
  async report(job: Job, outlook: Outlook | undefined, signal: AbortSignal): Promise<Report> {
    const [result] = await this.client.order({ requests: [{ call: "job", job, outlook }] }, signal);
    const { report } = (unwrap(result) ?? {}) as Partial<Answer<Request<"job">>>;
    return checked(REPORT, report, (fault) => new Error(`a worker sent a bad report (${fault})`));
  }

  close(): Promise<void> {
    this.closed ??= this.client.close();
    return this.closed;
  }

  /** Has the idle workers build their tables now, beside the one that gets this job, and not each in its turn. */
  private warmOthers(job: Job, outlook: Outlook): void {
    this.warmedFor = outlook.expectedNodes;
    for (let busy = this.running.size; busy < this.slots; busy++) {
      this.client.order({ requests: [{ call: "job", job: { ...job, budget: 1 }, outlook }] }).catch(() => {});
    }
  }

  private start(job: Job, outlook: Outlook | undefined): void {
    const order = new AbortController();
    this.running.set(job, order);
    // Each worker builds its own table, for its own share of the work.
    const share = outlook && { ...outlook, expectedNodes: outlook.expectedNodes / this.slots };
    if (share && share.expectedNodes > WARMED_GROWTH * this.warmedFor) this.warmOthers(job, share);
    this.report(job, share, order.signal)
      .then((report) => {
        if (!order.signal.aborted) this.reports.set(job, report);
      })
      .catch((error) => {
        if (!order.signal.aborted) this.failure ??= error;
      })
      .finally(() => this.wake());
  }
}
