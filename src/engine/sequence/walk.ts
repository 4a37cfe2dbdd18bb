import type { Puzzle } from "../../game/game.js";
import { MAX_SEEDS, opponentOf, seedsInPits, storeOf } from "../../game/position.js";
import type { MemoryArena } from "../runtime/arena.js";
import type { Control } from "../runtime/control.js";
import type { Kernel } from "../runtime/kernel.js";
import { MIB } from "../runtime/resources.js";
import type { Runtime } from "../runtime/runtime.js";
import type { ThreadPool } from "../runtime/thread-pool.js";
import type { Tuning } from "../runtime/tuning.js";

const MODES = { count: "COUNT", shortest: "SHORTEST", max: "MAX", backward: "BACKWARD" } as const;
export type Mode = keyof typeof MODES;

/** Longer than any line, and higher than any score: each move that earns another banks a seed. */
export const UNLIMITED = MAX_SEEDS + 1;

const MOST_TABLE_BYTES = 32 * MIB;

/** src/kernel/sequence/state.ts explains each. */
export type Totals = Record<"nodes" | "laps" | "endingWins" | "cutByLimit" | "cutByGoal", number>;

export interface Line {
  moves: number[];
  score: number;
}

export interface Roots {
  start: number;
  count: number;
}

/** The settings of one pass. src/kernel/sequence/state.ts explains each. */
export interface Pass {
  mode: Mode;
  limit: number;
  goal: number;
  floor: number;
  split: number;
  endingWins?: boolean;
  quota?: number;
  /** Where a backward pass starts. */
  from?: Roots;
  /** How deep a forward pass uses the transposition table, and about how many nodes it will meet down to there. */
  table?: { nodes: number; depth: number };
}

export interface PassResult extends Totals {
  finished: boolean;
  /** The choice points met at each depth. */
  reached: number[];
}

/** Drives the kernel's walk over the tree of one turn. */
export class Walk {
  /** Nodes expanded by all passes so far. */
  nodes = 0;

  private readonly kernel: Kernel;
  private readonly arena: MemoryArena;
  private readonly threads: ThreadPool;
  private readonly tuning: Tuning;
  private readonly root: number;
  private readonly walkers: number[];
  private readonly table: number;
  private readonly mostSlots: number;
  private slots = 0;
  private serial = 0;
  private active: number[] = [];
  private forwardSplit: { depth: number; nodes: number } | undefined;

  constructor({ kernel, arena, threads, tuning }: Runtime, { position, toMove }: Puzzle) {
    this.kernel = kernel;
    this.arena = arena;
    this.threads = threads;
    this.tuning = tuning;
    this.root = arena.allocate(kernel.WALK_NODE);
    this.walkers = Array.from({ length: threads.size }, () => arena.allocate(kernel.WALKER_BYTES));
    const tableBytes = tuning.transpositions ? Math.min(MOST_TABLE_BYTES, arena.bytesFree / 8) : 0;
    this.mostSlots = Math.floor(tableBytes / kernel.SLOT_BYTES);
    this.table = arena.allocate(tableBytes);
    arena.touch(this.root, this.table - this.root);

    kernel.writeBoard(this.root, position, toMove);
    kernel.setTrail(this.root, storeOf(position, toMove), kernel.STORE);
    kernel.setSeedsInPlay(seedsInPits(position));
    kernel.setStart(this.root, storeOf(position, toMove), storeOf(position, opponentOf(toMove)));
  }

  forgetBeam(): void {
    for (const walker of this.walkers) this.kernel.forgetBeam(walker);
  }

  async run(pass: Pass, control: Control, shouldStop?: () => boolean): Promise<PassResult> {
    const { kernel } = this;
    const { start, count } = pass.from ?? { start: this.root, count: 1 };
    const end = start + count * kernel.WALK_NODE;
    await this.growTable(pass.table?.nodes ?? 0, control);
    const tableDepth = this.slots > 0 ? (pass.table?.depth ?? 0) : 0;
    kernel.setTranspositions(this.table, this.slots, tableDepth, ++this.serial);
    kernel.beginPass(kernel[MODES[pass.mode]], pass.limit, pass.goal, !!pass.endingWins, pass.quota ?? 0, pass.split);
    const isShared = pass.split > 0 || count >= this.tuning.splitNodes;
    this.active = isShared ? this.walkers : this.walkers.slice(0, 1);
    for (const [index, walker] of this.active.entries())
      kernel.beginWalker(walker, index === 0, start, end, pass.floor);

    const finished = await this.threads.run(kernel, "walk", this.active, control, shouldStop);
    const reached = this.sumOver(kernel.REACHED, UNLIMITED + 1);
    reached[0] = count;
    const totals = this.totals();
    this.nodes += totals.nodes;
    return { ...totals, finished, reached };
  }

  /** Tries the pass on one thread, and gives up if the tree turns out not to be small. */
  runIfSmall(pass: Omit<Pass, "split">, control: Control): Promise<PassResult> {
    return this.run({ ...pass, split: 0 }, control, () => this.totals().nodes > this.tuning.smallTree);
  }

  /** The depth at which to share out the forward tree, or 0 if no level is large enough. */
  async split(control: Control): Promise<number> {
    const { deadline } = control;
    for (let limit = 1; !this.forwardSplit && !deadline.expired; limit++) {
      const survey = await this.run({ mode: "count", limit, goal: UNLIMITED, floor: UNLIMITED, split: 0 }, control);
      const nodes = survey.reached[limit] ?? 0;
      if (nodes === 0 || nodes >= this.tuning.splitNodes * Math.ceil(this.walkers.length / 2)) {
        this.forwardSplit = { depth: nodes === 0 ? 0 : limit, nodes };
      }
    }
    return this.forwardSplit?.depth ?? 0;
  }

  /** How much of the running forward pass has been handed out, in words. */
  get share(): string {
    const { kernel } = this;
    if (!this.forwardSplit?.nodes) return "";
    const fraction = (kernel.ticketsTaken() * kernel.TICKET_NODES) / this.forwardSplit.nodes;
    return ` (${Math.min(99, Math.floor(100 * fraction))}%)`;
  }

  // What follows reads the latest pass, even while it runs.

  totals(): Totals {
    const { kernel } = this;
    const total = (offset: number): number => this.sumOver(offset, 1)[0] ?? 0;
    return {
      nodes: total(kernel.WALKER_NODES),
      laps: total(kernel.WALKER_LAPS),
      endingWins: total(kernel.ENDING_WINS),
      cutByLimit: total(kernel.CUT_BY_LIMIT),
      cutByGoal: total(kernel.CUT_BY_GOAL),
    };
  }

  /** The number of complete turns with each score. */
  scores(): number[] {
    const { kernel } = this;
    const { bytes } = this.arena;
    const tallies = this.active.map((walker) => new BigUint64Array(bytes.buffer, walker + kernel.SCORES, UNLIMITED));
    return Array.from({ length: UNLIMITED }, (_, score) => tallies.reduce((all, one) => all + Number(one[score]), 0));
  }

  /** Each thread's best line. A helper may be in the middle of writing one, so read them only between runs. */
  lines(): Line[] {
    const { kernel } = this;
    const { bytes } = this.arena;
    return this.active.flatMap((walker) => {
      const [score, length] = [kernel.bestScore(walker), kernel.bestLength(walker)];
      const pits = bytes.subarray(walker + kernel.BEST_LINE, walker + kernel.BEST_LINE + length);
      return length > 0 ? [{ score, moves: Array.from(pits, (pit) => pit + 1) }] : [];
    });
  }

  private sumOver(offset: number, count: number): number[] {
    const arrays = this.active.map((walker) => this.arena.doubles(walker + offset, count));
    return Array.from({ length: count }, (_, index) => arrays.reduce((all, one) => all + (one[index] ?? 0), 0));
  }

  /** Entries hold whole boards, so those that a larger table would place elsewhere are merely not found. */
  private async growTable(nodes: number, { pacer }: Control): Promise<void> {
    const slots = Math.min(this.mostSlots, 2 ** Math.ceil(Math.log2(nodes + 1)));
    if (nodes === 0 || slots <= this.slots) return;
    const { SLOT_BYTES } = this.kernel;
    await this.arena.clear(this.table + this.slots * SLOT_BYTES, (slots - this.slots) * SLOT_BYTES, pacer);
    this.slots = slots;
  }
}
