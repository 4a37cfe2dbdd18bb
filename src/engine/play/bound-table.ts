import type { Clock } from "../clock.js";
import type { Machine } from "../machine.js";

const ENTRIES_A_BUCKET = 4;
const SPLIT_CHUNK = 2 ** 16;

/** The memory of one transposition table. It starts small and doubles with the work done, as fresh pages are dear. */
export class BoundTable {
  readonly start: number;
  /** 0 until the first `fit`. */
  buckets = 0;

  private readonly mostBuckets: number;

  /** `splits` says whether entries can be moved to their new buckets. If not, a doubling loses half of them. */
  constructor(
    private readonly machine: Machine,
    mostBytes: number,
    private readonly splits: boolean,
  ) {
    const { BUCKET_BYTES, LEAST_BUCKETS } = machine.kernel;
    this.mostBuckets = Math.max(LEAST_BUCKETS, 2 ** Math.floor(Math.log2(mostBytes / BUCKET_BYTES)));
    this.start = machine.allocate(this.mostBuckets * BUCKET_BYTES);
  }

  /** Forgets every entry. */
  empty(): void {
    this.buckets = 0;
  }

  /** Grows to hold this many entries, if it can. No search may be running. */
  async fit(entries: number, clock: Clock): Promise<void> {
    const { kernel } = this.machine;
    if (this.buckets === 0) {
      await this.machine.clear(this.start, kernel.LEAST_BUCKETS * kernel.BUCKET_BYTES, clock);
      this.buckets = kernel.LEAST_BUCKETS;
    }
    while (this.buckets * ENTRIES_A_BUCKET < entries && this.buckets < this.mostBuckets && !clock.expired) {
      const count = this.buckets;
      await this.machine.clear(this.start + count * kernel.BUCKET_BYTES, count * kernel.BUCKET_BYTES, clock);
      // An entry left behind when the time runs out is merely not found again.
      for (let first = 0; this.splits && first < count && !clock.expired; first += SPLIT_CHUNK) {
        kernel.splitBuckets(this.start, count, first, Math.min(count, first + SPLIT_CHUNK));
        await clock.breathe();
      }
      this.buckets = 2 * count;
    }
  }
}
