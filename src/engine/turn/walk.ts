import type { GameState } from "../../game/game.js";
import { opponentOf, seedsInPits, storeOf } from "../../game/position.js";
import type { Control } from "../control.js";
import type { HeadStart } from "../schedule/job.js";
import { type Line, UNLIMITED } from "../store/line.js";
import type { Part, TreeLevel } from "../store/turn-records.js";
import type { Kernel } from "../wasm/kernel.js";
import { MIB } from "../wasm/resources.js";

const MODES = {
  count: "COUNT",
  shortest: "SHORTEST",
  max: "MAX",
  backward: "BACKWARD",
  survey: "SURVEY",
  ties: "TIES",
} as const;
type Mode = keyof typeof MODES;

/** A part stops taking new subtrees this long before the deadline, so that those already begun can be finished and recorded. */
const CLOSING_SECONDS = 0.05;
/** The tree level that is cut into parts is twice as large for each of these seeds in play, up to a limit. */
const SEEDS_A_DOUBLING = 6;
const MAX_PART_LEVEL = 2 ** 18;
/** Threads take subtrees in batches, called tickets. Each thread gets at least this many, so that none waits long at the end. */
const MIN_TICKETS = 64;
const LAST_SERIAL = 0xffff;
/** A larger transposition table prunes few more nodes, and every lookup in it misses the processor's cache. */
const MAX_TABLE_BYTES = MIB;

/** src/kernel/turn/state.ts explains each. */
type Totals = Record<"nodes" | "endingWins" | "cutByLimit" | "cutByGoal", number>;

export interface Roots {
  start: number;
  count: number;
}

/** The settings of one pass. src/kernel/turn/state.ts explains each. */
export interface Pass extends HeadStart {
  mode: Mode;
  limit: number;
  goal: number;
  floor: number;
  ticketDepth?: number;
  endingWins?: boolean;
  quota?: number;
  /** The part of the tree to walk, whose depth must be `ticketDepth`. It is cut short after about `budget` nodes. */
  part?: Part;
  budget?: number;
  /** Where a backward pass starts. */
  from?: Roots;
  /** How deep a forward pass uses the transposition table, and about how many nodes it will meet down to there. */
  table?: { nodes: number; depth: number };
}

export interface PassResult extends Totals {
  finished: boolean;
  /** The choice points met at each depth, if there was a limit. */
  reached: number[];
  /** The part that was walked, if one was given. */
  part?: Part;
}

/** Drives the kernel's walk over the tree of one turn. */
export class Walk {
  private readonly root: number;
  private readonly walkers: number[];
  private readonly table: number;
  private readonly maxSlots: number;
  private partLevelSize = 0;
  private slots = 0;
  private serial = 0;
  /** The serial number of the first pass from the current root. Table entries with lower numbers are stale. */
  private firstSerial = 0;
  private active: number[] = [];
  /** The number of choice points at each depth, as far as they have been counted. */
  sizes = [1];

  constructor(readonly kernel: Kernel) {
    const { arena, threads, tuning } = kernel;
    this.root = arena.allocate(kernel.WALK_NODE);
    this.walkers = Array.from({ length: threads.size }, () => arena.allocate(kernel.WALKER_BYTES));
    const tableBytes = tuning.transpositions ? Math.min(MAX_TABLE_BYTES, arena.bytesFree / 8) : 0;
    this.maxSlots = Math.floor(tableBytes / kernel.SLOT_BYTES);
    this.table = arena.allocate(tableBytes);
  }

  /** Makes a turn's start the root of the passes that follow. */
  beginAt({ position, toMove }: GameState): void {
    const { kernel } = this;
    const { tuning } = kernel;
    const bySeeds = Math.min(MAX_PART_LEVEL, 2 ** (seedsInPits(position) / SEEDS_A_DOUBLING));
    this.partLevelSize = tuning.partLevel ?? Math.max(tuning.ticketLevelNodes, bySeeds);
    this.sizes = [1];
    this.firstSerial = this.serial + 1;
    kernel.writeBoard(this.root, position, toMove);
    kernel.setTrail(this.root, storeOf(position, toMove), kernel.STORE);
    kernel.setSeedsInPlay(seedsInPits(position));
    kernel.setStart(this.root, storeOf(position, opponentOf(toMove)));
  }

  forgetBeam(): void {
    for (const walker of this.walkers) this.kernel.forgetBeam(walker);
  }

  async run(pass: Pass, control: Control, shouldStop?: () => boolean): Promise<PassResult> {
    const { kernel } = this;
    const { start, count } = pass.from ?? { start: this.root, count: 1 };
    const end = start + count * kernel.WALK_NODE;
    const { part, budget = 0 } = pass;
    const { ticketDepth = 0 } = pass;
    const { deadline } = control;
    await this.readyTable(pass, control);
    kernel.beginPass(kernel[MODES[pass.mode]], pass.limit, pass.goal, !!pass.endingWins, pass.quota ?? 0, ticketDepth);
    if (part) kernel.setTicketRange(part.from, part.to);
    const ticketLevelSize = pass.from ? kernel.tuning.ticketLevelNodes : (this.sizes[ticketDepth] ?? 0);
    kernel.setMaxTicketNodes(Math.floor(ticketLevelSize / MIN_TICKETS / this.walkers.length));
    kernel.setLeastMoves(pass.leastMoves ?? 0);
    if (pass.rival) this.offerRival(pass.rival);
    const hasTop = (part?.from ?? 0) === 0;
    const isShared = ticketDepth > 0 || count >= this.kernel.tuning.ticketLevelNodes;
    this.active = isShared ? this.walkers : this.walkers.slice(0, 1);
    for (const [index, walker] of this.active.entries()) {
      kernel.beginWalker(walker, hasTop && index === 0, start, end, pass.floor);
    }

    let closedAt: number | undefined;
    const finished = await kernel.threads.run(kernel, "walk", this.active, control, () => {
      const isOpen = part && closedAt === undefined && kernel.ticketsTaken() > part.from;
      if (isOpen && (this.totals().nodes > budget || deadline.secondsLeft < CLOSING_SECONDS))
        closedAt = kernel.closeTickets();
      return shouldStop?.() === true;
    });
    control.counters.nodes += this.total(kernel.WALKER_NODES);
    const reached: number[] = [];
    for (let depth = 0; depth <= (pass.limit < UNLIMITED || pass.from ? pass.limit : 0); depth++) {
      reached.push(this.total(kernel.REACHED + Float64Array.BYTES_PER_ELEMENT * depth));
    }
    reached[0] = hasTop ? count : 0;
    return Object.assign(this.totals(), { finished, reached, part: part && { ...part, to: closedAt ?? part.to } });
  }

  /** Tries the pass on one thread, and gives up if the tree turns out not to be small. */
  runIfSmall(pass: Omit<Pass, "ticketDepth">, control: Control): Promise<PassResult> {
    return this.run(pass, control, () => this.total(this.kernel.WALKER_NODES) > this.kernel.tuning.smallTree);
  }

  /** The first level that has `minSize` choice points, or else the one at `maxDepth`. Its size is 0 if the tree ends first. */
  async level(minSize: number, maxDepth: number, control: Control): Promise<TreeLevel> {
    for (let depth = 1; ; depth++) {
      if (depth === this.sizes.length) {
        const survey = await this.run(
          { mode: "count", limit: depth, goal: UNLIMITED, floor: UNLIMITED, ticketDepth: 0 },
          control,
        );
        if (!survey.finished) return { depth: 0, size: 0 };
        this.sizes.push(survey.reached[depth] ?? 0);
      }
      const size = this.sizes[depth] ?? 0;
      if (size === 0 || size >= minSize || depth >= maxDepth) return { depth, size };
    }
  }

  /** The depth at which threads share out the forward tree, or 0 if no level is large enough. */
  async ticketDepth(control: Control): Promise<number> {
    const { depth, size } = await this.level(
      this.kernel.tuning.ticketLevelNodes * Math.ceil(this.walkers.length / 2),
      UNLIMITED,
      control,
    );
    return size > 0 ? depth : 0;
  }

  /**
   * The level by which long work is cut into parts, if the tree has one down to `maxDepth`. A part is never less than
   * one of its nodes, so it is larger where there are more seeds; but every part has to walk down to it.
   */
  async partLevel(maxDepth: number, control: Control): Promise<TreeLevel | undefined> {
    const level = await this.level(this.partLevelSize, maxDepth, control);
    return level.size >= Math.min(this.partLevelSize, this.kernel.tuning.ticketLevelNodes) && maxDepth > 0
      ? level
      : undefined;
  }

  // The methods below read the results of the latest pass, even while it runs.

  totals(): Totals {
    const { kernel } = this;
    return {
      nodes: this.total(kernel.WALKER_NODES),
      endingWins: this.total(kernel.ENDING_WINS),
      cutByLimit: this.total(kernel.CUT_BY_LIMIT),
      cutByGoal: this.total(kernel.CUT_BY_GOAL),
    };
  }

  /** The number of complete turns with each score. */
  scores(): number[] {
    const { kernel } = this;
    const { bytes } = this.kernel.arena;
    const tallies = this.active.map((walker) => new BigUint64Array(bytes.buffer, walker + kernel.SCORES, UNLIMITED));
    return Array.from({ length: UNLIMITED }, (_, score) => tallies.reduce((all, one) => all + Number(one[score]), 0));
  }

  /** Each thread's best line. A helper may be in the middle of writing one, so read them only between runs. */
  lines(): Line[] {
    const { kernel } = this;
    const finders = this.active.filter((walker) => kernel.bestLength(walker) > 0);
    return finders.map((walker) => ({
      score: kernel.bestScore(walker),
      moves: this.pitsAt(walker + kernel.BEST_LINE, kernel.bestLength(walker)),
    }));
  }

  get maxTies(): number {
    return this.kernel.MAX_TIES;
  }

  /** Each thread's ties, which have this length. Between them they hold the first `maxTies`, and more if there are more. */
  ties(length: number): number[][] {
    const { kernel } = this;
    return this.active.flatMap((walker) =>
      Array.from({ length: kernel.tiesFound(walker) }, (_, tie) =>
        this.pitsAt(walker + kernel.TIED_LINES + tie * length, length),
      ),
    );
  }

  /** Gives the kernel the line to beat. The first walker's line is used as a buffer, as the walker is reset afterwards. */
  private offerRival(moves: readonly number[]): void {
    const { kernel } = this;
    const line = (this.walkers[0] ?? 0) + kernel.BEST_LINE;
    for (const [index, pit] of moves.entries()) kernel.arena.bytes[line + index] = pit - 1;
    kernel.offerRival(line, moves.length);
  }

  private pitsAt(line: number, length: number): number[] {
    const pits: number[] = [];
    for (let move = 0; move < length; move++) pits.push((this.kernel.arena.bytes[line + move] ?? 0) + 1);
    return pits;
  }

  private total(offset: number): number {
    let total = 0;
    for (const walker of this.active) total += this.kernel.arena.double(walker + offset);
    return total;
  }

  /** Sizes the transposition table for a pass. Entries hold whole boards, so growing it can lose an entry but never gives a wrong one. */
  private async readyTable({ table = { nodes: 0, depth: 0 }, part }: Pass, { pacer }: Control): Promise<void> {
    const { kernel } = this;
    if (this.serial === LAST_SERIAL) [this.serial, this.firstSerial, this.slots] = [0, 0, 0];
    const slots = table.nodes === 0 ? 0 : Math.min(this.maxSlots, 2 ** Math.ceil(Math.log2(table.nodes + 1)));
    if (slots > this.slots) {
      await this.kernel.arena.clear(
        this.table + this.slots * kernel.SLOT_BYTES,
        (slots - this.slots) * kernel.SLOT_BYTES,
        pacer,
      );
      this.slots = slots;
    }
    this.serial++;
    // A part's record must hold by itself, so a part ignores the entries that other passes stored.
    kernel.setTranspositions(
      this.table,
      this.slots,
      this.slots > 0 ? table.depth : 0,
      this.serial,
      part ? this.serial : this.firstSerial,
    );
  }
}
