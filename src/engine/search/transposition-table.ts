import type { Control } from "../control.js";
import { maxSeedsNumbered } from "../tablebase/endgame-table.js";
import type { Kernel } from "../wasm/kernel.js";
import { MIB } from "../wasm/resources.js";

const REHASH_CHUNK = 2 ** 14;
/** A larger table can store positions with more seeds. It grows to this size at once if the position needs that, as Dakon's do. */
const MAX_BYTES_FOR_NUMBERS = 8 * MIB;

/** The memory of one transposition table. The first touch of a page faults, so it starts small and grows with the work. */
export class TranspositionTable {
  readonly start: number;
  /** 0 until the first `fit`. */
  buckets = 0;
  /** It can store positions of up to this many seeds, each under a key that no other position has. */
  numberedSeeds = 0;

  private readonly maxBuckets: number;

  /** When a table doubles, exact entries are moved to their new buckets. A table of estimates loses half of its entries. */
  constructor(
    private readonly kernel: Kernel,
    maxBytes: number,
    readonly isExact: boolean,
  ) {
    const { BUCKET_BYTES, MIN_BUCKETS } = kernel;
    this.maxBuckets = Math.max(MIN_BUCKETS, Math.floor(maxBytes / BUCKET_BYTES));
    this.start = kernel.arena.allocate(this.maxBuckets * BUCKET_BYTES);
  }

  /** Forgets every entry. */
  empty(): void {
    this.buckets = 0;
  }

  /** Grows, if it can, to hold this many entries and positions of this many seeds. No search may be running. */
  async fit(entries: number, seeds: number, { deadline, pacer }: Control): Promise<void> {
    const { kernel } = this;
    const { arena, BUCKET_BYTES, BUCKET_ENTRIES, MIN_BUCKETS } = kernel;
    if (this.buckets === 0) {
      await arena.clear(this.start, MIN_BUCKETS * BUCKET_BYTES, pacer);
      this.resize(MIN_BUCKETS);
    }
    const isTooSmall = (): boolean =>
      this.buckets * BUCKET_ENTRIES < entries ||
      (this.isExact && seeds > this.numberedSeeds && this.buckets * BUCKET_BYTES < MAX_BYTES_FOR_NUMBERS);
    while (isTooSmall() && this.buckets < this.maxBuckets && !deadline.expired) {
      const count = 2 ** Math.floor(Math.log2(this.buckets));
      const end = Math.min(2 * count, this.maxBuckets);
      while (this.buckets < end && !deadline.expired) {
        const [first, size] = [this.buckets, Math.min(REHASH_CHUNK, end - this.buckets)];
        await arena.clear(this.start + first * BUCKET_BYTES, size * BUCKET_BYTES, pacer);
        if (this.isExact) kernel.rehashBuckets(this.start, count, first - count, first - count + size);
        this.resize(first + size);
      }
    }
  }

  private resize(buckets: number): void {
    const { NUMBER_BITS, MIN_BUCKETS } = this.kernel;
    this.buckets = buckets;
    this.numberedSeeds = maxSeedsNumbered(this.kernel, NUMBER_BITS + Math.floor(Math.log2(buckets / MIN_BUCKETS)));
  }
}
