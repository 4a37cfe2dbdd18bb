// The evaluation that a probe has chosen.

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

/** The same for a node, in ESTIMATE_UNIT, and held within the seeds that it has. */
export function guess(searcher: Searcher, node: usize): i32 {
  const atStake = info(node).seeds * ESTIMATE_UNIT;
  return max(-atStake, min(atStake, leafValue(searcher, node) / (WEIGHT_UNIT / ESTIMATE_UNIT)));
}
