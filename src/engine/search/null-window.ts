import { type Player, type Position, seedsInPits } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import type { Probe } from "../store/bounds.js";
import { maxSeedsNumbered } from "../tablebase/endgame-table.js";
import type { GameKernel, Kernel } from "../wasm/kernel.js";
import type { Speedometer } from "./speedometer.js";
import type { TranspositionTable } from "./transposition-table.js";

/** Most nodes of a proof are stored in each thread's small table, and only this share needs room in the shared one. */
const SHARED_ENTRIES_A_NODE = 1 / 4;

/** A repeatable search uses only this much of its transposition table, so that its result does not depend on --memory. */
export const REPEATABLE_BYTES = 2 ** 20;

/** How a probe is run. */
interface Settings {
  /** How far it looks ahead, in the kernel's units. */
  depth: number;
  /** How much of the endgame table it may use. */
  tableSeeds: number;
  /** It pauses once `nodes` reaches this. */
  stopAt: number;
  /** Whether it keeps to one thread and a set size of transposition table. */
  isRepeatable?: boolean;
}

/** `bound` is a lower bound if it reaches `beta`, and then `pit` is a move that achieves it; else an upper bound. */
export interface ProbeResult {
  bound: number;
  pit: number;
}

/** The addresses of one thread's state. Threads that run one probe together all use the first thread's `probe`. */
export interface ThreadSearch {
  probe: number;
  searcher: number;
  searcherBytes: number;
  /** A helper thread's own stand-in for the kernel's EXCHANGE. */
  exchange: number;
}

/** What the evaluation expects the mover to gain, in seeds. */
export function guessAt(kernel: GameKernel, search: ThreadSearch, position: Position, mover: Player): number {
  const { EXCHANGE, BOARD, UNBOUNDED, WEIGHT_UNIT } = kernel;
  kernel.writeBoard(EXCHANGE, position, mover);
  return kernel.lookAhead(search.searcher, EXCHANGE, EXCHANGE + BOARD, 0, -UNBOUNDED, UNBOUNDED) / WEIGHT_UNIT;
}

/**
 * Calls the kernel's alpha-beta search, for the proof or for the estimate, and brings in the helper threads if it is long.
 * A search that is stopped goes on when it is run again.
 */
export class NullWindowSearch {
  /** Set once a probe has met a line longer than the search stack can hold. */
  isTooDeep = false;
  /** The calling thread's comes first. */
  readonly searches: [ThreadSearch, ...ThreadSearch[]];

  /** Each thread's small table, the kernel's "near" table, holds only positions of up to this many seeds. Estimates do not use those tables. */
  private readonly maxNearSeeds: number;
  /** The address of the probe's state, which all threads share. */
  private readonly shared: number;
  private readonly searchers: number[];
  /** The first of them, which is the calling thread's. */
  private readonly alone: number[];
  private pending: string | undefined;
  private active: number[] = [];
  private evaluation: number;
  private earlierNodes = 0;
  private forgottenNodes = 0;
  private readonly timed = { nodes: 0, seconds: 0 };

  constructor(
    private readonly kernel: Kernel,
    private readonly transpositionTable: TranspositionTable,
    private readonly speedometer: Speedometer,
    frameBytes: number,
  ) {
    const { arena, threads } = kernel;
    const searcherBytes = kernel.FRAMES + frameBytes;
    const allocate = (): ThreadSearch => ({
      probe: arena.allocate(kernel.PROBE_BYTES),
      searcher: arena.allocate(searcherBytes),
      searcherBytes,
      exchange: arena.allocate(2 * kernel.BOARD),
    });
    this.searches = [allocate(), ...Array.from({ length: threads.size - 1 }, allocate)];
    this.maxNearSeeds = transpositionTable.isExact ? maxSeedsNumbered(kernel, kernel.NUMBER_BITS) : -1;
    this.shared = this.searches[0].probe;
    this.evaluation = kernel.LINEAR;
    this.setEvaluation(kernel.LINEAR);
    this.searchers = this.searches.map(({ searcher }) => searcher);
    this.alone = this.searchers.slice(0, 1);
    if (transpositionTable.isExact) for (const searcher of this.searchers) arena.zero(searcher, kernel.FRAMES);
    for (const searcher of this.searchers) kernel.beginSearcher(searcher, searcherBytes, this.shared);
  }

  /** The nodes of all its probes so far. */
  get nodes(): number {
    let nodes = this.earlierNodes;
    for (const searcher of this.active) nodes += this.kernel.nodesSearched(searcher);
    return nodes;
  }

  /** The mean speed of `run`. It is NaN before the first. */
  get nodesASecond(): number {
    return this.timed.nodes / this.timed.seconds;
  }

  /** Runs the probe until it has a result, or the time is up, or it pauses. */
  async run(probe: Probe, settings: Settings, control: Control): Promise<ProbeResult | undefined> {
    const { kernel } = this;
    const { threads } = kernel;
    const { deadline, counters } = control;
    const { depth, stopAt, isRepeatable } = settings;
    await this.prepare(probe.node.seeds, settings, control);
    const name = `${probe.node.key} ${probe.beta} ${depth} ${isRepeatable}`;
    if (name !== this.pending) {
      kernel.writeBoard(kernel.EXCHANGE, probe.node.position, "south");
      this.begin(probe.node.seeds, probe.beta, depth, isRepeatable ? this.alone : this.searchers);
    }
    this.pending = name;
    const [nodesBefore, secondsBefore] = [this.nodes, deadline.secondsSpent];
    // The first slice runs alone, as most probes end sooner than a helper could be told of them.
    const [first = 0] = this.active;
    const isAnswered =
      (await threads.run(kernel, "search", [first], control, () => true)) ||
      (!deadline.expired && (await threads.run(kernel, "search", this.active, control, () => this.nodes >= stopAt))) ||
      // One thread may have answered just as the others were stopped. Only an unanswered probe is left paused.
      kernel.search(first, 0) === 1;
    const [nodes, seconds] = [this.nodes - nodesBefore, deadline.secondsSpent - secondsBefore];
    counters.nodes += nodes;
    this.timed.nodes += nodes;
    this.timed.seconds += seconds;
    this.speedometer.record(nodes, seconds);
    if (kernel.boundsCrossed(this.shared)) throw new Contradiction("the bounds on a position cross");
    if (!isAnswered) return undefined;
    this.pending = undefined;
    const bound = kernel.answeredBound(this.shared);
    this.isTooDeep = bound === kernel.TOO_DEEP;
    return this.isTooDeep ? undefined : { bound, pit: kernel.answeredPit(this.shared) + 1 };
  }

  /** Lets each thread run exact probes of its own in `searches`, on positions of up to this many seeds. */
  async prepareSeparateProbes(seeds: number, tableSeeds: number, control: Control): Promise<void> {
    this.abandon();
    this.earlierNodes = this.nodes;
    this.active = [];
    if (seeds > tableSeeds) await this.prepare(seeds, { tableSeeds }, control);
  }

  /** Counts the nodes of such probes. */
  addNodes(nodes: number): void {
    this.earlierNodes += nodes;
  }

  /** The move that the paused probe is searching. */
  get currentPit(): number {
    return this.kernel.pitInHand(this.active[0] ?? 0) + 1;
  }

  /** The most that a move of the paused probe gains, or nothing if its search is unfinished. */
  boundOf(pit: number): number | undefined {
    const { kernel } = this;
    const [searcher = 0] = this.active;
    return kernel.openPits(searcher) & (1 << (pit - 1)) ? undefined : kernel.moveBound(searcher, pit - 1);
  }

  /** A move by which the transposition table shows that South gains at least `bound`. This abandons the paused probe. */
  provenPit(position: Position, bound: number): number | undefined {
    const { kernel } = this;
    this.abandon();
    kernel.writeBoard(kernel.EXCHANGE, position, "south");
    return kernel.provenPit(this.searchers[0] ?? 0, kernel.EXCHANGE, seedsInPits(position), bound) + 1 || undefined;
  }

  /** Empties the transposition table. */
  forget(): void {
    this.abandon();
    this.transpositionTable.empty();
    for (const searcher of this.transpositionTable.isExact ? this.searchers : []) {
      this.kernel.arena.zero(searcher + this.kernel.NEAR_TABLE, this.kernel.FRAMES - this.kernel.NEAR_TABLE);
    }
    this.forgottenNodes = this.nodes;
  }

  /** Takes one of the kernel's codes. Values from different evaluations do not mix, so a change empties the transposition table. */
  setEvaluation(evaluation: number): void {
    if (evaluation !== this.evaluation) this.forget();
    this.evaluation = evaluation;
    for (const { probe } of this.searches) this.kernel.setEvaluation(probe, evaluation);
  }

  /** Drops the pending probe, so that the next starts afresh. */
  abandon(): void {
    this.pending = undefined;
    this.isTooDeep = false;
  }

  /** The move that an estimate last found good here. Call it only on a search of estimates, between its runs. */
  hintAt(position: Position, toMove: Player): number {
    const { kernel } = this;
    this.abandon();
    kernel.writeBoard(kernel.EXCHANGE, position, toMove);
    return kernel.hintedPit(this.searchers[0] ?? 0, kernel.EXCHANGE, seedsInPits(position)) + 1;
  }

  /** Sizes the transposition table for positions of up to this many seeds, and gives the kernel its tables. */
  async prepare(
    seeds: number,
    { tableSeeds, isRepeatable }: Pick<Settings, "tableSeeds" | "isRepeatable">,
    control: Control,
  ): Promise<void> {
    const { transpositionTable } = this;
    const share = transpositionTable.isExact ? SHARED_ENTRIES_A_NODE : 1;
    const max = isRepeatable ? (REPEATABLE_BYTES / this.kernel.BUCKET_BYTES) * this.kernel.BUCKET_ENTRIES : Infinity;
    await transpositionTable.fit(Math.min(max, share * (this.nodes - this.forgottenNodes)), seeds, control);
    const { numberedSeeds, start, buckets } = transpositionTable;
    for (const { probe } of this.searches)
      this.kernel.attachTables(probe, tableSeeds, numberedSeeds, this.maxNearSeeds, start, buckets);
    this.kernel.setSeedsInPlay(seeds);
  }

  /** Begins a probe of the board at EXCHANGE. */
  private begin(seeds: number, beta: number, depth: number, searchers: number[]): void {
    const { kernel } = this;
    this.earlierNodes = this.nodes;
    this.active = searchers;
    kernel.beginProbe(this.shared, kernel.EXCHANGE, seeds, beta, depth, this.active.length > 1);
    for (const searcher of this.active) kernel.beginSearcher(searcher, this.searches[0].searcherBytes, this.shared);
  }
}
