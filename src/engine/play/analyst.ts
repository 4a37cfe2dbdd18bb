import type { Clock } from "../clock.js";
import type { Machine } from "../machine.js";
import { MIB } from "../resources.js";
import { BoundTable } from "./bound-table.js";
import { EndgameTable } from "./endgame-table.js";
import { familyOf, installWeights, NO_WEIGHTS } from "./evaluation.js";
import type { TableStore } from "./table-store.js";
import { Tester } from "./tester.js";
import { WEIGHTS } from "./weights.js";

/** Of the memory. The endgame table has what is left. */
const PROOF_BOUNDS_SHARE = 0.26;
const ESTIMATE_BOUNDS_SHARE = 0.04;
const MOST_ESTIMATE_BOUNDS = 32 * MIB;
/** Room for a line of a thousand moves, and for the deepest estimate. */
const PROVER_BYTES = 1.25 * MIB;
const ESTIMATOR_BYTES = 0.375 * MIB;

/** The tables and searchers for one rule set and board size. They stay warm from one position to the next. */
export class Analyst {
  readonly prover: Tester;
  readonly estimator: Tester;
  readonly table: EndgameTable;

  constructor(
    readonly machine: Machine,
    store?: TableStore,
  ) {
    const { bytesFree, tuning } = machine;
    const proofBounds = Math.min(tuning.mostBoundBytes, PROOF_BOUNDS_SHARE * bytesFree);
    const estimateBounds = Math.min(MOST_ESTIMATE_BOUNDS, ESTIMATE_BOUNDS_SHARE * bytesFree);
    this.prover = new Tester(machine, new BoundTable(machine, proofBounds, true), PROVER_BYTES);
    this.estimator = new Tester(machine, new BoundTable(machine, estimateBounds, false), ESTIMATOR_BYTES);
    this.table = new EndgameTable(machine, store);
    const { rules, pits, kernel } = machine;
    installWeights(machine, kernel.VALUE_WEIGHTS, WEIGHTS[familyOf(rules, pits)] ?? NO_WEIGHTS);
    installWeights(machine, kernel.ORDER_WEIGHTS, WEIGHTS[`${rules.sowing} order`] ?? NO_WEIGHTS);
  }

  get nodes(): number {
    return this.prover.nodes + this.estimator.nodes;
  }

  /** Grows the endgame table as far as `seeds`, the memory and the time allow. */
  async buildTable(seeds: number, clock: Clock): Promise<void> {
    while (this.table.seeds < seeds && Number.isFinite(this.table.nextCost) && !clock.expired) {
      await this.table.grow(clock);
    }
  }
}
