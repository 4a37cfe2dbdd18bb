import { InputError, quoted } from "../game/errors.js";
import type { Progress } from "./progress.js";

export const DEFAULT_SECONDS = 30;

/** Thrown when the time runs out before a request has any answer at all. */
export class TimeRanOut extends Error {}

/** How long one request may take, and who hears about it. */
export interface Limits<Answer> {
  /** Seconds, or `Infinity`. Default 30. */
  time?: number;
  /** Stops the search as the end of its time would: the call resolves with the best so far. */
  signal?: Pick<AbortSignal, "aborted">;
  onProgress?: (progress: Progress<Answer>) => void;
}

export function checkTime(time: unknown): number {
  if (typeof time === "number" && time > 0) return time;
  throw new InputError("option", `time must be a number of seconds above 0, not ${quoted(time)}`);
}

/** When work has to stop: after so many seconds from now, or when the signal aborts. */
export class Deadline {
  private readonly started = performance.now();

  constructor(
    private readonly seconds: number,
    private readonly signal?: Pick<AbortSignal, "aborted">,
  ) {}

  get secondsSpent(): number {
    return (performance.now() - this.started) / 1000;
  }

  get secondsLeft(): number {
    return this.signal?.aborted ? 0 : Math.max(0, this.seconds - this.secondsSpent);
  }

  get expired(): boolean {
    return this.secondsLeft === 0;
  }

  /** A deadline `seconds` from now, or this one if it comes first. */
  within(seconds: number): Deadline {
    return new Deadline(Math.min(seconds, this.secondsLeft), this.signal);
  }

  /** This deadline, which also expires once `isOver` says so. */
  until(isOver: () => boolean): Deadline {
    return new Deadline(this.secondsLeft, new PolledSignal(() => this.signal?.aborted || isOver()));
  }
}

/** An abort signal that asks a function each time that it is read. An object literal with a getter is slower to make. */
export class PolledSignal {
  constructor(private readonly isAborted: () => boolean | undefined) {}

  get aborted(): boolean {
    return this.isAborted() === true;
  }
}
