// Lists the choice points from which one move leads to a board, by taking laps back.

import { occupied, ROW, STORE } from "../board";
import { isOver } from "../game-over";
import { bankedBy, handOf, isRelay, laneOf, rules } from "../rules";
import { lapEndingIn, removeLap } from "../sowing";
import { pass, trail, WALK_NODE } from "./state";

/** One bit for each two neighbouring pits of the opponent that are both empty, given the occupied lanes. */
export function emptyPairs(lanes: u32): u32 {
  const empty = (~lanes >> <u32>ROW) & ((1 << rules().pits) - 1);
  return empty & (empty >> 1);
}

/**
 * Stacks at `top` every position from which one move sows to `node`'s board with its last seed in the lane of `node`'s
 * stop, and returns the new top. Left out are those that the turn cannot reach: a store below the one it began with,
 * or a pair of empty pits that it did not begin with (docs/first-turn.md).
 */
export function expandBackward(node: usize, top: usize, stackEnd: usize): usize {
  const relay = isRelay();
  let board = node;
  let lane = laneOf(trail(node).lap);
  let score = <i32>trail(node).score;
  while (top + 2 * WALK_NODE <= stackEnd) {
    const lap = lapEndingIn(board, lane);
    score -= bankedBy(lap);
    if (lap === 0 || score < pass().startScore) return top;
    removeLap(top, board, lap);
    board = top;
    lane = laneOf(lap);
    if (lane < ROW) {
      // The lap began in the mover's row, so it may have been the choice.
      if ((emptyPairs(occupied(board)) & ~pass().startPairs) !== 0) return top;
      trail(top).score = <u16>score;
      trail(top).lap = <u16>STORE;
      top += <usize>!isOver(board) * WALK_NODE;
    }
    // A lap of two or more may also have been a relay.
    if (!relay || handOf(lap) < 2) return top;
  }
  pass().incomplete = true;
  return top;
}
