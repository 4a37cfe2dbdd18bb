import { sowingOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import { layerTimeLimit, SMALL_SEARCH_NODES } from "../forecast.js";
import type { Storage } from "../storage.js";
import { EndgameTable } from "../tablebase/endgame-table.js";
import type { Kernel } from "../wasm/kernel.js";
import { MIB } from "../wasm/resources.js";
import { installTrained, type TrainedWeights } from "./evaluation.js";
import { NullWindowSearch, REPEATABLE_BYTES } from "./null-window.js";
import { Speedometer } from "./speedometer.js";
import { TranspositionTable } from "./transposition-table.js";

/** Each transposition table's share of the memory. The endgame table has what is left. */
const PROOF_SHARE = 0.26;
const ESTIMATE_SHARE = 0.04;
const MOST_ESTIMATE_BYTES = 32 * MIB;
/** Each thread's search stacks: for a line of a thousand moves, and for the deepest estimate. */
const EXACT_BYTES = 1.125 * MIB;
const ESTIMATOR_BYTES = 0.3125 * MIB;

/** The tables and searches for one rule set and board size. Their contents carry over from one position to the next. */
export class SearchTables {
  readonly speedometer = new Speedometer();
  /** The search to the end of the game, and the one to a depth. */
  readonly exact: NullWindowSearch;
  readonly estimator: NullWindowSearch;
  readonly table: EndgameTable;

  private layerCredit = 0;

  private constructor(
    readonly kernel: Kernel,
    /** The value network serves positions with up to this many seeds in the pits. It is 0 if the game has none. */
    readonly networkSeeds: number,
    storage?: Storage,
  ) {
    const { arena, tuning } = kernel;
    const proofBytes = Math.min(tuning.mostTranspositionBytes, PROOF_SHARE * arena.bytesFree);
    const estimateBytes = Math.max(REPEATABLE_BYTES, Math.min(MOST_ESTIMATE_BYTES, ESTIMATE_SHARE * arena.bytesFree));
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
    this.table = new EndgameTable(kernel, storage?.layers);
  }

  static async open(kernel: Kernel, weights: TrainedWeights, storage?: Storage): Promise<SearchTables> {
    return new SearchTables(kernel, await installTrained(kernel, weights), storage);
  }

  /** Whether the endgame table holds positions of this many seeds. Every miss adds to a credit, which is spent on growing the table. */
  async growToHold(seeds: number, control: Control): Promise<boolean> {
    const { table, speedometer } = this;
    const { deadline } = control;
    if (seeds <= table.seeds || !this.kernel.tuning.growsTable) return seeds <= table.seeds;
    this.layerCredit += SMALL_SEARCH_NODES;
    while (table.seeds < seeds && !deadline.expired) {
      const cost = table.nextCost;
      if (cost > Math.min(this.layerCredit, layerTimeLimit(deadline.secondsLeft * speedometer.nodesASecond))) break;
      this.layerCredit -= cost;
      await table.grow(control);
    }
    return seeds <= table.seeds;
  }
}
