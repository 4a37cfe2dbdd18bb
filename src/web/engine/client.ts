import { DEFAULT_SECONDS } from "../../engine/limits.js";
import type { Answer } from "../../engine/request.js";
import type { Finding, Hurry, Order, PageRequest, Report } from "./protocol.js";
import { betterOf } from "./standing.js";

const LONGER = 4;
const MOST_FINDINGS = 200;

interface Asked {
  request: PageRequest;
  key: string;
  time: number;
}

/** The page's side of the worker. It remembers what was found, so coming back to a board costs nothing. */
export class EngineClient {
  /** Why the solver is not running. It stays until `tryAgain`. */
  failure: string | undefined;

  /** The least recently changed comes first. */
  private readonly findings = new Map<string, Finding>();
  private worker: Worker | undefined;
  private asked: Asked | undefined;
  private id = 0;

  constructor(
    private readonly workerUrl: string,
    private readonly onChange: () => void,
  ) {}

  findingFor<R extends PageRequest>(request: R): Finding<Answer<R>> {
    const finding = this.findings.get(JSON.stringify(request));
    return { ...finding, isFinal: this.failure !== undefined || finding?.isFinal === true } as Finding<Answer<R>>;
  }

  /** Works on this request until another is asked, or the function that it returns is called. */
  ask(request: PageRequest): () => void {
    const asked = { request, key: JSON.stringify(request), time: DEFAULT_SECONDS };
    this.order(asked);
    return () => this.asked === asked && this.order(undefined);
  }

  thinkLonger(): void {
    const { asked } = this;
    if (!asked) return;
    asked.time *= LONGER;
    this.record(asked.key, { isFinal: false });
    this.order(asked);
  }

  hurry(): void {
    this.worker?.postMessage("hurry" satisfies Hurry);
  }

  tryAgain(): void {
    this.failure = undefined;
    this.order(this.asked);
    this.onChange();
  }

  private order(asked: Asked | undefined): void {
    this.asked = asked;
    const order: Order = { id: ++this.id };
    if (asked && !this.findingFor(asked.request).isFinal) {
      this.worker ??= this.startWorker();
      // The computer sets its own pace.
      Object.assign(order, { request: asked.request }, asked.request.call !== "chooseMove" && { time: asked.time });
    }
    this.worker?.postMessage(order);
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerUrl, { type: "module" });
    worker.onmessage = ({ data: { id, failure, ...finding } }: MessageEvent<Report>) => {
      if (id !== this.id || !this.asked) return;
      if (failure === undefined) this.record(this.asked.key, finding);
      else this.fail(failure);
    };
    worker.onerror = ({ message }) => this.fail(message ?? "the solver could not be downloaded");
    return worker;
  }

  private record(key: string, finding: Finding): void {
    const { findings } = this;
    const answer = betterOf(findings.get(key)?.answer, finding.answer);
    findings.delete(key);
    findings.set(key, { ...finding, answer });
    for (const oldest of findings.keys()) if (findings.size > MOST_FINDINGS) findings.delete(oldest);
    this.onChange();
  }

  /** A worker remembers a download that failed, so only a new one can try again. */
  private fail(failure: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.failure = failure;
    this.onChange();
  }
}
