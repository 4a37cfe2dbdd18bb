// Branch and bound on the length of a line. The rival is the incumbent: the best known line that reaches the goal.
// A pass looks only for lines that beat it, so each line that is found tightens the limit for every thread.
// The threads share only the rival's rank, one 64-bit word that is lower for a shorter or numerically earlier line:
//
//   bits   63 … 52   51 … 48     …   3 … 0
//          length    first pit   …   thirteenth pit

import { PASS } from "../memory";
import { MAX, Pass, parentOf, pass, pitOf, trail } from "./state";

export const RANKED_MOVES = 13;
const LENGTH_SHIFT: u64 = 4 * RANKED_MOVES;
const RIVAL: usize = PASS + offsetof<Pass>("rival");
export const NO_RIVAL: u64 = u64.MAX_VALUE;

function pitBits(pit: usize, index: i32): u64 {
  return index < RANKED_MOVES ? (<u64>pit) << (4 * <u64>(RANKED_MOVES - 1 - index)) : 0;
}

/**
 * Makes a line that reaches the goal the rival, if it ranks lower. `line` is `length` bytes, each a pit counted from 0.
 * A race between threads may keep the worse of two lines, which costs only time.
 */
export function offerRival(line: usize, length: i32): void {
  let rank = (<u64>length) << LENGTH_SHIFT;
  for (let index = 0; index < length; index++) rank |= pitBits(load<u8>(line + index), index);
  if (rank < atomic.load<u64>(RIVAL)) atomic.store<u64>(RIVAL, rank);
}

/** The longest line that can still beat the rival, through `node`, at `depth`, or through any later node. */
export function limitFrom(node: usize, depth: i32): i32 {
  const rival = atomic.load<u64>(RIVAL);
  const length = <i32>(rival >> LENGTH_SHIFT);
  // Under SHORTEST a line as long as the rival may still win on its score. Under MAX it has to come earlier.
  if (length > pass().limit || pass().mode !== MAX) return min(length, pass().limit);
  let rank = (<u64>length) << LENGTH_SHIFT;
  for (let index = depth - 1; index >= 0; index--) {
    rank |= pitBits(pitOf(trail(node).choice), index);
    node = parentOf(trail(node).choice);
  }
  return rank > rival ? length - 1 : length;
}
