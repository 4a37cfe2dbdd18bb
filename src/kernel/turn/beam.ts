// Beam search: among the positions with each score, only those with a low heuristic cost (`costOf`) are expanded.
// It finds good lines on boards too large to search fully, and proves nothing about the positions that it drops.
// A depth-first walk never holds all those positions at once, so it cannot sort them. Instead each walker keeps a cost
// threshold for each score, and lowers it whenever it has admitted another quota (the beam's width) of positions.

import { loadRow, ROW, rowSeeds } from "../board";
import { rules } from "../rules";
import { copyNode, LEVELS, pass, quotaAt, trail, WALK_NODE, Walker } from "./state";

/** Each new beam raises the thresholds that the last, narrower one ended with by this much. */
const WIDENING = 12;
const ANY_COST = 1 << 20;
/** While the goal is more than this many seeds for each pit away, lines are easy to extend and the beam is narrower. */
const ENDGAME_SEEDS_A_PIT = 6;
const MIN_QUOTA = 16;

export function setBeam(moveCost: i32, unsettledCost: i32, narrowing: i32): void {
  pass().moveCost = moveCost;
  pass().unsettledCost = unsettledCost;
  pass().narrowing = narrowing;
}

/** Sets up a beam from the last one's thresholds, so that no time goes on lines already shown to be poor. */
export function widenBeam(walker: Walker): void {
  for (let score = 0; score < <i32>LEVELS; score++) {
    const quota = quotaAt(walker, score);
    const isEarly = pass().goal - score > ENDGAME_SEEDS_A_PIT * <i32>rules().pits;
    quota.size = max(MIN_QUOTA, isEarly ? pass().quota / pass().narrowing : pass().quota);
    quota.maxCost += WIDENING;
    quota.admitted = 0;
    quota.costSum = 0;
  }
}

export function forgetBeam(walker: Walker): void {
  for (let score = 0; score < <i32>LEVELS; score++) quotaAt(walker, score).maxCost = ANY_COST;
}

/**
 * A weighted sum of the moves made, the opponent's unsettled pits and the opponent's seeds. In a best ending the
 * opponent's row reads 1, 0, 1, 0, …. Relays settle it into that pattern from its first pit on, and a settled stretch
 * tends to stay so. The unsettled pits are the first that holds two or more seeds, and all after it.
 */
function costOf(node: usize, depth: i32): i32 {
  const row = loadRow(node + ROW);
  const pits = <i32>rules().pits;
  const unsettled = pits - ctz(i8x16.bitmask(i8x16.gt_u(row, i8x16.splat(1))) | (1 << pits));
  return depth * pass().moveCost + unsettled * pass().unsettledCost + rowSeeds(node + ROW);
}

/**
 * Keeps the nodes at `depth` whose cost is within their score's threshold, and returns their new end. Each time a quota
 * fills, the threshold falls to the mean cost of that quota's nodes, and by at least 1.
 */
export function keepInBeam(walker: Walker, first: usize, end: usize, depth: i32): usize {
  let top = first;
  for (let node = first; node < end; node += WALK_NODE) {
    const quota = quotaAt(walker, trail(node).score);
    const cost = costOf(node, depth);
    if (cost > quota.maxCost) continue;
    quota.costSum += cost;
    if (++quota.admitted === quota.size) {
      quota.maxCost = min(quota.maxCost - 1, <i32>(quota.costSum / quota.size));
      quota.admitted = 0;
      quota.costSum = 0;
    }
    copyNode(top, node);
    top += WALK_NODE;
  }
  return top;
}
