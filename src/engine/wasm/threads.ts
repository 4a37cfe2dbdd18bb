import { pitOverflowError } from "../../game/position.js";
import type { Control } from "../control.js";
import { type Helpers, type Instance, type Routine, sliceOf, type Task } from "./task.js";

const WAIT_MS = 5;

/** Runs a kernel routine on the calling thread, in slices, and on helper threads once it proves long. */
export class Threads {
  private helpers: Helpers | undefined;
  private isReady = false;
  private failure: { error: unknown } | undefined;
  private soloMs = 0;

  constructor(
    private readonly startHelpers: ((count: number) => Helpers) | undefined,
    readonly size: number,
    private readonly maxSoloMs: number,
  ) {}

  /**
   * Runs a routine, a thread for each of `states`, until all are done, which is what it returns, or until `shouldStop`
   * or the deadline says to stop. A stopped routine goes on from where it was when it is run again.
   */
  async run(
    kernel: Instance,
    routine: Routine,
    [own = 0, ...states]: readonly number[],
    { deadline, pacer, counters }: Control,
    shouldStop?: () => boolean,
  ): Promise<boolean> {
    const { image, halt } = kernel;
    const others = states.map((state): Task => ({ ...image, routine, state }));
    const stopping = (): boolean => this.failure !== undefined || deadline.expired || shouldStop?.() === true;
    let working: Promise<boolean> | undefined;
    let done = false;
    Atomics.store(halt, 0, 0);
    try {
      do {
        // Helpers that were stopped in this routine still hold part of it, so once ready they always take part.
        if (this.helpers && this.isReady && others.length > 0) {
          working ??= this.dispatch(this.helpers, others);
          counters.workers = this.size;
        }
        const sliceStart = performance.now();
        done = kernel[routine](own, sliceOf(routine)) === 1;
        this.soloMs += performance.now() - sliceStart;
        if (this.soloMs > this.maxSoloMs && others.length > 0) this.start();
        await pacer.yieldIfDue();
      } while (!done && !stopping());
      while (working && !stopping() && !(await settlesWithin(working, WAIT_MS))) await pacer.yieldIfDue();
    } finally {
      Atomics.store(halt, 0, 1);
      if (working && !(await working)) done = false;
    }
    if (this.failure) throw this.failure.error;
    if (kernel.hasOverflowed()) throw pitOverflowError();
    return done;
  }

  /**
   * Runs the export `name` of solvers/worker.ts on the helper threads, one task each, and gives the results. While the
   * threads are still starting it runs nothing, so the caller must be able to do all the work itself.
   */
  async delegate<Outcome>(name: string, tasks: readonly object[]): Promise<Outcome[]> {
    if (tasks.length > 0) this.start();
    const calls = (this.isReady && this.helpers?.call?.<Outcome>(name, tasks)) || [];
    const outcomes = await Promise.all(calls.map((call) => call.catch((error) => this.fail(error))));
    if (this.failure) throw this.failure.error;
    return outcomes as Outcome[];
  }

  /** Ends the helper threads. A later routine starts new ones if it needs them. */
  async close(): Promise<void> {
    const { helpers } = this;
    this.helpers = undefined;
    this.isReady = false;
    this.soloMs = 0;
    await helpers?.close();
  }

  private start(): void {
    if (this.helpers) return;
    const helpers = this.startHelpers?.(this.size - 1);
    this.helpers = helpers;
    // Closing them while they start is no failure.
    helpers?.ready.then(
      () => {
        if (this.helpers === helpers) this.isReady = true;
      },
      (error) => this.helpers === helpers && this.fail(error),
    );
  }

  private async dispatch(helpers: Helpers, tasks: readonly Task[]): Promise<boolean> {
    const outcomes = await Promise.all(helpers.run(tasks).map((run) => run.catch((error) => this.fail(error))));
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
