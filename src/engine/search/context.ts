import { sowingOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import { tableBudget } from "../effort.js";
import type { Storage } from "../storage.js";
import { EndgameTable } from "../tablebase/endgame-table.js";
import type { Kernel } from "../wasm/kernel.js";
import { MIB } from "../wasm/resources.js";
import { installLinear, type LinearWeights } from "./evaluation.js";
import { installNetworks, type Networks } from "./networks.js";
import { NullWindowSearch, REPEATABLE_BYTES } from "./null-window.js";
import { Speedometer } from "./speedometer.js";
import { TranspositionTable } from "./transposition-table.js";

/** Each transposition table's share of the memory. The endgame table has what is left. */
const PROOF_SHARE = 0.26;
const ESTIMATE_SHARE = 0.04;
const MAX_ESTIMATE_BYTES = 32 * MIB;
/** Each thread's search stacks: for a line of a thousand moves, and for the deepest estimate. */
const EXACT_BYTES = 1.125 * MIB;
const ESTIMATOR_BYTES = 0.3125 * MIB;

/** What the smallest search costs beyond a look-up, in nodes. */
const MISS_NODES = 100;
/** Each layer saves this share of a search. */
const LAYER_SAVING = 0.3;
const AVERAGED_POSITIONS = 200;

/** The trained weights that the package ships. */
export interface TrainedWeights {
  linear: LinearWeights;
  networks: Networks;
}

/** The tables and searches for one rule set and board size. Their contents carry over from one position to the next. */
export class SearchContext {
  readonly speedometer = new Speedometer();
  /** The search to the end of the game, and the one to a depth. */
  readonly exact: NullWindowSearch;
  readonly estimator: NullWindowSearch;
  readonly tablebase: EndgameTable;

  /** The counter by which the threads take small proofs. */
  readonly ticket: Int32Array;

  /** The positions that have been analysed, their nodes in all, and a moving average of the nodes that each takes. */
  private readonly soFar = { positions: 0, nodes: 0, nodesEach: 0 };

  private constructor(
    readonly kernel: Kernel,
    /** The value network serves positions with up to this many seeds in the pits. It is 0 if the game has none. */
    readonly networkSeeds: number,
    storage?: Storage,
  ) {
    const { arena, tuning } = kernel;
    const proofBytes = Math.min(tuning.maxTranspositionBytes, PROOF_SHARE * arena.bytesFree);
    const estimateBytes = Math.max(REPEATABLE_BYTES, Math.min(MAX_ESTIMATE_BYTES, ESTIMATE_SHARE * arena.bytesFree));
    const search = (tableBytes: number, isExact: boolean, searcherBytes: number): NullWindowSearch =>
      new NullWindowSearch(
        kernel,
        new TranspositionTable(kernel, tableBytes, isExact),
        this.speedometer,
        searcherBytes,
      );
    this.exact = search(proofBytes, true, EXACT_BYTES);
    // Under relay sowing the network orders a proof's moves no better than the linear evaluation.
    if (networkSeeds > 0 && !sowingOf(kernel.rules).relays) this.exact.setEvaluation(kernel.NETWORK);
    this.estimator = search(estimateBytes, false, ESTIMATOR_BYTES);
    this.ticket = new Int32Array(arena.bytes.buffer, arena.allocate(Int32Array.BYTES_PER_ELEMENT), 1);
    this.tablebase = new EndgameTable(kernel, storage?.layers);
  }

  static async open(kernel: Kernel, weights: TrainedWeights, storage?: Storage): Promise<SearchContext> {
    installLinear(kernel, weights.linear);
    return new SearchContext(kernel, await installNetworks(kernel, weights.networks), storage);
  }

  /** Counts more positions, of which `misses` are not in the endgame table. The nodes since the last call are put down to them. */
  countPositions(count: number, misses: number): void {
    const { exact, soFar } = this;
    if (count === 0) return;
    const latest = (exact.nodes - soFar.nodes + MISS_NODES * misses) / count;
    soFar.nodes = exact.nodes;
    soFar.positions += count;
    soFar.nodesEach += (latest - soFar.nodesEach) * Math.min(1, count / Math.min(soFar.positions, AVERAGED_POSITIONS));
  }

  /** Grows the endgame table towards this many seeds, as far as that should save time on so many more positions like those so far. */
  async growTowards(seeds: number, positionsToCome: number, control: Control): Promise<void> {
    const { tablebase, speedometer, soFar } = this;
    const { deadline } = control;
    const { tuning } = this.kernel;
    // With no word of what is to come, as many positions again are expected.
    const positions = tuning.expectsMorePositions ? Math.max(soFar.positions, positionsToCome) : 0;
    while (tablebase.seeds < seeds && !deadline.expired) {
      const expected = positions * soFar.nodesEach;
      if (tablebase.nextCost > tableBudget(0, expected, deadline.secondsLeft * speedometer.nodesASecond, tuning))
        return;
      await tablebase.grow(control);
      soFar.nodesEach -= LAYER_SAVING * Math.max(0, soFar.nodesEach - MISS_NODES);
    }
  }
}
