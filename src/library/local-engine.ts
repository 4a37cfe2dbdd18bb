// The pool's back end for one engine in the calling thread.

import type { Engine } from "../engine/engine.js";
import { PolledSignal } from "../engine/limits.js";
import { collectDroppedArenas, type MemoryArena } from "../engine/wasm/arena.js";
import type { EngineRole } from "../engine/wasm/resources.js";
import type { AnyRequest } from "./dispatch.js";
import { type Backend, type PoolLimits, type Result, resultsOf } from "./pool.js";
import { ENGINE_SETTINGS, type Notes, type Settings } from "./settings.js";

/** Opens an engine. `arenas` holds the memories of the engine that it replaces. */
export type Open = (settings: Settings & EngineRole, arenas: MemoryArena[]) => Promise<Engine>;

export interface LocalOptions extends Settings {
  /** Asked during the search in place of the signal, with the seconds spent so far. Yes stops it as its time would. */
  mustStop?(seconds: number): boolean;
}

export class LocalEngine implements Backend<LocalOptions> {
  readonly workers = 1;

  private engine: Engine | undefined;
  /** The engine's settings as a key, or nothing if the engine must not be used again. */
  private reusableFor: string | undefined;
  /** The memories are kept for the next engine with the same cap, as reserving them anew is slow. */
  private kept: { memory: Settings["memory"]; arenas: MemoryArena[] } = { memory: undefined, arenas: [] };
  private onNote: Notes["onNote"];
  private running: Promise<unknown> | undefined;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  /** `fixed` are a solver's settings. Without them each request brings its own, and the threads end when it is idle. */
  constructor(
    private readonly open: Open,
    private readonly fixed?: Settings,
    private readonly role: EngineRole = {},
  ) {}

  run(requests: AnyRequest[], options: PoolLimits & LocalOptions): Promise<Result[]> {
    const results = this.answer(requests, options);
    this.running = results;
    return results;
  }

  /** Stops the request that is running as its time would, and ends the threads. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.running]);
    const { engine } = this;
    this.engine = undefined;
    await engine?.close();
  }

  private async answer(requests: AnyRequest[], options: PoolLimits & LocalOptions): Promise<Result[]> {
    const { time, onProgress, mustStop } = options;
    const settings = this.fixed ?? options;
    const key = this.fixed ? "fixed" : JSON.stringify(ENGINE_SETTINGS.map((name) => settings[name]));
    if (this.idleTimer) clearTimeout(this.idleTimer);
    this.onNote = options.onNote ?? settings.onNote;
    const engine = (this.reusableFor === key && this.engine) || (await this.reopen(settings));
    const started = performance.now();
    const signal = new PolledSignal(
      () => this.isClosed || (mustStop ? mustStop((performance.now() - started) / 1000) : options.signal?.aborted),
    );
    // An engine that fails may have lost a thread. One that has closed its journal or queue is opened anew too.
    this.reusableFor = undefined;
    try {
      const results = await resultsOf(engine, requests, { time, signal, onProgress });
      if (this.fixed || (settings.journal ?? settings.queue) === undefined) this.reusableFor = key;
      return results;
    } finally {
      if (!this.reusableFor) await engine.close();
      // The threads are kept for a moment, for a caller that makes its next request at once.
      else if (!this.fixed) this.idleTimer = setTimeout(() => void engine.close());
    }
  }

  private async reopen(settings: Settings): Promise<Engine> {
    if (this.reusableFor) await this.engine?.close();
    [this.engine, this.reusableFor] = [undefined, undefined];
    if (settings.memory !== this.kept.memory) {
      // A WebAssembly memory cannot shrink, so the pages of the old ones would count against a lower cap.
      const hadArenas = this.kept.arenas.length > 0;
      this.kept = { memory: settings.memory, arenas: [] };
      if (hadArenas) collectDroppedArenas();
    }
    const onNote = (note: string): void => this.onNote?.(note);
    this.engine = await this.open({ ...settings, ...this.role, onNote }, this.kept.arenas);
    return this.engine;
  }
}
