import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Queue, QueueEvents } from "bullmq";
import { TimeRanOut } from "../../engine/limits.js";
import { type Request, usualSeconds } from "../../engine/request.js";
import type { Backend, PoolLimits, Result } from "../../library/pool.js";
import { checked } from "../schemas.js";
import { type Batch, leaseKey, PROTOCOL, QUEUE_NAME, REPLY } from "./protocol.js";
import { type Connection, connect, countWorkers, hangUp } from "./redis.js";

const TICK_MS = 500;
const LEASE_MS = 10_000;
/** Results pass through a stream that keeps about this many events. One that is missed is worked out again. */
const MOST_EVENTS = 1000;
/** Another worker may be able to do what one refuses. */
const MOST_FAILURES = 3;
const TICKS_BEFORE_NOTE = 2;

interface Order {
  batch: Batch;
  resolve(results: Result[]): void;
  reject(error: Error): void;
  failures: number;
  /** Whether Redis did not know of it at the last check. Missing twice in a row, it is lost and not just finished. */
  wasMissing?: boolean;
}

/** The Redis back end. A batch that is lost with a worker, or with the server, is sent again until it is answered. */
export class RedisWorkers implements Backend {
  /** A file's neighbouring positions share much of their search, so batches are long. */
  readonly batchSeconds = 1;
  /** The number of workers at the last check. */
  workers = 0;
  onWorkers?: () => void;

  private readonly coordinator = randomUUID();
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly orders = new Map<string, Order>();
  private readonly timer: NodeJS.Timeout;
  private sent = 0;
  private isTicking = false;
  private ticksWithoutWorker = 0;
  private refusal: Error | undefined;

  /** Set once Redis has refused a command. Every batch then fails with it. */
  private readonly hear = (error: unknown): void => {
    this.refusal ??= this.connection.refusalIn(error);
    if (this.refusal) for (const id of this.orders.keys()) this.withdraw(id)?.reject(this.refusal);
  };

  private constructor(
    private readonly connection: Connection,
    private readonly cache?: boolean,
    private readonly onNote?: (note: string) => void,
  ) {
    const { bullOptions } = connection;
    this.queue = new Queue(QUEUE_NAME, { ...bullOptions, streams: { events: { maxLen: MOST_EVENTS } } });
    // Events are read from the start of the stream, as a result may arrive before the first read.
    this.events = new QueueEvents(QUEUE_NAME, { ...bullOptions, lastEventId: "0-0" });
    this.events.on("completed", ({ jobId, returnvalue }) => this.settle(jobId, returnvalue));
    this.events.on("failed", ({ jobId, failedReason }) => this.fail(jobId, failedReason));
    this.queue.on("error", this.hear);
    this.events.on("error", this.hear);
    this.timer = setInterval(() => void this.tick(), TICK_MS);
  }

  /** With `cache` false, the workers use neither the book nor their journals. */
  static async open(url: string, cache?: boolean, onNote?: (note: string) => void): Promise<RedisWorkers> {
    const client = new RedisWorkers(await connect(url, onNote), cache, onNote);
    await client.tick();
    client.clearAbandoned().catch(client.hear);
    return client;
  }

  /** If the signal aborts first, the requests are withdrawn and the promise rejects. */
  run(asked: Request[], { time, signal }: PoolLimits): Promise<Result[]> {
    const requests = asked.map((request) => ({ cache: this.cache, ...request }));
    const batch: Batch = { requests, time: time === Number.POSITIVE_INFINITY ? "exact" : time };
    const abort = (): void => {
      for (const [id, order] of this.orders) if (order.batch === batch) this.withdraw(id)?.reject(signal?.reason);
    };
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", abort);
    return new Promise<Result[]>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.refusal) throw this.refusal;
      this.send({ batch, resolve, reject, failures: 0 });
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    for (const id of this.orders.keys()) this.withdraw(id)?.reject(new Error("the queue is closed"));
    const { redis } = this.connection;
    await hangUp(redis, () =>
      Promise.all([
        this.events.close(),
        redis
          .del(leaseKey(this.coordinator))
          .then(() => this.clearEvents())
          .finally(() => this.queue.close()),
      ]),
    );
  }

  /** Each try has an id of its own, so a result that comes twice or late finds no order. */
  private send(order: Order): void {
    const { coordinator } = this;
    const jobId = `${coordinator}-${this.sent++}`;
    this.orders.set(jobId, order);
    order.wasMissing = false;
    this.renewLease([jobId]).catch(this.hear);
    const options = { jobId, removeOnComplete: true, removeOnFail: true };
    this.queue.add("work", { protocol: PROTOCOL, coordinator, ...order.batch }, options).catch(this.hear);
  }

  private withdraw(id: string): Order | undefined {
    const order = this.release(id);
    if (order) this.queue.remove(id).catch(this.hear);
    return order;
  }

  private release(id: string): Order | undefined {
    const order = this.orders.get(id);
    const { redis } = this.connection;
    if (this.orders.delete(id)) redis.srem(leaseKey(this.coordinator), id).catch(this.hear);
    return order;
  }

  /** A worker that left the batch undone replies with `null`. */
  private settle(id: string, reply: unknown): void {
    const order = this.release(id);
    try {
      if (order && reply === null) this.send(order);
      else order?.resolve(checked(REPLY, reply, (fault) => new Error(`a worker sent a bad reply (${fault})`)));
    } catch (error) {
      order?.reject(error as Error);
    }
  }

  private fail(id: string, reason: string): void {
    const order = this.release(id);
    if (order && ++order.failures < MOST_FAILURES) this.send(order);
    else order?.reject(new Error(`a worker failed: ${reason}`));
  }

  private async renewLease(ids: string[]): Promise<void> {
    const { redis } = this.connection;
    const key = leaseKey(this.coordinator);
    if (ids.length > 0) await Promise.all([redis.sadd(key, ids), redis.pexpire(key, LEASE_MS)]);
  }

  /** Counts the workers, keeps the lease, and sends again what Redis has lost. */
  private async tick(): Promise<void> {
    if (this.isTicking) return;
    this.isTicking = true;
    try {
      await this.renewLease([...this.orders.keys()]);
      this.workers = await countWorkers(this.connection.redis);
      this.onWorkers?.();
      this.ticksWithoutWorker = this.workers === 0 && this.orders.size > 0 ? this.ticksWithoutWorker + 1 : 0;
      if (this.ticksWithoutWorker === TICKS_BEFORE_NOTE) {
        this.onNote?.(`waiting for a worker; start one with: mancala-solve worker --queue ${this.connection.address}`);
      }
      this.giveUpAfter((this.ticksWithoutWorker * TICK_MS) / 1000);
      await Promise.all([...this.orders].map(([id, order]) => this.checkOn(id, order)));
    } catch (error) {
      this.hear(error);
    } finally {
      this.isTicking = false;
    }
  }

  /** A row's time limit is kept by the worker that takes it, so with no worker it has to be enforced here. */
  private giveUpAfter(secondsWithoutWorker: number): void {
    for (const [id, { batch }] of this.orders) {
      const [request] = batch.requests;
      const time = batch.time ?? (request && usualSeconds(request));
      if (typeof time !== "number" || secondsWithoutWorker < time) continue;
      this.withdraw(id)?.reject(new TimeRanOut(`no worker came in ${time} s; wait longer with --time or --exact`));
    }
  }

  /** Removes the events of every coordinator whose lease has ended. */
  private async clearEvents(): Promise<void> {
    const { redis } = this.connection;
    const key = this.queue.toKey("events");
    const events = await redis.xrange(key, "-", "+");
    const ownerOf = (fields: string[]): string => fields[fields.indexOf("jobId") + 1]?.replace(/-\d+$/, "") ?? "";
    for (const owner of new Set(events.map(([, fields]) => ownerOf(fields)))) {
      const ids = events.filter(([, fields]) => ownerOf(fields) === owner).map(([id]) => id);
      if (!(await redis.exists(leaseKey(owner)))) await redis.xdel(key, ...ids);
    }
  }

  private async checkOn(id: string, order: Order): Promise<void> {
    const isMissing = (await this.queue.getJobState(id)) === "unknown";
    if (isMissing && order.wasMissing && this.withdraw(id)) this.send(order);
    else order.wasMissing = isMissing;
  }

  /** Removes what dead coordinators left waiting, which workers would drop too if there were any. */
  private async clearAbandoned(): Promise<void> {
    const { redis } = this.connection;
    await this.clearEvents();
    for (const { id = "", data } of await this.queue.getWaiting()) {
      if (!(await redis.exists(leaseKey(String(data?.coordinator))))) await this.queue.remove(id);
    }
  }
}
