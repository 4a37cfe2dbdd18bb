// The one way to share engines among callers.

import pLimit, { type LimitFunction } from "p-limit";
import type { Engine } from "../engine/engine.js";
import type { Limits } from "../engine/limits.js";
import { type Answer, type Call, LEVELS, type Request, type Solver } from "../engine/request.js";
import type { MemoryArena } from "../engine/wasm/arena.js";
import type { Resources } from "../engine/wasm/resources.js";
import { InputError, oneOf } from "../game/errors.js";
import { randomFrom } from "../game/random.js";
import { beginnersChoice, chooseMove } from "../opponent/choose-move.js";
import { DEFAULT_LEVEL } from "../opponent/levels.js";
import type { Notes } from "./options.js";

/** What an engine is opened with. */
export interface Settings extends Resources, Notes {
  /** Where endgame tables and journals are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` starts from nothing: no stored tables, no journal but one that is named, and no book. */
  cache?: boolean;
  /** A file that keeps each finished part of the work, and whose parts are not done again. */
  journal?: string;
  /** The address of a Redis server, whose workers are to do the search. */
  queue?: string;
}

/** An engine that builds tables for the user stores them all. A warm one would not store those that it holds. */
export type Opening = Settings & { isBuilding?: boolean };

/** `arena` is the memory of an engine that is no longer needed. A browser's is only as large as was asked for, and is let go. */
export type Open = (settings: Settings, arena?: MemoryArena) => Promise<Engine>;

/** An engine, what it was opened with, and who hears its notes now. */
interface Member extends Notes {
  engine?: Engine;
  settings?: Settings;
}

/** A journal, a queue or a building is for one call. */
function serves(opened: Opening | undefined, settings: Opening): boolean {
  const isSame = (["workers", "memory", "cache", "cacheDir"] as const).every(
    (name) => opened?.[name] === settings[name],
  );
  const isPlain = [opened, settings].every(
    (it) => it && it.journal === undefined && it.queue === undefined && !it.isBuilding,
  );
  return opened === settings || (isSame && isPlain);
}

/**
 * Lends each call an engine, warm if it can. Calls wait their turn, unless the pool lets them overlap.
 *
 * The garbage collector does not see how large a shared memory is, so a new one for each call would pile up. A call
 * takes over an idle one whatever its settings, and there are never more than there were calls at once.
 */
export class Pool implements Solver<Call> {
  private readonly limit: LimitFunction;
  private readonly idle: Member[] = [];
  /** Each stops a call that runs, or rejects one that waits. */
  private readonly calls = new Set<(reason: unknown) => void>();
  /** A new one would be much of a quick call's time. */
  private readonly spareStops: AbortController[] = [];
  private isClosed = false;

  /** Without `settings`, each call brings its own. No thread outlives a call that may overlap others. */
  constructor(
    private readonly open: Open,
    private readonly policy: { settings?: Settings; overlaps?: boolean } = {},
  ) {
    this.limit = pLimit(policy.overlaps ? Number.POSITIVE_INFINITY : 1);
  }

  run<R extends Request>(request: R, options: Limits<Answer<R>> & Settings = {}): Promise<Answer<R>> {
    const { time, onProgress } = options;
    const asked: Request = request;
    // It needs only the rules, so it works where no engine does.
    if (asked.call === "chooseMove" && asked.level === "easy" && !this.isClosed)
      return Promise.resolve(beginnersChoice(asked, randomFrom(asked.randomSeed)) as Answer<R>);
    return this.lend(options, (engine, signal) => answerOn(engine, request, { time, signal, onProgress }));
  }

  lend<T>(
    options: Settings & { signal?: AbortSignal },
    work: (engine: Engine, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { limit, calls } = this;
    const { signal } = options;
    if (this.isClosed) return Promise.reject(closedError());
    return new Promise((resolve, reject) => {
      const stop = this.spareStops.pop() ?? new AbortController();
      let isWaiting = limit.activeCount >= limit.concurrency;
      const cancel = (reason: unknown): void => {
        if (isWaiting) reject(reason);
        stop.abort();
      };
      const abort = (): void => cancel(signal?.reason);
      calls.add(cancel);
      signal?.addEventListener("abort", abort);
      if (signal?.aborted) abort();
      limit(() => {
        if (isWaiting) stop.signal.throwIfAborted();
        isWaiting = false;
        return this.withMember(options, (engine) => work(engine, stop.signal));
      })
        .then(resolve, reject)
        .finally(() => {
          calls.delete(cancel);
          if (!stop.signal.aborted) this.spareStops.push(stop);
          signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** Stops the call in hand as its time would, rejects those that wait, and ends the threads. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const cancel of this.calls) cancel(closedError());
    await this.limit(() => Promise.all(this.idle.splice(0).map(({ engine }) => engine?.close())));
  }

  private async withMember<T>(options: Settings, work: (engine: Engine) => Promise<T>): Promise<T> {
    const { settings = options, overlaps } = this.policy;
    const warm = this.idle.findLastIndex((member) => serves(member.settings, settings));
    const [member = {} as Member] = this.idle.splice(warm, 1);
    member.onNote = options.onNote;
    try {
      if (!member.engine || warm < 0) {
        const { engine: old } = member;
        member.engine = await this.open({ ...settings, onNote: (note) => member.onNote?.(note) }, old?.arena);
        member.settings = this.policy.settings ?? { ...settings };
        await old?.close();
      }
      return await work(member.engine);
    } catch (error) {
      // It may have lost a thread.
      if (!(error instanceof InputError)) member.settings = undefined;
      throw error;
    } finally {
      if (overlaps || !member.settings) await member.engine?.close();
      this.idle.push(member);
    }
  }
}

async function answerOn<R extends Request>(engine: Engine, asked: R, limits: Limits<Answer<R>>): Promise<Answer<R>> {
  const request: Request = asked;
  if (request.call !== "chooseMove") return engine.run(request, limits as Limits<unknown>) as Promise<Answer<R>>;
  const level = oneOf("level", request.level ?? DEFAULT_LEVEL, LEVELS);
  const { rules, position, toMove, pie, randomSeed } = request;
  const state = { rules, position, toMove, pie };
  return chooseMove(engine, state, level, randomFrom(randomSeed), limits as Limits<unknown>) as Promise<Answer<R>>;
}

function closedError(): Error {
  return new Error("the solver is closed");
}
