// Static evaluation of a leaf, by whichever the probe has chosen: the linear evaluation, the value network, or none
// (STORES), which counts only the seeds that are already banked.

import { VALUE_WEIGHTS } from "../memory";
import { ESTIMATE_UNIT, evaluate, WEIGHT_UNIT } from "./evaluation";
import { info, LINEAR, NETWORK, NETWORK_SCRATCH, Searcher } from "./state";
import { networkValue } from "./value-network";

/** What the mover on `board` is expected to gain, in 1/WEIGHT_UNIT of a seed. */
export function leafValue(searcher: Searcher, board: usize): i32 {
  const evaluation = searcher.probe.evaluation;
  if (evaluation === LINEAR) return evaluate(board, VALUE_WEIGHTS);
  return evaluation === NETWORK ? networkValue(board, changetype<usize>(searcher) + NETWORK_SCRATCH) : 0;
}

/** `leafValue` for a node, in 1/ESTIMATE_UNIT of a seed, and clamped to the seeds in its pits. */
export function guess(searcher: Searcher, node: usize): i32 {
  const atStake = info(node).seeds * ESTIMATE_UNIT;
  return max(-atStake, min(atStake, leafValue(searcher, node) / (WEIGHT_UNIT / ESTIMATE_UNIT)));
}
