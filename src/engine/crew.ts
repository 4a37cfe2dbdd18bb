import type { Clock } from "./clock.js";
import type { Helpers, Host } from "./host.js";
import { type Kernel, SLICE, type Task } from "./kernel.js";

const WAIT_MS = 5;

/** The first thread's task, then the helpers'. */
export type Tasks = readonly [Task, ...Task[]];

/** Runs jobs on the calling thread, in slices, and on helper threads once a job proves large. */
export class Crew {
  /** Whether a helper has taken part since this was last reset. */
  helped = false;

  private helpers: Helpers | undefined;
  private isReady = false;
  private failure: { error: unknown } | undefined;
  private soloMs = 0;

  constructor(
    private readonly host: Host,
    readonly threads: number,
    private readonly mostSoloMs: number,
  ) {}

  /**
   * Runs the tasks until all are done, which is what it returns, or until `shouldStop` or the clock says to stop.
   * A stopped job goes on from where it was when it is run again.
   */
  async run(kernel: Kernel, [own, ...others]: Tasks, clock: Clock, shouldStop?: () => boolean): Promise<boolean> {
    const halt = new Int32Array(own.memory.buffer, kernel.HALT, 1);
    const stopping = (): boolean => this.failure !== undefined || clock.expired || shouldStop?.() === true;
    let working: Promise<boolean> | undefined;
    let done = false;
    Atomics.store(halt, 0, 0);
    try {
      do {
        // Helpers that were stopped in this job still hold part of it, so once ready they always take part.
        if (this.isReady && others.length > 0) working ??= this.dispatch(others);
        const sliceStart = performance.now();
        done = kernel[own.job](own.state, SLICE) === 1;
        this.soloMs += performance.now() - sliceStart;
        if (this.soloMs > this.mostSoloMs && others.length > 0) this.start();
        await clock.breathe();
      } while (!done && !stopping());
      while (working && !stopping() && !(await settlesWithin(working, WAIT_MS))) await clock.breathe();
    } finally {
      Atomics.store(halt, 0, 1);
      if (working && !(await working)) done = false;
    }
    if (this.failure) throw this.failure.error;
    return done;
  }

  /** Ends the helper threads. A later job starts new ones if it needs them. */
  async close(): Promise<void> {
    const { helpers } = this;
    this.helpers = undefined;
    this.isReady = false;
    this.soloMs = 0;
    await helpers?.close();
  }

  private start(): void {
    if (this.helpers) return;
    const helpers = this.host.startHelpers?.(this.threads - 1);
    this.helpers = helpers;
    // Closing them while they start is no failure.
    helpers?.ready.then(
      () => {
        if (this.helpers === helpers) this.isReady = true;
      },
      (error) => this.helpers === helpers && this.fail(error),
    );
  }

  private async dispatch(tasks: readonly Task[]): Promise<boolean> {
    this.helped = true;
    const outcomes = await Promise.all(tasks.map((task) => this.helpers?.run(task).catch((error) => this.fail(error))));
    return outcomes.every(Boolean);
  }

  /** A dead thread leaves its share undone, so nothing in this memory can be trusted again. */
  private fail(cause: unknown): false {
    const reason = cause instanceof Error ? cause.message : String(cause);
    this.failure ??= { error: new Error(`a worker thread failed: ${reason}`, { cause }) };
    return false;
  }
}

function settlesWithin(promise: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    promise.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
