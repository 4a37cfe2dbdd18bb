import { checkTime, Deadline } from "./limits.js";
import { ProgressReporter } from "./progress.js";

const YIELD_EVERY_MS = 8;

/** Keeps the event loop turning while the calling thread searches. */
export class Pacer {
  /** Told before each turn. */
  progress: ProgressReporter | undefined;

  private lastYield = performance.now();

  constructor(private readonly yieldToEventLoop: () => Promise<void>) {}

  /** Await this between slices of work. */
  async yieldIfDue(): Promise<void> {
    if (performance.now() - this.lastYield < YIELD_EVERY_MS) return;
    this.progress?.reportIfDue();
    await this.yieldToEventLoop();
    this.lastYield = performance.now();
  }
}

/** A request's figures. Whatever does the work adds to them. */
export interface Counters {
  /** Positions expanded. */
  nodes: number;
  /** Threads that took part or, with a queue, workers. */
  workers: number;
  /** The parts that the work was done in. */
  jobs: number;
  /** Whether the answer used the opening book, and whether it went on from a journal. */
  fromBook: boolean;
  fromJournal: boolean;
}

/** What every long loop is handed, so that it stops in time, blocks nothing, and can be watched and counted. */
export interface Control {
  deadline: Deadline;
  pacer: Pacer;
  progress: ProgressReporter;
  counters: Counters;
}

export function startControl(seconds: number, pacer: Pacer, signal?: AbortSignal): Control {
  const counters = { nodes: 0, workers: 1, jobs: 0, fromBook: false, fromJournal: false };
  pacer.progress = new ProgressReporter();
  return { deadline: new Deadline(checkTime(seconds), signal), pacer, progress: pacer.progress, counters };
}

/** The control for a part of the work that has at most `seconds`. */
export function within(control: Control, seconds: number): Control {
  return { ...control, deadline: control.deadline.within(seconds) };
}
