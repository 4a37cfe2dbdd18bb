const YIELD_EVERY_MS = 8;

/** Keeps the event loop turning while the calling thread searches. */
export class Pacer {
  private lastYield = performance.now();

  constructor(
    private readonly yieldToEventLoop: () => Promise<void>,
    private readonly beforeYield: () => void,
  ) {}

  /** Await this between slices of work. */
  async yieldIfDue(): Promise<void> {
    if (performance.now() - this.lastYield < YIELD_EVERY_MS) return;
    this.beforeYield();
    await this.yieldToEventLoop();
    this.lastYield = performance.now();
  }
}
