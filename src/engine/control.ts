import { checkTime, Deadline } from "./limits.js";
import { ProgressReporter } from "./progress.js";

const YIELD_EVERY_MS = 8;

/** Keeps the event loop turning while the calling thread searches. */
export class Pacer {
  /** Reports progress, if that is due, before each yield. */
  progress: ProgressReporter | undefined;

  private lastYield = performance.now();

  constructor(
    private readonly yieldToEventLoop: () => Promise<void>,
    private readonly everyMs = YIELD_EVERY_MS,
  ) {}

  /** Await this between slices of work. */
  async yieldIfDue(): Promise<void> {
    if (performance.now() - this.lastYield < this.everyMs) return;
    this.progress?.reportIfDue();
    await this.yieldToEventLoop();
    this.lastYield = performance.now();
  }
}

/** The statistics of one request. Every part of the engine adds to them. */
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

export function noWork(): Counters {
  return { nodes: 0, workers: 1, jobs: 0, fromBook: false, fromJournal: false };
}

export interface SavedWork {
  /** The nodes that this request added to the journal's file. */
  savedNodes: number;
  /** The nodes of all the file's records, and their time. The time is absent if they were written without it. */
  journalNodes: number;
  journalSeconds?: number;
}

/** Passed to every long loop: when to stop, when to let the event loop run, and where to report progress and nodes. */
export interface Control {
  deadline: Deadline;
  pacer: Pacer;
  progress: ProgressReporter;
  counters: Counters;
}

export function startControl(seconds: number, pacer: Pacer, signal?: Pick<AbortSignal, "aborted">): Control {
  pacer.progress = new ProgressReporter();
  return { deadline: new Deadline(checkTime(seconds), signal), pacer, progress: pacer.progress, counters: noWork() };
}

/** The control for a part of the work that has at most `seconds`. */
export function within(control: Control, seconds: number): Control {
  return { ...control, deadline: control.deadline.within(seconds) };
}
