import { once } from "node:events";
import { type Job as QueueJob, UnrecoverableError, Worker } from "bullmq";
import type { Solver } from "../../engine/engine.js";
import type { Archive } from "../../engine/storage.js";
import { quoted } from "../../game/errors.js";
import { ask, type Question, type Result, resultOf } from "../question.js";
import { checked } from "../schemas.js";
import { archiveFor, openSolver, type SolverOptions } from "../solvers.js";
import { ENVELOPE, leaseKey, PROTOCOL, QUEUE_NAME, type Reply, WORK, type Work } from "./protocol.js";
import { type Connection, connect, hangUp } from "./redis.js";

/** How soon the job of a worker that was killed goes to another. A search lets the event loop turn, which renews the lock. */
const LOCK_MS = 5000;
const STALL_CHECK_MS = 2000;
const LEASE_CHECK_MS = 50;

/** Does one job after another on one solver, whose tables so stay warm. */
class JobDesk {
  private readonly solver: Solver;
  /** Whether the question in hand may use the book and this machine's journals. */
  private mayUseCache = false;
  /** The work in hand. BullMQ may bring the next before it is over, if it has lost the lock. */
  private busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: SolverOptions,
    private readonly leaving: AbortSignal,
  ) {
    const [own, none] = [archiveFor(options), archiveFor({ cache: false })];
    const archive: Archive = {
      journalFor: (rules, subject) => (this.mayUseCache ? own : none).journalFor(rules, subject),
      bookFor: (start) => (this.mayUseCache ? own : none).bookFor(start),
      flush: () => own.flush(),
    };
    this.solver = openSolver(options, { archive });
  }

  take(job: QueueJob, connection: Connection): Promise<Reply> {
    const reply = this.busy.then(() => this.process(job, connection));
    this.busy = reply.catch((error: Error) => this.options.onNote?.(error.message));
    return reply;
  }

  async close(): Promise<void> {
    await this.busy;
    await this.solver.close();
  }

  private async process({ id = "", data }: QueueJob, { redis }: Connection): Promise<Reply> {
    const refuse = (why: string): Error => new UnrecoverableError(`refused a job: ${why}`);
    if (data?.protocol !== PROTOCOL) {
      throw refuse(
        `it is of protocol ${quoted(data?.protocol)}, and this worker's is ${PROTOCOL}; run the same version on every machine`,
      );
    }
    const { coordinator, work } = checked(ENVELOPE, data, refuse);
    const checkedWork = checked(WORK, work, refuse);
    const dropped = new AbortController();
    const drop = (): void => dropped.abort();
    const checkLease = (): Promise<unknown> =>
      redis.sismember(leaseKey(coordinator), id).then((isWanted) => isWanted || drop(), drop);
    const timer = setInterval(() => redis.status === "ready" && checkLease(), LEASE_CHECK_MS);
    this.leaving.addEventListener("abort", drop);
    try {
      if (this.leaving.aborted) return null;
      void checkLease();
      const results = await this.carryOut(checkedWork, dropped.signal);
      return dropped.signal.aborted ? null : results;
    } finally {
      clearInterval(timer);
      this.leaving.removeEventListener("abort", drop);
    }
  }

  private async carryOut(work: Work, signal: AbortSignal): Promise<Result[]> {
    if ("job" in work) return [await resultOf(() => this.solver.doJob(work.job, work.outlook, signal))];
    const results: Result[] = [];
    for (const question of work.questions)
      if (!signal.aborted) results.push(await resultOf(() => this.answer(question, signal)));
    return results;
  }

  private answer(question: Question, signal: AbortSignal): Promise<unknown> {
    this.mayUseCache = question.mayUseCache;
    return ask(this.solver, question, signal);
  }
}

/** Takes jobs from the queue until `signal` aborts. The job in hand then goes back to its coordinator, for another worker. */
export async function serveQueue(
  options: SolverOptions & { queue: string },
  signal: AbortSignal,
  onReady: (address: string) => void,
): Promise<void> {
  const desk = new JobDesk(options, signal);
  const connection = await connect(options.queue, options.onNote);
  const worker = new Worker(QUEUE_NAME, (job) => desk.take(job, connection), {
    connection: connection.redis,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: STALL_CHECK_MS,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  // The connection tells of its own faults.
  worker.on("error", () => {});
  await worker.waitUntilReady();
  onReady(connection.address);
  if (!signal.aborted) await once(signal, "abort");
  await Promise.all([desk.close(), hangUp(connection.redis, () => worker.close())]);
}
