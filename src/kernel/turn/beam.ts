// Narrows a pass to a beam: at each score, only the positions with the lowest cost go on.
// It finds good lines on boards too large to finish, and proves nothing about the positions it drops.

import { loadRow, ROW, rowSeeds } from "../board";
import { rules } from "../rules";
import { copyNode, LEVELS, pass, quotaAt, trail, WALK_NODE, Walker } from "./state";

/** How much more a position may cost than in the last, narrower beam, and still get in. */
const WIDENING = 12;
const ANY_COST = 1 << 20;
/** Lines are easy to extend until about this many seeds a pit are lacking. Before that the beam is narrower. */
const ENDGAME_SEEDS_A_PIT = 6;
const MIN_QUOTA = 16;

export function setBeam(moveCost: i32, unsettledCost: i32, narrowing: i32): void {
  pass().moveCost = moveCost;
  pass().unsettledCost = unsettledCost;
  pass().narrowing = narrowing;
}

/** Starts from where the last beam ended, so that no time goes on lines that it already showed to be poor. */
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
 * In every best ending the opponent's row reads 1, 0, 1, 0, …. Relays settle it into that pattern from its first pit
 * on, and a settled stretch tends to stay so. The pits from the first that holds two or more are still to settle.
 */
function costOf(node: usize, depth: i32): i32 {
  const row = loadRow(node + ROW);
  const pits = <i32>rules().pits;
  const unsettled = pits - ctz(i8x16.bitmask(i8x16.gt_u(row, i8x16.splat(1))) | (1 << pits));
  return depth * pass().moveCost + unsettled * pass().unsettledCost + rowSeeds(node + ROW);
}

/** Keeps the nodes at `depth` that the beam has room for. Each time a score's quota fills, the cost that it admits falls. */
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
