// When a game is over, and who gets what. src/game/game-over.ts is the readable side of this.

import { flipBoard, OPPONENT_PITS, OWN_PITS, occupied, ROW, rowSeeds, STORE } from "./board";
import { LEFTOVERS_FINISHER, LEFTOVERS_NONE, LEFTOVERS_OWNER } from "./rule-codes";
import { rules } from "./rules";

/** Whether the mover plays on against an empty row. */
export function playsAlone(): bool {
  return rules().ignoredLanes !== 0;
}

/** Turns the board to whoever moves after a move with this stop, and returns whether that is the same player. */
export function handOver(board: usize, stop: usize): bool {
  let again = stop === STORE;
  if (rules().passes) again = again ? (occupied(board) & OWN_PITS) !== 0 : (occupied(board) & OPPONENT_PITS) === 0;
  if (!again) flipBoard(board);
  return again;
}

/**
 * Whether the mover has no move. After `handOver` that is the end of the game. Where the other row does not end it,
 * that counts as occupied.
 */
export function isOver(board: usize): bool {
  const lanes = occupied(board) | rules().ignoredLanes;
  return <bool>(<u32>((lanes & OWN_PITS) === 0) | <u32>((lanes & OPPONENT_PITS) === 0));
}

/** False if no capture on this board can end the game. A capture empties at most one pit a side. */
export function captureMayEndGame(board: usize): bool {
  const lanes = occupied(board);
  return min(popcnt(lanes & OWN_PITS), popcnt(lanes & OPPONENT_PITS)) <= 1;
}

/** What the mover gains when the game ends with these seeds in the two rows. */
export function leftoverGain(own: i32, other: i32): i32 {
  if (rules().leftovers === LEFTOVERS_OWNER) return own - other;
  if (rules().leftovers === LEFTOVERS_NONE) return 0;
  if (rules().leftovers === LEFTOVERS_FINISHER) return other - own;
  return unreachable();
}

/** What the mover gains on a board where the game is over. */
export function finalGain(board: usize): i32 {
  return leftoverGain(rowSeeds(board), rowSeeds(board + ROW));
}
