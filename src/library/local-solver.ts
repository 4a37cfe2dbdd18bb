// The policy for library calls that overlap, whether of the exported functions or on one `createSolver` object.
//
// Calls run in turn on the main engine, with nearly all the memory and all the threads. Once the call there proves long,
// each call that waits gets a short trial on a small engine, and then a longer one on another. A short call ends there.
// A long one goes back to wait for the main engine, with its trial's answer in case it is aborted first.
// Each stage starts the call again, with its whole time. The engines share a named journal as processes can, by appending.

import type { Answer, Request, Solver } from "../engine/request.js";
import type { AnyRequest } from "./dispatch.js";
import { LocalEngine, type LocalOptions, type Open } from "./local-engine.js";
import { Pool, type PoolLimits } from "./pool.js";
import type { Settings } from "./settings.js";

/** A call on the main engine counts as long after this time. */
const LONG_SECONDS = 0.05;
/** The first trial is so short that no call waits long for it. */
const TRIAL_SECONDS = [0.01, 0.5];
/** These need the whole memory, so they leave the main engine's line only if they are aborted. */
const WITHOUT_TRIAL: AnyRequest["call"][] = ["buildTable", "checkLeaf"];

interface Stage {
  pool: Pool<LocalOptions>;
  maxSeconds: number;
}

/** What one stage made of a request. */
interface Attempt {
  answer: unknown;
  /** How long it had run when its trial ended or it was aborted. Infinite if nothing more is to be run. */
  stoppedAfter: number;
}

export class LocalSolver implements Solver {
  private readonly main: Stage;
  private readonly trials: Stage[];
  /** Sends the calls that have had no trial yet from the main engine's line to the trials. */
  private detour: AbortController | undefined;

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
    const { signal } = options;
    if (main.pool.isBusy) this.detour ??= new AbortController();
    const leaveOn = WITHOUT_TRIAL.includes(request.call) ? signal : this.detour?.signal;
    // A line of many short calls must not hold up a call that has a deadline.
    const timer = signal && main.pool.isBusy ? setTimeout(() => this.sendToTrials(), 1000 * LONG_SECONDS) : undefined;
    let best = await this.attempt(main, request, options, leaveOn).finally(() => timer && clearTimeout(timer));
    if (best) return best.answer;
    for (const stage of [...trials, main]) {
      if (stage !== main && !main.pool.isBusy) continue;
      // An aborted call stops waiting only once it has an answer.
      const attempt = await this.attempt(stage, request, options, best && signal);
      // The attempt that ran longest has the best answer.
      if (attempt && attempt.stoppedAfter >= (best?.stoppedAfter ?? 0)) best = attempt;
      if (best?.stoppedAfter === Number.POSITIVE_INFINITY || signal?.aborted) break;
    }
    return best?.answer;
  }

  /** Stops the calls that are running as their time would, rejects those that wait, and ends the threads. */
  async close(): Promise<void> {
    await Promise.all([this.main, ...this.trials].map(({ pool }) => pool.close()));
  }

  private sendToTrials(): void {
    this.detour?.abort();
    this.detour = undefined;
  }

  /** Runs a request on a stage. It gives nothing if `leaveOn` aborts while the request still waits. */
  private async attempt(
    stage: Stage,
    request: AnyRequest,
    options: PoolLimits & Settings,
    leaveOn?: AbortSignal,
  ): Promise<Attempt | undefined> {
    let stoppedAfter = Number.POSITIVE_INFINITY;
    const mustStop = (seconds: number): boolean => {
      if (stage === this.main && seconds > LONG_SECONDS) this.sendToTrials();
      if (seconds > stage.maxSeconds || options.signal?.aborted) stoppedAfter = Math.min(stoppedAfter, seconds);
      return stoppedAfter <= seconds;
    };
    try {
      const answer = await stage.pool.run(request, { ...options, signal: leaveOn, mustStop });
      const isComplete = "complete" in answer && answer.complete;
      return { answer, stoppedAfter: isComplete ? Number.POSITIVE_INFINITY : stoppedAfter };
    } catch (error) {
      if (leaveOn?.aborted && error === leaveOn.reason) return undefined;
      throw error;
    }
  }
}
