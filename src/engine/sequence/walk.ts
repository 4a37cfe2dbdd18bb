import type { Puzzle } from "../../game/game.js";
import { opponentOf, seedsInPits, storeOf } from "../../game/position.js";
import type { Clock } from "../clock.js";
import type { Machine } from "../machine.js";
import { MIB } from "../resources.js";

/** In the kernel's order. */
const MODES = ["count", "shortest", "max", "backward"] as const;
export type Mode = (typeof MODES)[number];

/** Longer than any line, and higher than any score. */
export const UNLIMITED = 511;

const TRAIL_SCORE = 4;
const TRAIL_LAP = 6;
const MOST_TABLE_BYTES = 32 * MIB;
const TOTALS = ["nodes", "laps", "endingWins", "cutByLimit", "cutByGoal"] as const;
const BEST_SCORE = TOTALS.length;
const BEST_LENGTH = BEST_SCORE + 1;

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

export interface Outcome extends Record<(typeof TOTALS)[number], number> {
  finished: boolean;
  /** The choice points met at each depth. */
  reached: number[];
}

/** Drives the kernel's walk over the tree of one turn. */
export class Walk {
  /** Nodes expanded by all passes so far. */
  nodes = 0;

  private readonly root: number;
  private readonly walkers: number[];
  private readonly table: number;
  private readonly mostSlots: number;
  private slots = 0;
  private serial = 0;
  private active: number[] = [];
  private forwardSplit: { depth: number; nodes: number } | undefined;

  constructor(
    readonly machine: Machine,
    readonly puzzle: Puzzle,
    readonly clock: Clock,
  ) {
    const { kernel } = machine;
    const { position, toMove } = puzzle;
    this.root = machine.allocate(kernel.NODE);
    this.walkers = Array.from({ length: machine.threads }, () => machine.allocate(kernel.WALKER_BYTES));
    const tableBytes = machine.tuning.transpositions ? Math.min(MOST_TABLE_BYTES, machine.bytesFree / 8) : 0;
    this.mostSlots = Math.floor(tableBytes / kernel.SLOT_BYTES);
    this.table = machine.allocate(tableBytes);
    machine.touch(this.root, this.table - this.root);

    machine.writeBoard(this.root, position, toMove);
    this.writeTrail(this.root, storeOf(position, toMove), kernel.STORE);
    kernel.setSeedsInPlay(seedsInPits(position));
    kernel.setStart(this.root, storeOf(position, toMove), storeOf(position, opponentOf(toMove)));
  }

  writeTrail(node: number, score: number, landing: number): void {
    const trail = new DataView(this.machine.bytes.buffer, node + this.machine.kernel.BOARD);
    trail.setUint16(TRAIL_SCORE, score, true);
    trail.setUint16(TRAIL_LAP, landing, true);
  }

  forgetBeam(): void {
    for (const walker of this.walkers) this.machine.kernel.forgetBeam(walker);
  }

  async run(pass: Pass, shouldStop?: () => boolean): Promise<Outcome> {
    const { kernel } = this.machine;
    const { start, count } = pass.from ?? { start: this.root, count: 1 };
    const end = start + count * kernel.NODE;
    await this.growTable(pass.table?.nodes ?? 0);
    const tableDepth = this.slots > 0 ? (pass.table?.depth ?? 0) : 0;
    kernel.setTranspositions(this.table, this.slots, tableDepth, ++this.serial);
    kernel.beginPass(MODES.indexOf(pass.mode), pass.limit, pass.goal, !!pass.endingWins, pass.quota ?? 0, pass.split);
    const isShared = pass.split > 0 || count >= this.machine.tuning.splitNodes;
    this.active = isShared ? this.walkers : this.walkers.slice(0, 1);
    for (const [index, walker] of this.active.entries())
      kernel.beginWalker(walker, index === 0, start, end, pass.floor);

    const finished = await this.machine.run("walk", this.active, this.clock, shouldStop);
    const reached = this.sumOver(kernel.REACHED, UNLIMITED + 1);
    reached[0] = count;
    const totals = this.totals();
    this.nodes += totals.nodes;
    return { ...totals, finished, reached };
  }

  /** Tries the pass on one thread, and gives up if the tree turns out not to be small. */
  runIfSmall(pass: Omit<Pass, "split">): Promise<Outcome> {
    return this.run({ ...pass, split: 0 }, () => this.totals().nodes > this.machine.tuning.smallTree);
  }

  /** The depth at which to share out the forward tree, or 0 if no level is large enough. */
  async split(): Promise<number> {
    for (let limit = 1; !this.forwardSplit && !this.clock.expired; limit++) {
      const survey = await this.run({ mode: "count", limit, goal: UNLIMITED, floor: UNLIMITED, split: 0 });
      const nodes = survey.reached[limit] ?? 0;
      if (nodes === 0 || nodes >= this.machine.tuning.splitNodes * Math.ceil(this.walkers.length / 2)) {
        this.forwardSplit = { depth: nodes === 0 ? 0 : limit, nodes };
      }
    }
    return this.forwardSplit?.depth ?? 0;
  }

  /** How much of the running forward pass has been handed out, in words. */
  get share(): string {
    const { kernel } = this.machine;
    if (!this.forwardSplit?.nodes) return "";
    const fraction = (kernel.ticketsTaken() * kernel.TICKET_NODES) / this.forwardSplit.nodes;
    return ` (${Math.min(99, Math.floor(100 * fraction))}%)`;
  }

  // What follows reads the latest pass, even while it runs.

  totals(): Record<(typeof TOTALS)[number], number> {
    const [nodes = 0, laps = 0, endingWins = 0, cutByLimit = 0, cutByGoal = 0] = this.sumOver(0, TOTALS.length);
    return { nodes, laps, endingWins, cutByLimit, cutByGoal };
  }

  /** The number of complete turns with each score. */
  scores(): number[] {
    const { bytes, kernel } = this.machine;
    const tallies = this.active.map((walker) => new BigUint64Array(bytes.buffer, walker + kernel.SCORES, UNLIMITED));
    return Array.from({ length: UNLIMITED }, (_, score) => tallies.reduce((all, one) => all + Number(one[score]), 0));
  }

  /** Each thread's best line. A helper may be in the middle of writing one, so read them only between runs. */
  lines(): Line[] {
    const { bytes, kernel } = this.machine;
    return this.active.flatMap((walker) => {
      const [score = 0, length = 0] = this.machine.doubles(walker, BEST_LENGTH + 1).subarray(BEST_SCORE);
      const pits = bytes.subarray(walker + kernel.BEST_LINE, walker + kernel.BEST_LINE + length);
      return length > 0 ? [{ score, moves: Array.from(pits, (pit) => pit + 1) }] : [];
    });
  }

  private sumOver(offset: number, count: number): number[] {
    const arrays = this.active.map((walker) => this.machine.doubles(walker + offset, count));
    return Array.from({ length: count }, (_, index) => arrays.reduce((all, one) => all + (one[index] ?? 0), 0));
  }

  /** Entries hold whole boards, so those that a larger table would place elsewhere are merely not found. */
  private async growTable(nodes: number): Promise<void> {
    const slots = Math.min(this.mostSlots, 2 ** Math.ceil(Math.log2(nodes + 1)));
    if (nodes === 0 || slots <= this.slots) return;
    const { SLOT_BYTES } = this.machine.kernel;
    await this.machine.clear(this.table + this.slots * SLOT_BYTES, (slots - this.slots) * SLOT_BYTES, this.clock);
    this.slots = slots;
  }
}
