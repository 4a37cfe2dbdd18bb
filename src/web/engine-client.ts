import type { Answers, Order, Report, Request } from "./protocol.js";

/** The page's side of the worker. The page says what it wants each time it draws, and is called back with news. */
export class EngineClient {
  private readonly worker = new Worker("worker.js");
  private wanted: string | undefined;
  private isStillWanted = false;
  private latest: Report = { id: 0, isFinal: true };

  constructor(onNews: () => void, onError: (message: string) => void) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (data.id !== this.latest.id) return;
      this.latest = data;
      if (data.error !== undefined) onError(data.error);
      onNews();
    });
    this.worker.addEventListener("error", () => onError("the solver could not be started"));
  }

  /** The latest report on this request, which is started unless it is the one under way. */
  want<Asked extends Request>(request: Asked): Report<Answers[Asked["kind"]]> {
    this.isStillWanted = true;
    this.order(request);
    return this.latest as Report<Answers[Asked["kind"]]>;
  }

  /** Runs `draw`, and stops the search if that no longer asks for it. */
  during(draw: () => void): void {
    this.isStillWanted = false;
    draw();
    if (!this.isStillWanted) this.order(undefined);
  }

  private order(request: Request | undefined): void {
    const key = JSON.stringify(request);
    if (key === this.wanted) return;
    this.wanted = key;
    this.latest = { id: this.latest.id + 1, isFinal: false };
    this.worker.postMessage({ id: this.latest.id, request } satisfies Order);
  }
}
