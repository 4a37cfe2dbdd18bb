// Has the positions of a file answered elsewhere, many at once: by a queue's workers, or by threads.

import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { Limits } from "../engine/limits.js";
import type { Answer, EngineCall, Request, Solver, Stats } from "../engine/request.js";
import { type ErrorCode, InputError } from "../game/errors.js";
import { sum } from "../game/position.js";

export const MOST_REQUESTS = 512;
/** A batch should take about this long: enough to hide the trip, and little enough to share out evenly. */
const BATCH_SECONDS = 0.2;
/** So that a worker never waits for its next. */
const BATCHES_A_WORKER = 2;

export interface Batch {
  requests: Request<EngineCall>[];
  /** The seconds for each, or "exact" for no limit. Default: each request's own. */
  time?: number | "exact";
}

/** What came of a request: its answer, or the bad input that it was. */
export type Result = { answer: unknown } | { refusal: { code: ErrorCode; message: string } };

/** The far side of a batch. */
export async function resultOf(
  solver: Solver,
  request: Request<EngineCall>,
  { time }: Batch,
  signal: AbortSignal,
): Promise<Result> {
  try {
    return { answer: await solver.run(request, { time: time === "exact" ? Number.POSITIVE_INFINITY : time, signal }) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: { code: error.code, message: error.message } };
    throw error;
  }
}

export function unwrap(result: Result | undefined): unknown {
  if (result && "refusal" in result) throw new InputError(result.refusal.code, result.refusal.message);
  return result?.answer;
}

interface Workers {
  readonly workers: number;
  readonly batchSeconds?: number;
  order(batch: Batch, signal?: AbortSignal): Promise<Result[]>;
}

/** Quick requests travel together. Those of one file all have the same limits, and one left undone gives nothing. */
export class Batches implements Solver {
  private readonly limit = pLimit(BATCHES_A_WORKER);
  private readonly waiting: { request: Request<EngineCall>; settle(result: Promise<Result | undefined>): void }[] = [];
  private batchSize = 1;

  /** With `cache` false, the workers use neither the book nor their journals. */
  constructor(
    private readonly client: Workers,
    private readonly cache?: boolean,
  ) {}

  /** How many requests to have open at once. */
  get room(): number {
    return (this.limit.concurrency + 1) * Math.max(4, this.batchSize);
  }

  async run<R extends Request<EngineCall>>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const result = new Promise<Result | undefined>((settle) => this.waiting.push({ request, settle }));
    void this.limit(() => this.send(limits as Limits<unknown>));
    return unwrap(await result) as Answer<R>;
  }

  private async send({ time, signal }: Limits<unknown>): Promise<void> {
    this.limit.concurrency = BATCHES_A_WORKER * Math.max(1, this.client.workers);
    // So that the lines that have already been read join the batch.
    if (this.waiting.length > 0) await setImmediate();
    const batch = this.waiting.splice(0, this.batchSize);
    if (batch.length === 0) return;
    if (signal) setMaxListeners(0, signal);
    const requests = batch.map(({ request }) => Object.assign({ cache: this.cache }, request));
    const order = this.client.order({ requests, time: time === Number.POSITIVE_INFINITY ? "exact" : time }, signal);
    for (const [index, { settle }] of batch.entries()) settle(order.then((results) => results[index]));
    const answers = (await order.catch(() => [])).flatMap((result) => ("answer" in result ? [result.answer] : []));
    const seconds = sum((answers as { stats: Stats }[]).map(({ stats }) => stats.seconds));
    const fitting = Math.floor(((this.client.batchSeconds ?? BATCH_SECONDS) * batch.length) / seconds);
    this.batchSize = Math.max(1, Math.min(MOST_REQUESTS, 2 * this.batchSize, fitting));
  }
}
