import { allows, sowingOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import { positionsUpTo } from "../forecast.js";
import type { LayerName, Storage } from "../storage.js";
import type { Kernel } from "../wasm/kernel.js";

/** A smaller layer is built faster than it is read. */
const MIN_STORED_BYTES = 2 ** 16;
const MAX_NUMBER_BITS = 63;
/** What it costs to read or to build one entry, in searched nodes. */
const COSTS = { stored: 1 / 150, oneLap: 1 / 50, relay: 1 / 18 };

/** The most seeds for which every position has a number of `bits` bits. */
export function maxSeedsNumbered({ pits, MAX_NUMBERED_SEEDS }: Kernel, bits: number): number {
  // The margin leaves room for the padding between blocks.
  const max = 0.99 * 2 ** Math.min(bits, MAX_NUMBER_BITS);
  let seeds = 0;
  while (seeds < MAX_NUMBERED_SEEDS && positionsUpTo(seeds + 1, pits) < max) seeds++;
  return seeds;
}

/** The exact value of every position with few seeds. It grows a layer at a time, into the rest of the memory. */
export class EndgameTable {
  /** Complete up to this many seeds in the pits. */
  seeds = -1;

  private readonly start: number;
  private readonly end: number;

  constructor(
    private readonly kernel: Kernel,
    private readonly store?: Storage["layers"],
  ) {
    const { arena } = kernel;
    kernel.numberPositions(maxSeedsNumbered(kernel, MAX_NUMBER_BITS));
    this.start = arena.allocate(arena.bytesFree);
    this.end = arena.bytes.length;
    kernel.setEndgameTable(this.start);
  }

  get bytes(): number {
    return this.kernel.layerStart(this.seeds + 1);
  }

  /** The cost of the table with one more layer. */
  get nextCost(): number {
    return this.costOf(this.seeds + 1);
  }

  /** What it still costs to grow to the largest table that costs at most `budget`. */
  costWithin(budget: number): number {
    let seeds = this.seeds;
    while (this.costOf(seeds + 1) <= budget) seeds++;
    return seeds > this.seeds ? this.costOf(seeds) * (1 - this.bytes / this.kernel.layerStart(seeds + 1)) : 0;
  }

  layer(seeds: number): Uint8Array {
    const { kernel } = this;
    return kernel.arena.bytes.subarray(
      this.start + kernel.layerStart(seeds),
      this.start + kernel.layerStart(seeds + 1),
    );
  }

  /** Grows as far as `seeds`, the memory and the time allow, and has the store keep these layers for good. */
  async growTo(seeds: number, control: Control): Promise<void> {
    const { deadline } = control;
    while (this.seeds < seeds && Number.isFinite(this.nextCost) && !deadline.expired) await this.grow(control, true);
  }

  /** Adds the next layer, which must fit, unless the time runs out first. */
  async grow(control: Control, isKept = false): Promise<void> {
    const { deadline } = control;
    const seeds = this.seeds + 1;
    const layer = this.layer(seeds);
    const store = layer.length >= MIN_STORED_BYTES ? this.store : undefined;
    const shouldStop = (): boolean => deadline.expired;
    if (!(await store?.load(this.nameOf(seeds), layer, shouldStop, isKept))) {
      if (deadline.expired || !(await this.build(seeds, control))) return;
      await store?.save(this.nameOf(seeds), layer, shouldStop, isKept);
    }
    this.seeds = seeds;
  }

  /** What a whole table of this many seeds costs, in searched nodes; infinite if it does not fit, or the rules allow no table. */
  private costOf(seeds: number): number {
    const maxSeeds = allows(this.kernel.rules, "endgameTable") ? this.kernel.MAX_TABLE_SEEDS : -1;
    if (seeds > maxSeeds || this.builderAddresses(seeds).length === 0) return Number.POSITIVE_INFINITY;
    const isStored = this.layer(seeds).length >= MIN_STORED_BYTES && this.store?.has(this.nameOf(seeds));
    return (
      this.kernel.layerStart(seeds + 1) *
      COSTS[isStored ? "stored" : sowingOf(this.kernel.rules).relays ? "relay" : "oneLap"]
    );
  }

  private build(seeds: number, control: Control): Promise<boolean> {
    const { kernel } = this;
    const { progress } = control;
    const pairs = Math.floor(seeds / 2) + 1;
    const builders = this.builderAddresses(seeds);
    progress.stage = () =>
      `building the ${seeds}-seed endgame table (part ${Math.min(pairs, kernel.pairsTaken())} of ${pairs})`;
    kernel.beginLayer(seeds);
    for (const builder of builders) kernel.beginBuilder(builder);
    return kernel.threads.run(kernel, "build", builders, control);
  }

  /** Scratch space for as many building threads as fit. It lies just past the new layer, in pages that the next layer will need anyway. */
  private builderAddresses(seeds: number): number[] {
    const { kernel } = this;
    const first = this.start + 64 * Math.ceil(kernel.layerStart(seeds + 1) / 64);
    if (first >= this.end) return [];
    const size = kernel.builderBytes(seeds);
    const count = Math.min(kernel.threads.size, Math.floor((this.end - first) / size));
    return Array.from({ length: count }, (_, index) => first + index * size);
  }

  private nameOf(seeds: number): LayerName {
    return { rules: this.kernel.rules, pits: this.kernel.pits, seeds };
  }
}
