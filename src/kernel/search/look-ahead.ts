// A shallow alpha-beta search whose values order the moves of a proof, at nodes "far" from the endgame table: those
// with at least FAR_SEEDS more seeds than it holds. There a poor first choice costs a subtree of thousands of nodes, so
// it pays to look a few moves ahead. It reads no endgame or transposition table, and so does not wait for memory.

import { BOARD, OWN_PITS, occupied } from "../board";
import { finalGain, handOver, isOver } from "../game-over";
import { isRelay } from "../rules";
import { capture, sow, sownSeeds, sownStop } from "../sowing";
import { WEIGHT_UNIT } from "./evaluation";
import { leafValue } from "./leaf";
import { FRAME, NETWORK, Probe, Searcher } from "./state";

export const UNBOUNDED = 1 << 20;

/** The look-ahead is used from this many seeds above the endgame table. */
export const FAR_SEEDS = 14;

// Depths are in half moves. The network costs more and sees further than the linear evaluation, so up to
// NETWORK_ALONE_SEEDS beyond FAR_SEEDS it only evaluates the position after each move, at depth 0.
const LINEAR_MIN_DEPTH = 2;
const NETWORK_ALONE_SEEDS = 3;
const NETWORK_MAX_DEPTH = 6;
const MAX_DEPTH = WIDE ? 6 : 12;

if (<usize>MAX_DEPTH * BOARD > FRAME) ERROR("the look-ahead's boards outgrew a frame");

/** The depth at `farSeeds` beyond FAR_SEEDS. With the linear evaluation it grows half as fast under relay sowing. */
export function lookAheadDepth(probe: Probe, farSeeds: i32): i32 {
  if (probe.evaluation === NETWORK) return min(max(0, farSeeds - NETWORK_ALONE_SEEDS + 1) / 2, NETWORK_MAX_DEPTH);
  return min(LINEAR_MIN_DEPTH + farSeeds / (isRelay() ? 4 : 2), MAX_DEPTH);
}

/** Plain alpha-beta, in 1/WEIGHT_UNIT of a seed. It needs a board at `scratch` for each unit of `depth`. */
export function lookAhead(searcher: Searcher, board: usize, scratch: usize, depth: i32, alpha: i32, beta: i32): i32 {
  if (isOver(board)) return WEIGHT_UNIT * finalGain(board);
  if (depth <= 0) return leafValue(searcher, board);
  searcher.nodes++;
  for (let pits = occupied(board) & OWN_PITS; pits !== 0 && alpha < beta; ) {
    const pit = 31 - clz(pits);
    pits ^= 1 << pit;
    const sowing = sow(scratch, board, pit);
    const gain = WEIGHT_UNIT * (sownSeeds(sowing) + capture(scratch, sownStop(sowing)));
    if (handOver(scratch, sownStop(sowing))) {
      alpha = max(alpha, gain + lookAhead(searcher, scratch, scratch + BOARD, depth - 1, alpha - gain, beta - gain));
    } else {
      alpha = max(alpha, gain - lookAhead(searcher, scratch, scratch + BOARD, depth - 2, gain - beta, gain - alpha));
    }
  }
  return alpha;
}
