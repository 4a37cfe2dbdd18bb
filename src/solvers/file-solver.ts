// Answers the rows of a file on every core. A large search has all the threads to itself. Threads cannot share a small
// one, so small ones go to piscina threads that each have an engine of their own. Proofs do not, as they gain more
// from one large endgame table than from several engines with small ones.

import { pathToFileURL } from "node:url";
import type { Limits } from "../engine/limits.js";
import { type Answer, isSmallRequest, type Request, type Solver } from "../engine/request.js";
import { budgetFor, MIB } from "../engine/wasm/resources.js";
import { LocalEngine } from "../library/local-engine.js";
import { type Backend, Pool, type PoolLimits, type Result } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { nodeHost } from "../node/host.js";
import { packageFile } from "../node/package-files.js";
import { startThreads } from "../node/threads.js";
import { openEngine } from "./engines.js";
import type { BatchTask } from "./thread-engine.js";

/** The threads start with empty tables, so they are used only after small requests have taken `ms` in a row, at `minMsEach`. */
const WARM_UP = { ms: 1000, minMsEach: 0.5 };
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
    batchSeconds: 0.2,
    run: (requests, { time, signal }) =>
      piscina
        .run({ entry, settings, requests, time }, { name: "batch", signal })
        .catch((error) => Promise.reject(signal?.aborted ? signal.reason : error)),
    close: () => piscina.destroy(),
  };
}

function isProof(request: Request): boolean {
  return (request.call === "analyze" || request.call === "review") && request.depth === undefined;
}

export class FileSolver implements Solver {
  private readonly local: Pool;
  private threads: Pool | undefined;
  /** Settles when the threads have answered all that they were given. */
  private sent: Promise<unknown> = Promise.resolve();
  /** The small requests since the last large one, and their time. */
  private small = { count: 0, ms: 0 };

  constructor(
    private readonly settings: Settings,
    private readonly warmUp = WARM_UP,
  ) {
    this.local = new Pool(new LocalEngine(openEngine, settings));
  }

  /** How many requests to have open at once. */
  get room(): number {
    return this.threads?.room ?? 1;
  }

  async run<R extends Request>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const options = limits as PoolLimits<Answer<R>>;
    const isSmall = isSmallRequest(request) && !isProof(request);
    if (this.threads && isSmall) {
      const answer = this.threads.run(request, options);
      this.sent = Promise.allSettled([this.sent, answer]).then(() => {});
      return answer;
    }
    if (!isSmall) this.small = { count: 0, ms: 0 };
    // The threads' memory is given back first, so that the cap holds.
    if (this.threads) await this.closeThreads();
    const started = performance.now();
    const answer = await this.local.run(request, options);
    const { small, warmUp } = this;
    if (!isSmall) return answer;
    small.ms += performance.now() - started;
    if (small.ms > warmUp.minMsEach * ++small.count && small.ms > warmUp.ms) {
      const backend = threadEngines(this.settings);
      [this.threads, this.small] = [backend && new Pool(backend), { count: 0, ms: 0 }];
    }
    return answer;
  }

  async close(): Promise<void> {
    await Promise.all([this.closeThreads(), this.local.close()]);
  }

  private async closeThreads(): Promise<void> {
    const { threads } = this;
    this.threads = undefined;
    await this.sent;
    await threads?.close();
  }
}
