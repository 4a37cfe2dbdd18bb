import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { TimeRanOut } from "../engine/limits.js";
import { type Request, usualSeconds } from "../engine/request.js";
import { checked } from "../files/schemas.js";
import type { Backend, PoolLimits, Result } from "../library/pool.js";
import { bullmq } from "./packages.js";
import { type Batch, LEASE_MS, leaseKey, PROTOCOL, QUEUE_NAME, REPLY, RESULTS, repliesKey } from "./protocol.js";
import { type Connection, connect, countWorkers, HEARTBEAT_LIFE_MS, hangUp } from "./redis.js";

const TICK_MS = 500;
/** BullMQ logs each job's events, which nothing here reads. */
const MAX_EVENTS = 100;
/** A job that fails is kept for its coordinator to read the reason. Those of dead coordinators go past this many. */
const MAX_FAILED_JOBS = 100;
/** Another worker may be able to do what one refuses. */
const MAX_FAILURES = 3;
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
  /** A connection of its own, which waits for replies. */
  private readonly listener: Redis;
  private readonly orders = new Map<string, Order>();
  private readonly timer: NodeJS.Timeout;
  private sent = 0;
  private isTicking = false;
  private isClosed = false;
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
    const { bullOptions, redis } = connection;
    this.queue = new bullmq.Queue(QUEUE_NAME, { ...bullOptions, streams: { events: { maxLen: MAX_EVENTS } } });
    this.queue.on("error", this.hear);
    this.listener = redis.duplicate().on("error", this.hear);
    void this.listen();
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
    const requests = asked.map((request) => ({ cache: this.cache, ...this.forOneWorker(request) }));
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
    this.isClosed = true;
    clearInterval(this.timer);
    for (const id of this.orders.keys()) this.withdraw(id)?.reject(new Error("the queue is closed"));
    const { redis } = this.connection;
    this.listener.disconnect();
    const keys = [leaseKey(this.coordinator), repliesKey(this.coordinator)];
    await hangUp(redis, () => redis.del(keys).finally(() => this.queue.close()));
  }

  /** A worker sizes its endgame table by the positions to come, and will get only its share of them. */
  private forOneWorker(request: Request): Request {
    if (request.call !== "analyze" || !request.positionsToCome) return request;
    return { ...request, positionsToCome: request.positionsToCome / Math.max(1, this.workers) };
  }

  private async listen(): Promise<void> {
    while (!this.isClosed && !this.refusal) {
      try {
        const [, text] = (await this.listener.blpop(repliesKey(this.coordinator), LEASE_MS / 1000)) ?? [];
        const reply = v.safeParse(REPLY, text);
        if (reply.success) this.settle(reply.output.id, reply.output.results);
      } catch (error) {
        this.hear(error);
        await setTimeout(TICK_MS, undefined, { ref: false });
      }
    }
  }

  /** Each try has an id of its own, so a result that comes twice or late finds no order. */
  private send(order: Order): void {
    const { coordinator } = this;
    const jobId = `${coordinator}-${this.sent++}`;
    this.orders.set(jobId, order);
    order.wasMissing = false;
    this.renewLease([jobId]).catch(this.hear);
    const options = { jobId, removeOnComplete: true, removeOnFail: MAX_FAILED_JOBS };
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
      else order?.resolve(checked(RESULTS, reply, (fault) => new Error(`a worker sent a bad reply (${fault})`)));
    } catch (error) {
      order?.reject(error as Error);
    }
  }

  private fail(id: string, reason: string): void {
    const order = this.withdraw(id);
    if (order && ++order.failures < MAX_FAILURES) this.send(order);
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
      // Heartbeats are lost when Redis restarts, so workers always get the time to send another.
      const patience = typeof time === "number" ? Math.max(time, HEARTBEAT_LIFE_MS / 1000) : Number.POSITIVE_INFINITY;
      if (secondsWithoutWorker < patience) continue;
      this.withdraw(id)?.reject(new TimeRanOut(`no worker came in ${patience} s; wait longer with --time or --exact`));
    }
  }

  private async checkOn(id: string, order: Order): Promise<void> {
    const state = await this.queue.getJobState(id);
    if (state === "failed") return this.fail(id, (await this.queue.getJob(id))?.failedReason ?? "");
    const isMissing = state === "unknown";
    if (isMissing && order.wasMissing && this.withdraw(id)) this.send(order);
    else order.wasMissing = isMissing;
  }

  /** Removes what dead coordinators left waiting, which workers would drop too if there were any. */
  private async clearAbandoned(): Promise<void> {
    const { redis } = this.connection;
    for (const { id = "", data } of await this.queue.getWaiting()) {
      if (!(await redis.exists(leaseKey(String(data?.coordinator))))) await this.queue.remove(id);
    }
  }
}
