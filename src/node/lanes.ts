// The positions of a file on every core. One that is slow has all the threads to itself, as any search does. Threads
// cannot share a quick one, so those are dealt out to lanes: threads that each have an engine of their own.

import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import type { Limits } from "../engine/limits.js";
import type { Answer, EngineCall, Request, Solver } from "../engine/request.js";
import { budgetFor, MIB } from "../engine/wasm/resources.js";
import { Pool, type Settings } from "../library/pool.js";
import { type Batch, Batches, type Result } from "./batches.js";
import { openEngine } from "./engines.js";
import { nodeHost } from "./host.js";
import type { LaneTask } from "./lane.js";
import { packageFile } from "./package-files.js";
import { startThreads } from "./threads.js";

/** Lanes start cold, so only after this many positions and this much searching, and only if the median is in range. */
const TRIAL = { positions: 16, ms: 1000, leastMedianMs: 0.5, mostMedianMs: 60 };
const LANE_HEAP_BYTES = 24 * MIB;
const LEAST_LANE_BYTES = 16 * MIB;

export class Lanes implements Solver {
  private readonly pool: Pool;
  private open: { threads: Piscina<LaneTask, Result[]>; batches: Batches } | undefined;
  /** The requests that have come back from the lanes, or never went there. */
  private alone = 0;
  /** What the latest of those took, and all of them since lanes were last open. */
  private recentMs: number[] = [];
  private totalMs = 0;

  constructor(
    private readonly settings: Settings,
    private readonly trial = TRIAL,
  ) {
    this.pool = new Pool(openEngine, { settings });
  }

  /** How many requests to have open at once. */
  get room(): number {
    return this.open?.batches.room ?? 1;
  }

  async run<R extends Request<EngineCall>>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const quick = this.open && (await this.open.batches.run(request, limits));
    if (quick) return quick;
    this.alone++;
    const answer = this.pool.lend(this.settings, async (engine) => {
      // The lanes' memory is given back first, so that the cap holds.
      if (this.open) await this.closeLanes();
      limits.signal?.throwIfAborted();
      const started = performance.now();
      const found = await engine.run(request, limits);
      this.review(performance.now() - started, "complete" in found && found.complete);
      return found;
    });
    return answer.finally(() => this.alone--);
  }

  async close(): Promise<void> {
    await Promise.all([this.closeLanes(), this.pool.close()]);
  }

  /** What the lanes have in hand comes back undone. */
  private async closeLanes(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    await open?.threads.destroy();
  }

  private review(ms: number, isComplete: boolean): void {
    const { trial } = this;
    this.totalMs += ms;
    if (this.recentMs.push(isComplete ? ms : Number.POSITIVE_INFINITY) < trial.positions) return;
    const median = this.recentMs.splice(0).sort((a, b) => a - b)[trial.positions / 2] ?? 0;
    const repays = this.totalMs > trial.ms && median > trial.leastMedianMs && median < trial.mostMedianMs;
    if (repays && this.alone === 1) this.openLanes();
  }

  private openLanes(): void {
    const budget = budgetFor(this.settings, nodeHost);
    const spare = budget.bytes - process.memoryUsage.rss();
    const workers = Math.min(budget.threads, nodeHost.cores, Math.floor(spare / (LANE_HEAP_BYTES + LEAST_LANE_BYTES)));
    if (workers < 2) return;
    const { cache, cacheDir } = this.settings;
    const settings = { cache, cacheDir, workers: 1, memory: Math.floor(spare / workers) - LANE_HEAP_BYTES };
    const entry = pathToFileURL(packageFile("dist", "lane.js")).href;
    const threads = startThreads<LaneTask, Result[]>(workers);
    const isOpen = (): boolean => this.open?.threads === threads;
    const order = async (batch: Batch, signal?: AbortSignal): Promise<Result[]> => {
      const results = isOpen() ? threads.run({ entry, settings, batch }, { name: "lane", signal }) : [];
      return Promise.resolve(results).catch((error) => (isOpen() && !signal?.aborted ? Promise.reject(error) : []));
    };
    this.open = { threads, batches: new Batches({ workers, order }) };
    this.totalMs = 0;
  }
}
