import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Job as QueueJob } from "bullmq";
import { budgetFor } from "../engine/wasm/resources.js";
import { checked } from "../files/schemas.js";
import { quoted } from "../game/errors.js";
import { LocalEngine, type Open } from "../library/local-engine.js";
import { Pool, type Result, resultsOf } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { nodeHost } from "../node/host.js";
import { bullmq } from "./packages.js";
import { ENVELOPE, LEASE_MS, leaseKey, PROTOCOL, QUEUE_NAME, repliesKey } from "./protocol.js";
import { type Connection, connect, hangUp, heartbeat } from "./redis.js";

/** How soon the batch of a worker that was killed goes to another. A search lets the event loop run, which renews the lock. */
const LOCK_MS = 5000;
const STALL_CHECK_MS = 2000;
const LEASE_CHECK_MS = 50;
const HEARTBEAT_MS = 1000;

/** Answers a batch. It gives `null` if the coordinator stops wanting the batch, or the worker is leaving. */
async function answerBatch(
  pool: Pool,
  { id = "", data }: QueueJob,
  { redis }: Connection,
  leaving: AbortSignal,
): Promise<Result[] | null> {
  const refuse = (why: string): Error => new bullmq.UnrecoverableError(`refused a job: ${why}`);
  if (data?.protocol !== PROTOCOL) {
    throw refuse(
      `it is of protocol ${quoted(data?.protocol)}, and this worker's is ${PROTOCOL}; run the same version on every machine`,
    );
  }
  const { coordinator, requests, time } = checked(ENVELOPE, data, refuse);
  const dropped = new AbortController();
  const limits = { time: time === "exact" ? Number.POSITIVE_INFINITY : time, signal: dropped.signal };
  const drop = (): void => dropped.abort();
  const checkLease = (): unknown =>
    redis.status === "ready" && redis.sismember(leaseKey(coordinator), id).then((isWanted) => isWanted || drop(), drop);
  const timer = setInterval(checkLease, LEASE_CHECK_MS);
  const isWanted = (): boolean => !leaving.aborted && !dropped.signal.aborted;
  try {
    checkLease();
    const results = await resultsOf(pool, requests, limits);
    return isWanted() ? results : null;
  } catch (error) {
    if (isWanted()) throw error;
    return null;
  } finally {
    clearInterval(timer);
  }
}

/** Answers a batch into its coordinator's list. As a job's return value, BullMQ would keep the answers after they were read. */
async function reply(pool: Pool, job: QueueJob, connection: Connection, leaving: AbortSignal): Promise<void> {
  const results = await answerBatch(pool, job, connection, leaving);
  const [{ redis }, key] = [connection, repliesKey(job.data.coordinator)];
  await Promise.all([redis.rpush(key, JSON.stringify({ id: job.id, results })), redis.pexpire(key, LEASE_MS)]);
}

/** Takes jobs from the queue until `signal` aborts. The job that is running then goes back to its coordinator, for another worker. */
export async function serveQueue(
  open: Open,
  options: Settings & { queue: string },
  signal: AbortSignal,
  onReady: (address: string) => void,
): Promise<void> {
  const { onNote } = options;
  // Bad settings are refused before any job is taken.
  budgetFor(options, nodeHost);
  // BullMQ may bring the next batch before the last is over, if it has lost the lock. The pool makes that one wait.
  const pool = new Pool(new LocalEngine(open, { ...options, queue: undefined }));
  const connection = await connect(options.queue, onNote);
  const worker = new bullmq.Worker(QUEUE_NAME, (job) => reply(pool, job, connection, signal), {
    ...connection.bullOptions,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: STALL_CHECK_MS,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  // A full Redis may be emptied again, so the worker stays, and tells each reason once.
  const told = new Set<string>();
  worker.on("error", (error) => {
    const { message } = connection.refusalIn(error) ?? {};
    if (message !== undefined && !told.has(message)) onNote?.(message);
    if (message !== undefined) told.add(message);
  });
  worker.on("failed", (_job, error) => onNote?.(error.message));
  await worker.waitUntilReady().catch(async (error) => {
    await hangUp(connection.redis, () => worker.close(true));
    throw connection.refusalIn(error) ?? error;
  });
  const name = randomUUID();
  const beat = (isThere = true): Promise<unknown> =>
    heartbeat(connection.redis, name, isThere).catch((error) => worker.emit("error", error));
  await beat();
  const timer = setInterval(() => connection.redis.status === "ready" && beat(), HEARTBEAT_MS);
  onReady(connection.address);
  if (!signal.aborted) await once(signal, "abort");
  clearInterval(timer);
  await Promise.all([pool.close(), hangUp(connection.redis, () => Promise.all([beat(false), worker.close()]))]);
}
