// Fits the weights that order moves. The best move to try first is not the best move but the one that is cheapest to
// prove good enough, so these are fitted to the size of real proofs, by changing one weight at a time.

import { Analysis } from "../../engine/search/analysis.js";
import { FEATURES, familyOf, installWeights, NO_WEIGHTS, type Weights } from "../../engine/search/evaluation.js";
import { Prover } from "../../engine/search/prover.js";
import { Journal } from "../../engine/store/journal.js";
import { ProvenBounds } from "../../engine/store/proven.js";
import { seedsInPits, sum } from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import { control, measure, sample, steadySearch, toWeights } from "./linear-samples.js";

const PITS = 6;
const PROOFS = {
  single: { count: 40, seeds: [30, 33], tableSeeds: 16 },
  relay: { count: 60, seeds: [22, 26], tableSeeds: 11 },
};
/** One sweep over the weights for each. A step moves a typical position's score by about this many seeds. */
const STEPS = [1, 0.6, 0.6, 0.3];
/** A smaller gain is likelier to be luck. */
const MIN_GAIN = 0.997;
/** How far behind a better trial may be after its first proof. */
const LUCK = 0.3;

export async function fitOrder(rules: Rules, known: Record<string, Weights>): Promise<Weights> {
  const {
    count,
    seeds: [min = 0, max = 0],
    tableSeeds,
  } = PROOFS[rules.sowing === "relay" ? "relay" : "single"];
  const context = await steadySearch(rules, PITS, tableSeeds);
  const { kernel, exact, estimator } = context;
  const states = sample(rules, PITS, [3, 4, 5], min, 5000).filter(({ position }) => seedsInPits(position) <= max);
  const spreads = [...measure(kernel, states).standardDeviation("column"), 3, 3];
  installWeights(kernel, kernel.VALUE_WEIGHTS, known[familyOf(rules, PITS)] ?? NO_WEIGHTS);

  /** Square roots, so that neither the hard proofs nor the easy ones decide alone. Gives up if far behind `rival`. */
  async function costs(weights: number[], rival: readonly number[] = []): Promise<number[] | undefined> {
    installWeights(kernel, kernel.ORDER_WEIGHTS, toWeights(weights));
    const roots: number[] = [];
    for (const state of states.slice(0, count)) {
      exact.forget();
      estimator.forget();
      const before = control.counters.nodes;
      const prover = new Prover(context, new ProvenBounds(new Journal(), rules, control.counters));
      await new Analysis({ ...state, best: true, withoutLine: true }, prover, control).run();
      roots.push(Math.sqrt(control.counters.nodes - before));
      if (rival.length > 0 && sum(roots) > (1 + LUCK / roots.length) * sum(rival.slice(0, roots.length)))
        return undefined;
    }
    return roots;
  }

  let weights = [...Array<number>(2 * FEATURES.length).fill(0), 1, 0.5];
  let best = (await costs(weights)) ?? [];
  const report = (): void =>
    console.error(`${rules.sowing} order: ${Math.round((sum(best) / count) ** 2)} nodes a proof`);
  report();
  for (const step of STEPS) {
    for (const [index, spread] of spreads.entries()) {
      for (const direction of [1, -1]) {
        const weight = Number(((weights[index] ?? 0) + (direction * step) / Math.max(1, spread)).toFixed(2));
        const trial = await costs(weights.with(index, weight), best);
        if (!trial || sum(trial) > MIN_GAIN * sum(best)) continue;
        [weights, best] = [weights.with(index, weight), trial];
        break;
      }
    }
    report();
  }
  return toWeights(weights);
}
