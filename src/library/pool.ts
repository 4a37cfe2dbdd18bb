// The one pool. It queues requests and hands them to a back end: engines in this thread, engines in piscina threads, or
// workers behind Redis.

import type { Limits } from "../engine/limits.js";
import type { Answer, Request, Solver, Stats } from "../engine/request.js";
import { type ErrorCode, InputError } from "../game/errors.js";
import { sum } from "../game/position.js";
import { type AnyAnswer, type AnyRequest, dispatch } from "./dispatch.js";

export const MAX_BATCH_SIZE = 512;
/** A worker begins no more of a batch after this long, so that a run of slow requests is shared out. */
const MAX_BATCH_MS = 3000;

/** What came of a request, as plain data: its answer, or the bad input that it was. */
export type Result = { answer: unknown } | { refusal: { code: ErrorCode; message: string } };

export type PoolLimits<Found = unknown> = Limits<Found> & { signal?: AbortSignal };

export interface Backend<Options = unknown> {
  /** How many requests it can work on at once. */
  readonly workers: number;
  /** Set where the trip to a worker takes time. Quick requests then travel in batches that take about this long. */
  readonly batchSeconds?: number;
  /** Set by the pool. A back end calls it when it may have gained workers. */
  onWorkers?(): void;
  /** Answers at least the first of the requests. The pool sends the rest again. */
  run(requests: AnyRequest[], options: PoolLimits & Options): Promise<Result[]>;
  close(): Promise<void>;
}

/** Answers a batch in order, until it is done, aborted or has taken too long. */
export async function resultsOf(solver: Solver, requests: AnyRequest[], limits: Limits<unknown>): Promise<Result[]> {
  const results: Result[] = [];
  const stopAt = performance.now() + MAX_BATCH_MS;
  for (const request of requests) {
    if (results.length > 0 && (limits.signal?.aborted || performance.now() > stopAt)) break;
    try {
      results.push({ answer: await dispatch(solver, request, limits) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      results.push({ refusal: { code: error.code, message: error.message } });
    }
  }
  return results;
}

interface Call<Options> {
  request: AnyRequest;
  options: PoolLimits & Options;
  resolve(result: Result): void;
  reject(reason: unknown): void;
}

/** Requests wait their turn, and a request's time starts when its turn does. */
export class Pool<Options = unknown> implements Solver {
  private readonly waiting: Call<Options>[] = [];
  private running = 0;
  private batchSize = 1;
  private isClosed = false;

  constructor(private readonly backend: Backend<Options>) {
    backend.onWorkers = () => void this.work();
  }

  get workers(): number {
    return this.backend.workers;
  }

  /** Whether a new request would have to wait. */
  get isBusy(): boolean {
    return this.running >= this.concurrency;
  }

  /** How many requests a caller should have open at once, to keep every worker busy. */
  get room(): number {
    return (this.concurrency + 1) * Math.max(4, this.batchSize);
  }

  /** A request that is aborted while it waits rejects with the signal's reason. */
  async run<R extends Request>(request: R, options: PoolLimits<Answer<R>> & Options): Promise<Answer<R>>;
  async run<R extends AnyRequest>(request: R, options: PoolLimits<AnyAnswer<R>> & Options): Promise<AnyAnswer<R>>;
  async run(request: AnyRequest, options: PoolLimits & Options): Promise<unknown> {
    if (this.isClosed) throw closedError();
    const { signal } = options;
    if (this.isBusy) signal?.throwIfAborted();
    // A back end that takes batches rejects those of an aborted signal itself, and they can be thousands.
    if (this.isBusy && !this.backend.batchSeconds) signal?.addEventListener("abort", this.dropAborted);
    const result = await new Promise<Result>((resolve, reject) => {
      this.waiting.push({ request, options, resolve, reject });
      void this.work();
    }).finally(() => {
      if (this.backend.batchSeconds || this.waiting.some(({ options }) => options.signal === signal)) return;
      signal?.removeEventListener("abort", this.dropAborted);
    });
    if ("refusal" in result) throw new InputError(result.refusal.code, result.refusal.message);
    return result.answer;
  }

  /** Rejects the requests that wait, and closes the back end. */
  close(): Promise<void> {
    this.isClosed = true;
    this.reject(() => true, closedError());
    return this.backend.close();
  }

  /** A distant worker has its next batch sent ahead, so that it never waits for one. */
  private get concurrency(): number {
    return this.backend.batchSeconds ? 2 * Math.max(1, this.workers) : this.workers;
  }

  /** One listener serves all the calls that share a signal, as Node warns of a signal that has more than ten. */
  private readonly dropAborted = ({ target }: Event): void =>
    this.reject(({ options }) => options.signal === target, (target as AbortSignal).reason);

  private reject(isRejected: (call: Call<Options>) => boolean, reason: unknown): void {
    for (const call of this.waiting.splice(0)) {
      if (isRejected(call)) call.reject(reason);
      else this.waiting.push(call);
    }
  }

  /** Takes a free slot, if there is one, and keeps it until nothing waits. */
  private async work(): Promise<void> {
    if (this.isBusy) return;
    const { waiting, backend } = this;
    this.running++;
    while (waiting.length > 0) {
      // The pause lets the rows of a file that have already been read join the batch. Only Node has batches.
      if (waiting.length < this.batchSize) await new Promise((resolve) => setImmediate(resolve));
      const options = waiting[0]?.options;
      if (!options) break;
      const other = waiting.findIndex(
        (call, index) => index >= this.batchSize || call.options.signal !== options.signal,
      );
      const batch = waiting.splice(0, other < 0 ? waiting.length : other);
      const results = backend.run(
        batch.map(({ request }) => request),
        options,
      );
      if (waiting.length > 0) void this.work();
      try {
        const answered = await results;
        for (const result of answered) batch.shift()?.resolve(result);
        waiting.unshift(...batch);
        if (backend.batchSeconds) this.resize(answered, backend.batchSeconds);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.running--;
  }

  /** Sizes the next batch by how long this one took. The jobs of a search always travel alone. */
  private resize(results: readonly Result[], batchSeconds: number): void {
    const answers = results.flatMap((result) => ("answer" in result && (result.answer as { stats?: Stats })) || []);
    const seconds = sum(answers.map((answer) => ("position" in answer ? (answer.stats?.seconds ?? 0) : Infinity)));
    const fitting = Math.floor((batchSeconds * results.length) / seconds) || 0;
    this.batchSize = Math.max(1, Math.min(MAX_BATCH_SIZE, 2 * this.batchSize, fitting));
  }
}

function closedError(): Error {
  return new Error("the solver is closed");
}
