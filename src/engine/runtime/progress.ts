const REPORT_EVERY_MS = 100;

export interface Progress<Answer> {
  seconds: number;
  /** What is being done, in a few words. */
  stage: string;
  /** The answer as it would be given now. */
  soFar: Answer;
}

/** Tells a listener, about ten times a second, what is being done. */
export class ProgressReporter {
  /** Set by whoever is working. */
  stage: () => string = () => "searching";
  listener: ((stage: string) => void) | undefined;

  private lastReport = performance.now();

  reportIfDue(): void {
    if (performance.now() - this.lastReport < REPORT_EVERY_MS) return;
    this.lastReport = performance.now();
    this.listener?.(this.stage());
  }
}
