import type { MemoryArena } from "../runtime/arena.js";
import type { Control } from "../runtime/control.js";
import type { Kernel } from "../runtime/kernel.js";
import type { Runtime } from "../runtime/runtime.js";

const SPLIT_CHUNK = 2 ** 14;

/** The memory of one transposition table. The first touch of a page faults, so it starts small and doubles. */
export class TranspositionTable {
  readonly start: number;
  /** 0 until the first `fit`. */
  buckets = 0;

  private readonly kernel: Kernel;
  private readonly arena: MemoryArena;
  private readonly mostBuckets: number;

  /** `splits` says whether entries can be moved to their new buckets. If not, a doubling loses half of them. */
  constructor(
    { kernel, arena }: Runtime,
    mostBytes: number,
    private readonly splits: boolean,
  ) {
    const { BUCKET_BYTES, LEAST_BUCKETS } = kernel;
    this.kernel = kernel;
    this.arena = arena;
    this.mostBuckets = Math.max(LEAST_BUCKETS, 2 ** Math.floor(Math.log2(mostBytes / BUCKET_BYTES)));
    this.start = arena.allocate(this.mostBuckets * BUCKET_BYTES);
  }

  /** Forgets every entry. */
  empty(): void {
    this.buckets = 0;
  }

  /** Grows to hold this many entries, if it can. No search may be running. */
  async fit(entries: number, { deadline, pacer }: Control): Promise<void> {
    const { kernel, arena } = this;
    if (this.buckets === 0) {
      await arena.clear(this.start, kernel.LEAST_BUCKETS * kernel.BUCKET_BYTES, pacer);
      this.buckets = kernel.LEAST_BUCKETS;
    }
    while (this.buckets * kernel.BUCKET_ENTRIES < entries && this.buckets < this.mostBuckets && !deadline.expired) {
      const count = this.buckets;
      await arena.clear(this.start + count * kernel.BUCKET_BYTES, count * kernel.BUCKET_BYTES, pacer);
      // An entry left behind when the time runs out is merely not found again.
      for (let first = 0; this.splits && first < count && !deadline.expired; first += SPLIT_CHUNK) {
        kernel.splitBuckets(this.start, count, first, Math.min(count, first + SPLIT_CHUNK));
        await pacer.yieldIfDue();
      }
      this.buckets = 2 * count;
    }
  }
}
