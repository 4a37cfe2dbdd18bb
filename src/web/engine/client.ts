import { DEFAULT_SECONDS } from "../../engine/limits.js";
import type { AnyAnswer } from "../../library/dispatch.js";
import type { Finding, Hurry, Order, PageRequest, Report } from "./protocol.js";
import { betterOf } from "./standing.js";

/** The seconds of each run that a request gets until it is complete. All that is on screen has its short run before any long one. */
const RUNS: Record<PageRequest["call"], readonly (number | undefined)[]> = {
  analyze: [1.5, DEFAULT_SECONDS],
  findLines: [1.5, DEFAULT_SECONDS],
  review: [1.5, 4],
  // The computer sets its own pace.
  chooseMove: [undefined],
};
const LONGER = 4;
const MAX_SEARCHES = 2000;
/** A working solver reports about ten times a second, and gives up on a download by itself before this. */
const MAX_SILENT_SECONDS = 25;

/** A request, what is known of it, and the runs that it has had and has yet to have. */
interface Search extends Omit<Finding, "isFinal"> {
  request: PageRequest;
  runs: (number | undefined)[];
  runsDone: number;
}

function isOver({ answer, refusal, runs, runsDone }: Search): boolean {
  return (
    refusal !== undefined ||
    runsDone >= runs.length ||
    (answer !== undefined && "complete" in answer && answer.complete)
  );
}

/** The page's side of the worker. It remembers what was found, so coming back to a board costs nothing. */
export class EngineClient {
  /** Why the solver is not running. It stays until `tryAgain`. */
  failure: string | undefined;

  /** The oldest comes first. */
  private readonly searches = new Map<string, Search>();
  /** What the screen asks for, the most urgent first, and the one that the worker has. */
  private wanted: Search[] = [];
  private running: Search | undefined;
  private worker: Worker | undefined;
  private id = 0;
  private silentSeconds = 0;

  constructor(
    private readonly workerUrl: string,
    private readonly onChange: () => void,
  ) {
    // Ticks are counted, and not the time, as a device that sleeps stops the worker too.
    setInterval(
      () => this.running && ++this.silentSeconds > MAX_SILENT_SECONDS && this.fail("the solver has stopped answering"),
      1000,
    );
  }

  /** Draws the page, and then works on the requests that the drawing made through `find`. */
  whileDrawing(draw: () => void): void {
    this.wanted = [];
    draw();
    this.orderNext();
  }

  /** What is known of a request so far. The solver works on it for as long as it is on screen. */
  find<R extends PageRequest>(request: R): Finding<AnyAnswer<R>> {
    const key = JSON.stringify(request);
    const search = this.searches.get(key) ?? { request, runs: [...RUNS[request.call]], runsDone: 0 };
    this.searches.set(key, search);
    for (const oldest of this.searches.keys())
      if (this.searches.size > MAX_SEARCHES) this.searches.delete(oldest);
      else break;
    this.wanted.push(search);
    const { answer, refusal } = search;
    return { answer, refusal, isFinal: this.failure !== undefined || isOver(search) } as Finding<AnyAnswer<R>>;
  }

  /** The answer so far, without asking for more. */
  recall<R extends PageRequest>(request: R): AnyAnswer<R> | undefined {
    return this.searches.get(JSON.stringify(request))?.answer as AnyAnswer<R> | undefined;
  }

  thinkLonger(): void {
    for (const { runs } of new Set(this.wanted)) runs.push(LONGER * (runs.at(-1) ?? 0));
    this.onChange();
  }

  hurry(): void {
    this.worker?.postMessage("hurry" satisfies Hurry);
  }

  tryAgain(): void {
    this.failure = undefined;
    this.onChange();
  }

  private orderNext(): void {
    const open = this.failure === undefined ? this.wanted.filter((search) => !isOver(search)) : [];
    const [next] = open.sort((a, b) => a.runsDone - b.runsDone);
    if (next === this.running) return;
    if (!this.running) this.silentSeconds = 0;
    this.running = next;
    if (next) this.worker ??= this.startWorker();
    this.worker?.postMessage({
      id: ++this.id,
      request: next?.request,
      time: next?.runs[next.runsDone],
    } satisfies Order);
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerUrl, { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(data);
    worker.onerror = ({ message }) =>
      this.worker === worker && this.fail(message ?? "the solver could not be downloaded");
    return worker;
  }

  private hear({ id, failure, isFinal, answer, refusal }: Report): void {
    const { running } = this;
    this.silentSeconds = 0;
    if (id !== this.id || !running) return;
    Object.assign(running, { answer: betterOf(running.answer, answer), refusal });
    if (failure !== undefined) {
      this.fail(failure);
    } else if (isFinal) {
      running.runsDone++;
      this.running = undefined;
    }
    if (isFinal || answer) this.onChange();
  }

  /** A worker remembers a download that failed, so only a new one can try again. */
  private fail(failure: string): void {
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.failure = failure;
    this.onChange();
  }
}
