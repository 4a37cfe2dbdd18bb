import type { Solver } from "../engine/engine.js";
import { InputError } from "../game/errors.js";
import type { Notes } from "./options.js";

/** A solver, and how to let go of all that it holds. */
interface Opened {
  solver: Solver;
  close(): Promise<unknown>;
}

export type Opener = (onNote: (note: string) => void) => Promise<Opened>;

/** Lends one solver to many callers, one at a time. */
export class Turns {
  /** In order of arrival. Each is called when its turn comes, or with the reason that it never will. */
  private readonly waiting = new Set<(refusal?: unknown) => void>();
  private inHand: { stop: AbortController; onNote: Notes["onNote"]; done: Promise<unknown> } | undefined;
  private opened: Opened | undefined;
  private dropping: Promise<unknown> | undefined;
  private isClosed = false;

  constructor(private readonly open: Opener) {}

  lend<Answer>(
    { signal, onNote }: Notes & { signal?: AbortSignal },
    use: (solver: Solver, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const stop = new AbortController();
      const abort = (): void => (this.waiting.has(take) ? take(signal?.reason) : stop.abort());
      const take = (refusal?: unknown): void => {
        this.waiting.delete(take);
        const answer = refusal === undefined ? this.run(use, stop.signal) : Promise.reject(refusal);
        const done = answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
        if (refusal === undefined) this.inHand = { stop, onNote, done: done.then(() => this.next()) };
      };
      signal?.addEventListener("abort", abort);
      if (this.isClosed) take(closedError());
      else if (this.inHand) this.waiting.add(take);
      else take();
      if (signal?.aborted) abort();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const take of this.waiting) take(closedError());
    this.inHand?.stop.abort();
    await this.inHand?.done;
    await this.drop();
  }

  /** Takes no more calls, and lets those that it has finish. */
  closeWhenIdle(): void {
    this.isClosed = true;
    if (!this.inHand) void this.drop();
  }

  private next(): void {
    this.inHand = undefined;
    const [take] = this.waiting;
    if (take) take();
    else if (this.isClosed) this.closeWhenIdle();
  }

  private async run<Answer>(
    use: (solver: Solver, signal: AbortSignal) => Promise<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    try {
      // Also awaited when it is open, so that the call is in hand before any of its callbacks runs.
      this.opened = await (this.opened ?? this.open((note) => this.inHand?.onNote?.(note)));
      await this.opened.solver.yieldIfDue();
      return await use(this.opened.solver, signal);
    } catch (error) {
      // It may have lost a thread.
      if (!(error instanceof InputError)) await this.drop();
      throw error;
    }
  }

  private drop(): Promise<unknown> | undefined {
    this.dropping = this.opened?.close() ?? this.dropping;
    this.opened = undefined;
    return this.dropping;
  }
}

function closedError(): Error {
  return new Error("the solver is closed");
}
