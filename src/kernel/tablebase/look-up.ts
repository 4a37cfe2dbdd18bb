// Endgame table look-ups: the gain of a position that the table holds, and of a move that leads to such a position.
// A gain is the seeds that the mover will still bank, less those that the opponent will.

import { flipBoard, STORE } from "../board";
import { capture, sow, sownSeeds, sownStop } from "../sowing";
import { entryOf } from "./endgame-table";

export function tableGain(board: usize): i32 {
  return load<i8>(entryOf(board));
}

/** The gain of playing `pit`, with best play after it. `successor` is a scratch board. */
export function moveGain(board: usize, pit: usize, successor: usize): i32 {
  const sowing = sow(successor, board, pit);
  const gain = sownSeeds(sowing) + capture(successor, sownStop(sowing));
  if (sownStop(sowing) === STORE) return gain + tableGain(successor);
  flipBoard(successor);
  return gain - tableGain(successor);
}
