import { DEFAULT_SECONDS } from "../../engine/limits.js";
import type { AnyAnswer } from "../../library/dispatch.js";
import type { Finding, Hurry, Order, PageRequest, Report } from "./protocol.js";
import { betterOf } from "./standing.js";

const LONGER = 4;
const MAX_FINDINGS = 200;
const BACKGROUND_SECONDS = 2;
/** A worker that has sent no message this long after its start is taken to be stuck in its download. */
const START_MS = 15_000;

interface Asked {
  request: PageRequest;
  key: string;
  time: number;
}

function keyOf(request: PageRequest, isBackground: boolean): string {
  return JSON.stringify([request, isBackground]);
}

/** The page's side of the worker. It remembers what was found, so coming back to a board costs nothing. */
export class EngineClient {
  /** Why the solver is not running. It stays until `tryAgain`. */
  failure: string | undefined;

  /** The least recently changed comes first. */
  private readonly findings = new Map<string, Finding>();
  private worker: Worker | undefined;
  /** The requests on screen, the most urgent first, and the one that the worker has. */
  private readonly wanted: Asked[] = [];
  private asked: Asked | undefined;
  private id = 0;

  constructor(
    private readonly workerUrl: string,
    private readonly onChange: () => void,
  ) {}

  findingFor<R extends PageRequest>(request: R, isBackground = false): Finding<AnyAnswer<R>> {
    const finding = this.findings.get(keyOf(request, isBackground));
    return { ...finding, isFinal: this.failure !== undefined || finding?.isFinal === true } as Finding<AnyAnswer<R>>;
  }

  /** Works on this request until the function that it returns is called. One in the background gets a little time, once the others are done. */
  ask(request: PageRequest, isBackground = false): () => void {
    const asked = {
      request,
      key: keyOf(request, isBackground),
      time: isBackground ? BACKGROUND_SECONDS : DEFAULT_SECONDS,
    };
    this.wanted.splice(isBackground ? this.wanted.length : 0, 0, asked);
    this.orderNext();
    return () => {
      this.wanted.splice(this.wanted.indexOf(asked), 1);
      this.orderNext();
    };
  }

  thinkLonger(): void {
    const [asked] = this.wanted;
    if (!asked) return;
    asked.time *= LONGER;
    this.record(asked.key, { isFinal: false });
  }

  hurry(): void {
    this.worker?.postMessage("hurry" satisfies Hurry);
  }

  tryAgain(): void {
    this.failure = undefined;
    this.orderNext();
    this.onChange();
  }

  private orderNext(): void {
    const asked = this.wanted.find(({ key }) => this.failure === undefined && !this.findings.get(key)?.isFinal);
    if (asked === this.asked) return;
    this.asked = asked;
    if (asked) this.worker ??= this.startWorker();
    // The computer sets its own pace.
    const time = asked?.request.call === "chooseMove" ? undefined : asked?.time;
    this.worker?.postMessage({ id: ++this.id, request: asked?.request, time } satisfies Order);
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerUrl, { type: "module" });
    const giveUp = (message = "the solver could not be downloaded"): unknown =>
      this.worker === worker && this.fail(message);
    const timer = setTimeout(giveUp, START_MS);
    worker.onmessage = ({ data: { id, failure, ...finding } }: MessageEvent<Report>) => {
      clearTimeout(timer);
      if (id !== this.id || !this.asked) return;
      if (failure === undefined) this.record(this.asked.key, finding);
      else this.fail(failure);
    };
    worker.onerror = ({ message }) => giveUp(message);
    return worker;
  }

  private record(key: string, finding: Finding): void {
    const { findings } = this;
    const answer = betterOf(findings.get(key)?.answer, finding.answer);
    findings.delete(key);
    findings.set(key, { ...finding, answer });
    for (const oldest of findings.keys()) if (findings.size > MAX_FINDINGS) findings.delete(oldest);
    this.orderNext();
    this.onChange();
  }

  /** A worker remembers a download that failed, so only a new one can try again. */
  private fail(failure: string): void {
    this.worker?.terminate();
    this.worker = this.asked = undefined;
    this.failure = failure;
    this.onChange();
  }
}
