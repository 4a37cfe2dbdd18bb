import { InputError, quoted } from "../game/errors.js";

export const DEFAULT_SECONDS = 30;
const PAUSE_EVERY_MS = 8;
const PROGRESS_EVERY_MS = 100;

export interface Progress<Answer> {
  seconds: number;
  /** What is being done, in a few words. */
  stage: string;
  /** The answer as it would be given now. */
  soFar: Answer;
}

/** How long one question may take, and who hears about it. */
export interface Limits<Answer> {
  /** Seconds, or `Infinity`. Default 30. */
  time?: number;
  /** Stops the search as the end of its time would: the call resolves with the best so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress<Answer>) => void;
}

export function checkTime(time: unknown): number {
  if (typeof time === "number" && time > 0) return time;
  throw new InputError("option", `time must be a number of seconds above 0, not ${quoted(time)}`);
}

/** Keeps one question's time, keeps the event loop turning, and reports progress. */
export class Clock {
  /** Set by whoever is working, for the progress reports. */
  stage: () => string = () => "searching";
  /** Called at each progress report. */
  onTick: (() => void) | undefined;

  private readonly started = performance.now();
  private readonly deadline: number;
  private readonly signal: AbortSignal | undefined;
  private lastPause = this.started;
  private lastTick = this.started;

  constructor(
    limits: Pick<Limits<unknown>, "time" | "signal">,
    private readonly pause: () => Promise<void>,
  ) {
    this.deadline = this.started + 1000 * checkTime(limits.time ?? DEFAULT_SECONDS);
    this.signal = limits.signal;
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  get secondsLeft(): number {
    return this.signal?.aborted ? 0 : Math.max(0, this.deadline - performance.now()) / 1000;
  }

  get expired(): boolean {
    return this.secondsLeft === 0;
  }

  /** A clock for a part of the work, which runs out after `seconds` or with this one. */
  part(seconds: number): Clock {
    const time = Math.max(Number.MIN_VALUE, Math.min(seconds, this.secondsLeft));
    const part = new Clock({ time, signal: this.signal }, this.pause);
    part.breathe = () => this.breathe();
    return part;
  }

  reportTo<Answer>({ onProgress }: Limits<Answer>, soFar: () => Answer): void {
    this.onTick = onProgress && (() => onProgress({ seconds: this.seconds, stage: this.stage(), soFar: soFar() }));
  }

  /** Await this between slices of work. It pauses only when a pause is due. */
  async breathe(): Promise<void> {
    const now = performance.now();
    if (now - this.lastPause < PAUSE_EVERY_MS) return;
    if (now - this.lastTick >= PROGRESS_EVERY_MS) {
      this.lastTick = now;
      this.onTick?.();
    }
    await this.pause();
    this.lastPause = performance.now();
  }
}
