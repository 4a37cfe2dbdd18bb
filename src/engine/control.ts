import type { Host } from "./host.js";
import { checkTime, DEFAULT_SECONDS, Deadline } from "./limits.js";
import { type Progress, ProgressReporter } from "./progress.js";
import { Pacer } from "./wasm/pacer.js";

/** How long one call may take, and who hears about it. */
export interface Limits<Answer> {
  /** Seconds, or `Infinity`. Default 30. */
  time?: number;
  /** Stops the search as the end of its time would: the call resolves with the best so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress<Answer>) => void;
}

/** What every long loop is handed, so that it stops in time, blocks nothing and can be watched. */
export interface Control {
  deadline: Deadline;
  pacer: Pacer;
  progress: ProgressReporter;
}

export function startControl({ time, signal }: Omit<Limits<unknown>, "onProgress">, host: Host): Control {
  const progress = new ProgressReporter();
  const deadline = new Deadline(checkTime(time ?? DEFAULT_SECONDS), signal);
  return { deadline, progress, pacer: new Pacer(host.yieldToEventLoop, () => progress.reportIfDue()) };
}

/** The control for a part of the work that has at most `seconds`. */
export function within(control: Control, seconds: number): Control {
  return { ...control, deadline: control.deadline.within(seconds) };
}
