// The policy for library calls that overlap, whether they are plain calls or a solver's.
//
// Long calls run in turn on the main engine, with nearly all the memory and all the threads. A call that finds it busy
// first gets a short trial on a small engine, and then a longer one on another. A short call ends there. For any other,
// the trial's answer is the best so far, in case the call is aborted while it waits.

import type { Answer, Request, Solver } from "../engine/request.js";
import type { AnyRequest } from "./dispatch.js";
import { LocalEngine, type LocalOptions, type Open } from "./local-engine.js";
import { Pool, type PoolLimits } from "./pool.js";
import type { Settings } from "./settings.js";

/** The first trial is so short that no call waits long for it. */
const TRIAL_SECONDS = [0.01, 0.5];
/** These need the whole memory, however short they are. */
const WITHOUT_TRIAL: AnyRequest["call"][] = ["buildTable", "checkLeaf"];

interface Stage {
  pool: Pool<LocalOptions>;
  maxSeconds: number;
}

/** What one stage made of a request. */
interface Attempt {
  answer: unknown;
  /** How long it had run when its trial ended or it was aborted. Infinite if it came to its own end. */
  stoppedAfter: number;
}

export class LocalSolver implements Solver {
  private readonly main: Stage;
  private readonly trials: Stage[];

  /** `fixed` are a solver's settings. Without them each call brings its own. */
  constructor(open: Open, fixed?: Settings) {
    const spareEngines = TRIAL_SECONDS.length;
    this.main = {
      pool: new Pool(new LocalEngine(open, fixed, { spareEngines })),
      maxSeconds: Number.POSITIVE_INFINITY,
    };
    this.trials = TRIAL_SECONDS.map((maxSeconds) => ({
      pool: new Pool(new LocalEngine(open, fixed, { isSpare: true })),
      maxSeconds,
    }));
  }

  async run<R extends Request>(request: R, options?: PoolLimits<Answer<R>> & Settings): Promise<Answer<R>>;
  async run(request: AnyRequest, options: PoolLimits & Settings): Promise<unknown>;
  async run(request: AnyRequest, options: PoolLimits & Settings = {}): Promise<unknown> {
    const { main, trials } = this;
    if (!main.pool.isBusy || WITHOUT_TRIAL.includes(request.call)) return main.pool.run(request, options);
    let best: Attempt | undefined;
    for (const stage of [...trials, main]) {
      if (stage !== main && !main.pool.isBusy) continue;
      const attempt = await attemptOn(stage, request, options, best);
      if (attempt.stoppedAfter >= (best?.stoppedAfter ?? 0)) best = attempt;
      if (attempt.stoppedAfter === Number.POSITIVE_INFINITY || options.signal?.aborted) break;
    }
    return best?.answer;
  }

  /** Stops the calls that are running as their time would, rejects those that wait, and ends the threads. */
  async close(): Promise<void> {
    await Promise.all([this.main, ...this.trials].map(({ pool }) => pool.close()));
  }
}

/** Runs a request on a stage. If it is aborted while it waits, this gives the `earlier` attempt; without one it goes on waiting. */
async function attemptOn(
  { pool, maxSeconds }: Stage,
  request: AnyRequest,
  options: PoolLimits & Settings,
  earlier?: Attempt,
): Promise<Attempt> {
  const { signal } = options;
  let stoppedAfter = Number.POSITIVE_INFINITY;
  const mustStop = (seconds: number): boolean => {
    if (seconds > maxSeconds || signal?.aborted) stoppedAfter = Math.min(stoppedAfter, seconds);
    return stoppedAfter <= seconds;
  };
  try {
    const answer = await pool.run(request, { ...options, signal: earlier && signal, mustStop });
    const isComplete = "complete" in answer && answer.complete;
    return { answer, stoppedAfter: isComplete ? Number.POSITIVE_INFINITY : stoppedAfter };
  } catch (error) {
    if (earlier && signal?.aborted && error === signal.reason) return earlier;
    throw error;
  }
}
