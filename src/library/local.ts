// Engines in the calling thread.

import type { Engine } from "../engine/engine.js";
import { type Answer, type Request, type Solver, usualSeconds } from "../engine/request.js";
import type { MemoryArena } from "../engine/wasm/arena.js";
import type { Sharing } from "../engine/wasm/resources.js";
import { type Backend, Pool, type PoolLimits, type Result, resultsOf } from "./pool.js";
import { ENGINE_SETTINGS, type Notes, type Settings } from "./settings.js";

/** `arenas` holds the memories of the engine that this one replaces. */
export type Open = (settings: Settings & Sharing, arenas: MemoryArena[]) => Promise<Engine>;

/** `mustYield` is asked during the search, with the seconds spent so far, and stops it as its time would. */
type LocalOptions = Settings & { mustYield?(seconds: number): boolean };

/** How many plain calls can run beside the one that has the main engine. */
const PLAIN_SPARES = 4;
/** On a solver that is busy, a request gets this long on the small engine before it has to wait its turn. */
const SHORT_SECONDS = 0.5;

/** The garbage collector does not see how large a shared memory is, so a slot keeps its memories for its next engine. */
interface Slot extends Notes {
  arenas: MemoryArena[];
  engine?: Engine;
  /** A key for the engine's settings, or nothing if the engine must not be used again. */
  reusableFor?: string;
  closing?: ReturnType<typeof setTimeout>;
}

/** An abort signal that asks a function each time that it is read. An object literal with a getter is slower to make. */
class PolledSignal {
  constructor(private readonly isAborted: () => boolean | undefined) {}

  get aborted(): boolean {
    return this.isAborted() === true;
  }
}

/** The local back end. `fixed` are a solver's settings. Without them each request brings its own, and the threads end when it is idle. */
export class LocalEngines implements Backend<LocalOptions> {
  private readonly idle: Slot[] = [];
  private readonly busy = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly open: Open,
    private readonly fixed?: Settings,
    readonly workers = 1,
    private readonly sharing: Sharing = {},
  ) {}

  run(requests: Request[], options: PoolLimits & LocalOptions): Promise<Result[]> {
    const slot = this.idle.pop() ?? { arenas: [] };
    const results = this.runOn(slot, requests, options).finally(() => {
      this.idle.push(slot);
      this.busy.delete(results);
    });
    this.busy.add(results);
    return results;
  }

  /** Stops the requests that are running as their time would, and ends the threads. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.busy);
    await Promise.all(this.idle.splice(0).map(({ engine }) => engine?.close()));
  }

  private async runOn(slot: Slot, requests: Request[], options: PoolLimits & LocalOptions): Promise<Result[]> {
    const { time, onProgress, mustYield } = options;
    const settings = this.fixed ?? options;
    const key = this.fixed ? "fixed" : JSON.stringify(ENGINE_SETTINGS.map((name) => settings[name]));
    if (slot.closing) clearTimeout(slot.closing);
    slot.onNote = options.onNote ?? settings.onNote;
    if (!slot.engine || slot.reusableFor !== key) {
      if (slot.reusableFor) await slot.engine?.close();
      slot.reusableFor = undefined;
      slot.engine = await this.open(
        { ...settings, ...this.sharing, onNote: (note) => slot.onNote?.(note) },
        slot.arenas,
      );
    }
    const started = performance.now();
    const signal = new PolledSignal(
      () => this.isClosed || options.signal?.aborted || mustYield?.((performance.now() - started) / 1000),
    );
    // An engine that fails may have lost a thread. One that has closed its journal or queue is opened anew too.
    slot.reusableFor = undefined;
    try {
      const results = await resultsOf(slot.engine, requests, { time, signal, onProgress });
      if (this.fixed || (settings.journal ?? settings.queue) === undefined) slot.reusableFor = key;
      return results;
    } finally {
      if (!slot.reusableFor) await slot.engine.close();
      // The threads are kept for a moment, for a caller that makes its next request at once.
      else if (!this.fixed) slot.closing = setTimeout(() => void slot.engine?.close());
    }
  }
}

/**
 * One main engine and a few small ones, under one memory cap. A request that finds the main engine busy starts at once
 * on a small one, where a short request ends. A long one is stopped there, and starts again on the main engine.
 */
export class LocalSolver implements Solver {
  private readonly main: Pool<LocalOptions>;
  private readonly spares: Pool<LocalOptions>;
  /** Whether a request is on its way from a small engine to the main one. */
  private isMoving = false;

  /** With `fixed` settings, a long request waits its turn. Without, it goes on until the main engine is free. */
  constructor(
    open: Open,
    private readonly fixed?: Settings,
  ) {
    const spareEngines = fixed ? 1 : PLAIN_SPARES;
    this.main = new Pool(new LocalEngines(open, fixed, 1, { spareEngines }));
    this.spares = new Pool(new LocalEngines(open, fixed, spareEngines, { isSpare: true }));
  }

  async run<R extends Request>(request: R, options: PoolLimits<Answer<R>> & Settings = {}): Promise<Answer<R>> {
    const { main, fixed } = this;
    if (!(main.isBusy || this.isMoving) || request.call === "buildTable" || request.call === "checkLeaf")
      return main.run(request, options);
    let time = options.time ?? usualSeconds(request);
    let hasYielded = false;
    const mustYield = (seconds: number): boolean => {
      // A request that has used half its time does better to finish where it is.
      if (hasYielded || !(fixed ? seconds > SHORT_SECONDS : !main.isBusy && !this.isMoving && seconds < time / 2))
        return hasYielded;
      if (!fixed) time -= seconds;
      this.isMoving = true;
      hasYielded = true;
      return true;
    };
    const answer = await this.spares.run(request, { ...options, mustYield }).finally(() => {
      if (hasYielded) this.isMoving = false;
    });
    // The computer player has default times of its own.
    const timeLeft = request.call === "chooseMove" ? options.time && time : time;
    return hasYielded ? main.run(request, { ...options, time: timeLeft }) : answer;
  }

  /** Stops the requests that are running as their time would, rejects those that wait, and ends the threads. */
  async close(): Promise<void> {
    await Promise.all([this.main.close(), this.spares.close()]);
  }
}
