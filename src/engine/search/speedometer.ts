/** The period over which speed is measured: long enough to even out a pause, and short enough to be known before the first large table is built. */
const WINDOW_SECONDS = 0.04;

/** The best speed that the searches have kept up for a while. It rises as the code warms up and threads join in. */
export class Speedometer {
  private best = 0;
  private nodes = 0;
  private seconds = 0;

  /** Infinite until it is known, so that nothing is given up on a guess. */
  get nodesASecond(): number {
    return this.best || Number.POSITIVE_INFINITY;
  }

  record(nodes: number, seconds: number): void {
    this.nodes += nodes;
    this.seconds += seconds;
    if (this.seconds < WINDOW_SECONDS) return;
    this.best = Math.max(this.best, this.nodes / this.seconds);
    this.nodes = 0;
    this.seconds = 0;
  }
}
