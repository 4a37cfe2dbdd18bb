import { once } from "node:events";
import { type Job as QueueJob, UnrecoverableError, Worker } from "bullmq";
import { quoted } from "../../game/errors.js";
import type { Notes } from "../../library/options.js";
import { Pool, type Settings } from "../../library/pool.js";
import { type Result, resultOf } from "../batches.js";
import { openEngine } from "../engines.js";
import { checked } from "../schemas.js";
import { ENVELOPE, leaseKey, PROTOCOL, QUEUE_NAME, type Reply } from "./protocol.js";
import { type Connection, connect, hangUp } from "./redis.js";

/** How soon the job of a worker that was killed goes to another. A search lets the event loop turn, which renews the lock. */
const LOCK_MS = 5000;
const STALL_CHECK_MS = 2000;
const LEASE_CHECK_MS = 50;

/** Answers a batch, unless its coordinator stops wanting it or the worker is leaving. */
async function answerBatch(
  pool: Pool,
  { id = "", data }: QueueJob,
  { redis }: Connection,
  options: Notes & { signal: AbortSignal },
): Promise<Reply> {
  const refuse = (why: string): Error => new UnrecoverableError(`refused a job: ${why}`);
  if (data?.protocol !== PROTOCOL) {
    throw refuse(
      `it is of protocol ${quoted(data?.protocol)}, and this worker's is ${PROTOCOL}; run the same version on every machine`,
    );
  }
  const batch = checked(ENVELOPE, data, refuse);
  // BullMQ may bring the next batch before this one is over, if it has lost the lock.
  const reply = pool.lend(options, async (engine, leaving) => {
    const dropped = new AbortController();
    const drop = (): void => dropped.abort();
    const checkLease = (): Promise<unknown> =>
      redis.sismember(leaseKey(batch.coordinator), id).then((isWanted) => isWanted || drop(), drop);
    const timer = setInterval(() => redis.status === "ready" && checkLease(), LEASE_CHECK_MS);
    leaving.addEventListener("abort", drop);
    const results: Result[] = [];
    try {
      void checkLease();
      for (const request of batch.requests) {
        if (leaving.aborted || dropped.signal.aborted) return null;
        results.push(await resultOf(engine, request, batch, dropped.signal));
      }
      return dropped.signal.aborted ? null : results;
    } finally {
      clearInterval(timer);
      leaving.removeEventListener("abort", drop);
    }
  });
  // A batch that is still waiting when the worker leaves is no failure.
  return reply.catch((error) => (options.signal.aborted ? null : Promise.reject(error)));
}

/** Takes jobs from the queue until `signal` aborts. The job in hand then goes back to its coordinator, for another worker. */
export async function serveQueue(
  options: Settings & { queue: string },
  signal: AbortSignal,
  onReady: (address: string) => void,
): Promise<void> {
  const { onNote } = options;
  const pool = new Pool(openEngine, { settings: { ...options, queue: undefined } });
  // Now, so that bad settings are refused before any job is taken.
  await pool.lend({}, async () => {});
  const connection = await connect(options.queue, onNote);
  const worker = new Worker(QUEUE_NAME, (job) => answerBatch(pool, job, connection, { signal, onNote }), {
    connection: connection.redis,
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
  onReady(connection.address);
  if (!signal.aborted) await once(signal, "abort");
  await Promise.all([pool.close(), hangUp(connection.redis, () => worker.close())]);
}
