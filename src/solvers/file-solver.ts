// Answers the rows of a file on every core. A large search has all the threads to itself, but threads cannot share a small
// one. So after a run of rows that are alike, the rows travel in batches, and each thread takes whole rows:
//
//   proofs of one game     go to the one engine, whose threads share its endgame table
//   other small searches   go to an engine on each core, as the first-turn search needs a memory to itself

import { pathToFileURL } from "node:url";
import type { Limits } from "../engine/limits.js";
import { type Answer, isSmallRequest, type Request, type Solver } from "../engine/request.js";
import { budgetFor, MIB } from "../engine/wasm/resources.js";
import { pitCount } from "../game/position.js";
import { gameKey } from "../game/rules.js";
import { LocalEngine } from "../library/local-engine.js";
import { type Backend, Pool, type PoolLimits, type Result } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { nodeHost } from "../node/host.js";
import { packageFile } from "../node/package-files.js";
import { startThreads } from "../node/threads.js";
import { openEngine } from "./engines.js";
import type { BatchTask } from "./thread-engine.js";

/** Batches begin after rows of one kind have taken `ms` in a row, at `minMsEach`. New engines start cold, and so take longer to pay. */
const WARM_UP = { proofs: { ms: 100, minMsEach: 0.1 }, engines: { ms: 1000, minMsEach: 0.5 } };
/** The kind of the rows that go to an engine on each core. */
const ANY_ENGINE = "any engine";
/** The work in one batch, for each thread. */
const BATCH_SECONDS = 0.2;
const THREAD_HEAP_BYTES = 24 * MIB;
const MIN_ENGINE_BYTES = 16 * MIB;

/** The piscina back end, in the memory that the cap still leaves. There is none if that is too little for two threads. */
function threadEngines({ cache, cacheDir, ...resources }: Settings): Backend | undefined {
  const { bytes, threads } = budgetFor(resources, nodeHost);
  const free = bytes - process.memoryUsage.rss();
  const workers = Math.min(threads, nodeHost.cores, Math.floor(free / (THREAD_HEAP_BYTES + MIN_ENGINE_BYTES)));
  if (workers < 2) return undefined;
  const settings = { cache, cacheDir, workers: 1, memory: Math.floor(free / workers) - THREAD_HEAP_BYTES };
  const entry = pathToFileURL(packageFile("dist", "thread-engine.js")).href;
  const piscina = startThreads<BatchTask, Result[]>(workers);
  return {
    workers,
    batchSeconds: BATCH_SECONDS,
    run: (requests, { time, signal }) =>
      piscina
        .run({ entry, settings, requests, time }, { name: "batch", signal })
        .catch((error) => Promise.reject(signal?.aborted ? signal.reason : error)),
    close: () => piscina.destroy(),
  };
}

/** The back end that gives a batch of proofs to the local engine. It has no answer for a row that proves too large. */
function sharedEngine(local: Pool, settings: Settings): Backend | undefined {
  const { threads } = budgetFor(settings, nodeHost);
  if (threads < 2) return undefined;
  return {
    workers: 1,
    batchSeconds: threads * BATCH_SECONDS,
    async run(requests, { time, signal }) {
      const batch = { call: "proveBatch", requests: requests as Request<"analyze">[] } as const;
      return (await local.run(batch, { time, signal })).answers.map((answer) => ({ answer }));
    },
    close: async () => {},
  };
}

/** Rows of the same kind can share a batch. A proof's kind is its game, and a row of no kind goes alone. */
function kindOf(request: Request): string | undefined {
  const isProof = (request.call === "analyze" || request.call === "review") && request.depth === undefined;
  if (!isProof) return isSmallRequest(request) ? ANY_ENGINE : undefined;
  return request.call === "analyze" && !request.pie ? gameKey(request.rules, pitCount(request.position)) : undefined;
}

export class FileSolver implements Solver {
  private readonly local: Pool;
  private batches: Pool | undefined;
  /** Settles when the batches have all been answered. */
  private sent: Promise<unknown> = Promise.resolve();
  /** The latest rows that are all of one kind, and the time that they took alone. */
  private latest: { kind?: string; count: number; ms: number } = { count: 0, ms: 0 };

  constructor(
    private readonly settings: Settings,
    private readonly warmUp = WARM_UP,
  ) {
    this.local = new Pool(new LocalEngine(openEngine, settings));
  }

  /** How many requests to have open at once. */
  get room(): number {
    return this.batches?.room ?? 1;
  }

  async run<R extends Request>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const options = limits as PoolLimits<Answer<R>>;
    const kind = kindOf(request);
    if (kind !== this.latest.kind) {
      this.latest = { kind, count: 0, ms: 0 };
      // The engines' memory is given back first, so that the cap holds.
      if (this.batches) await this.endBatches();
    }
    if (this.batches) {
      const answer: Promise<Answer<R> | undefined> = this.batches.run(request, options);
      this.sent = Promise.allSettled([this.sent, answer]).then(() => {});
      return (await answer) ?? this.local.run(request, options);
    }
    const started = performance.now();
    const answer = await this.local.run(request, options);
    if (kind !== undefined) this.record(performance.now() - started);
    return answer;
  }

  async close(): Promise<void> {
    await Promise.all([this.endBatches(), this.local.close()]);
  }

  /** Notes a row's time, and begins the batches if they are due. */
  private record(rowMs: number): void {
    const { latest, local, settings } = this;
    const needsEngines = latest.kind === ANY_ENGINE;
    const { ms, minMsEach } = needsEngines ? this.warmUp.engines : this.warmUp.proofs;
    latest.count++;
    latest.ms += rowMs;
    if (latest.ms <= Math.max(ms, minMsEach * latest.count)) return;
    const backend = needsEngines ? threadEngines(settings) : sharedEngine(local, settings);
    this.batches = backend && new Pool(backend);
    this.latest = { kind: latest.kind, count: 0, ms: 0 };
  }

  private async endBatches(): Promise<void> {
    const { batches } = this;
    this.batches = undefined;
    await this.sent;
    await batches?.close();
  }
}
