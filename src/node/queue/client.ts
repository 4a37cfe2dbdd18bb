import { randomUUID } from "node:crypto";
import { Queue, QueueEvents } from "bullmq";
import { TimeRanOut } from "../../engine/limits.js";
import { usualSeconds } from "../../engine/request.js";
import type { Batch, Result } from "../batches.js";
import { leaseKey, PROTOCOL, QUEUE_NAME, type Reply } from "./protocol.js";
import { type Connection, connect, hangUp } from "./redis.js";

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
  /** Whether Redis did not know of it at the last look. Twice running, it is lost and not just finished. */
  wasMissing?: boolean;
}

/** A coordinator's side of the queue. Work that is given to it is done in the end, whatever fails on the way. */
export class QueueClient {
  /** A file's neighbouring positions share much of their search, so they go to one worker in long runs. */
  readonly batchSeconds = 1;
  /** The workers that were there at the last look. */
  workers = 0;

  private readonly coordinator = randomUUID();
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly orders = new Map<string, Order>();
  private readonly timer: NodeJS.Timeout;
  private sent = 0;
  private isTicking = false;
  private lonelyTicks = 0;
  private refusal: Error | undefined;

  /** Once Redis has refused a command, no order can be counted on. */
  private readonly hear = (error: unknown): void => {
    this.refusal ??= this.connection.refusalIn(error);
    if (this.refusal) for (const id of this.orders.keys()) this.withdraw(id)?.reject(this.refusal);
  };

  private constructor(
    private readonly connection: Connection,
    private readonly onNote?: (note: string) => void,
  ) {
    const { redis } = connection;
    this.queue = new Queue(QUEUE_NAME, { connection: redis, streams: { events: { maxLen: MOST_EVENTS } } });
    // From the stream's start, as a result may come before the first read.
    this.events = new QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: "0-0" });
    this.events.on("completed", ({ jobId, returnvalue }) => this.settle(jobId, returnvalue as unknown as Reply));
    this.events.on("failed", ({ jobId, failedReason }) => this.fail(jobId, failedReason));
    this.queue.on("error", this.hear);
    this.events.on("error", this.hear);
    this.timer = setInterval(() => void this.tick(), TICK_MS);
  }

  static async open(url: string, onNote?: (note: string) => void): Promise<QueueClient> {
    const client = new QueueClient(await connect(url, onNote), onNote);
    await client.tick();
    client.clearAbandoned().catch(client.hear);
    return client;
  }

  /** Has the batch answered. If `signal` aborts first, it is withdrawn and the promise rejects. */
  order(batch: Batch, signal?: AbortSignal): Promise<Result[]> {
    const abort = (): void => {
      for (const [id, order] of this.orders) if (order.batch === batch) this.withdraw(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    return new Promise<Result[]>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.refusal) throw this.refusal;
      this.send({ batch, resolve, reject, failures: 0 });
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    for (const id of this.orders.keys()) this.withdraw(id);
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

  private settle(id: string, reply: Reply): void {
    const order = this.release(id);
    if (order && Array.isArray(reply)) order.resolve(reply);
    else if (order) this.send(order);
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
      // Redis lists the clients of all its databases.
      const own = String(this.connection.redis.options.db);
      this.workers = (await this.queue.getWorkers()).filter(({ db = own }) => db === own).length;
      this.lonelyTicks = this.workers === 0 && this.orders.size > 0 ? this.lonelyTicks + 1 : 0;
      if (this.lonelyTicks === TICKS_BEFORE_NOTE) {
        this.onNote?.(`waiting for a worker; start one with: mancala-solve worker --queue ${this.connection.address}`);
      }
      this.giveUpAfter((this.lonelyTicks * TICK_MS) / 1000);
      await Promise.all([...this.orders].map(([id, order]) => this.checkOn(id, order)));
    } catch (error) {
      this.hear(error);
    } finally {
      this.isTicking = false;
    }
  }

  /** A search keeps its own time, but that of a file's position is kept by the worker, so with none it would never run out. */
  private giveUpAfter(lonelySeconds: number): void {
    for (const [id, { batch }] of this.orders) {
      const [request] = batch.requests;
      const time = batch.time ?? (request && usualSeconds(request));
      if (typeof time !== "number" || lonelySeconds < time) continue;
      this.withdraw(id)?.reject(new TimeRanOut(`no worker came in ${time} s; wait longer with --time or --exact`));
    }
  }

  /** Removes from the stream of events all that belongs to no living search. */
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
