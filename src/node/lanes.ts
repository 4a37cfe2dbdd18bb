// The positions of a file on every core. One that is slow has all the threads to itself, as any search does. Threads
// cannot share a quick one, so those are dealt out to lanes: threads that each have a solver of their own.

import { pathToFileURL } from "node:url";
import type { Searches } from "../engine/engine.js";
import { budgetFor, MIB } from "../engine/wasm/resources.js";
import { Batches } from "./batches.js";
import { nodeHost } from "./host.js";
import type { LaneTask } from "./lane.js";
import { packageFile } from "./package-files.js";
import type { AnyAnswer, Question, Result } from "./question.js";
import type { SolverOptions } from "./solvers.js";
import { startThread, type Thread } from "./threads.js";

/** Lanes start cold, so only after this many positions and this much searching, and only if the median is in range. */
const TRIAL = {
  positions: 16,
  ms: 1000,
  leastMedianMs: 0.5,
  mostMedianMs: 60,
};
const LANE_HEAP_BYTES = 24 * MIB;
const LEAST_LANE_BYTES = 16 * MIB;

class LanePool {
  /** Set once a lane has met a slow question, or the lanes are closed. */
  isClosing = false;

  private readonly threads: Thread<{ entry: string } & LaneTask, Result[]>[];
  private readonly entry = pathToFileURL(packageFile("dist", "lane.js")).href;

  constructor(
    readonly workers: number,
    private readonly options: LaneTask["options"],
  ) {
    this.threads = Array.from({ length: workers }, () => startThread());
  }

  async order({ questions }: { questions: Question[] }): Promise<Result[]> {
    const { entry, options } = this;
    const load = (thread: (typeof this.threads)[number]): number => thread.queueSize + 1 - thread.idleThreads;
    const thread = this.threads.reduce((least, other) => (load(other) < load(least) ? other : least));
    if (this.isClosing) return [];
    const results = await thread.run({ entry, options, questions }, { name: "lane" }).catch((error) => {
      if (this.isClosing) return [];
      throw error;
    });
    this.isClosing ||= results.length < questions.length;
    return results;
  }

  /** What the lanes have in hand comes back undone. */
  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.all(this.threads.map((thread) => thread.destroy()));
  }
}

export class Lanes {
  readonly searches: Searches = {
    findLines: (start, query) => this.route((searches) => searches.findLines(start, query), query.signal),
    countTurns: (start, query) => this.route((searches) => searches.countTurns(start, query), query.signal),
    analyze: (start, query) => this.route((searches) => searches.analyze(start, query), query.signal),
    review: (start, query) => this.route((searches) => searches.review(start, query), query.signal),
  };

  private open: { pool: LanePool; batches: Batches } | undefined;
  /** The solver takes one call at a time. This settles when it is free. */
  private free: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** What the solver's latest calls took, and all of them since lanes were last open. */
  private recentMs: number[] = [];
  private totalMs = 0;

  constructor(
    private readonly solver: () => Searches,
    private readonly options: SolverOptions,
    private readonly trial = TRIAL,
  ) {}

  /** How many positions to have in hand at once. */
  get room(): number {
    return this.open && !this.open.pool.isClosing ? this.open.batches.room : 1;
  }

  async close(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    open?.batches.close();
    await open?.pool.close();
  }

  private async route<Answer extends AnyAnswer>(
    call: (searches: Searches) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const { open } = this;
    const quick: Answer | undefined = open && (await call(open.batches));
    if (quick) return quick;
    this.waiting++;
    const answer = this.free.then(() => this.searchAlone(call, signal)).finally(() => this.waiting--);
    this.free = answer.catch(() => {});
    return answer;
  }

  private async searchAlone<Answer extends AnyAnswer>(
    call: (searches: Searches) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    // The lanes' memory is given back first, so that the cap holds.
    await this.close();
    signal?.throwIfAborted();
    const started = performance.now();
    const answer = await call(this.solver());
    const ms = performance.now() - started;
    this.totalMs += ms;
    if (this.recentMs.push(answer.complete ? ms : Number.POSITIVE_INFINITY) === this.trial.positions)
      this.review(this.recentMs.splice(0));
    return answer;
  }

  private review(times: number[]): void {
    const median = times.sort((a, b) => a - b)[times.length / 2] ?? 0;
    const { ms, leastMedianMs, mostMedianMs } = this.trial;
    const repays = this.totalMs > ms && median > leastMedianMs && median < mostMedianMs;
    if (!repays || this.waiting > 1) return;
    const { threads, bytes } = budgetFor(this.options, nodeHost);
    const spare = bytes - process.memoryUsage.rss();
    const count = Math.min(threads, nodeHost.cores, Math.floor(spare / (LANE_HEAP_BYTES + LEAST_LANE_BYTES)));
    if (count < 2) return;
    const { cache, cacheDir } = this.options;
    const pool = new LanePool(count, { cache, cacheDir, memory: Math.floor(spare / count) - LANE_HEAP_BYTES });
    this.open = { pool, batches: new Batches(pool, cache !== false) };
    this.totalMs = 0;
  }
}
