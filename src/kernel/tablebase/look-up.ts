// What a move is worth, where the endgame table holds the position that it leads to.

import { flipBoard, STORE } from "../board";
import { capture, sow, sownSeeds, sownStop } from "../sowing";
import { entryOf } from "./endgame-table";

export function tableGain(board: usize): i32 {
  return load<i8>(entryOf(board));
}

/** `successor` is a scratch board. */
export function moveGain(board: usize, pit: usize, successor: usize): i32 {
  const sowing = sow(successor, board, pit);
  const gain = sownSeeds(sowing) + capture(successor, sownStop(sowing));
  if (sownStop(sowing) === STORE) return gain + tableGain(successor);
  flipBoard(successor);
  return gain - tableGain(successor);
}
