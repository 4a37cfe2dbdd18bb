// Who moves next, when the game is over, and who gets the leftover seeds, all on packed boards (board.ts).
// src/game/game-over.ts has the end of the game in plain TypeScript. A stop says where a move ended (rules.ts).

import { flipBoard, OPPONENT_PITS, OWN_PITS, occupied, ROW, rowSeeds, STORE } from "./board";
import { LEFTOVERS_FINISHER, LEFTOVERS_NONE, LEFTOVERS_OWNER } from "./rule-codes";
import { rules } from "./rules";

/** Whether the rules let the mover play on when the opponent's row is empty. */
export function playsAlone(): bool {
  return rules().ignoredLanes !== 0;
}

/** Flips the board if the other player is next after a move with this stop. Returns whether the mover goes again. */
export function handOver(board: usize, stop: usize): bool {
  let again = stop === STORE;
  if (rules().passes) again = again ? (occupied(board) & OWN_PITS) !== 0 : (occupied(board) & OPPONENT_PITS) === 0;
  if (!again) flipBoard(board);
  return again;
}

/**
 * Whether the game is over, on a board seen from the side that is to move (see `handOver`). It is if the mover's row is
 * empty, or if the opponent's is and the mover may not play on alone.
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

/** The mover's leftovers less the opponent's, when the game ends with these seeds in the two rows. */
export function leftoverGain(own: i32, other: i32): i32 {
  if (rules().leftovers === LEFTOVERS_OWNER) return own - other;
  if (rules().leftovers === LEFTOVERS_NONE) return 0;
  if (rules().leftovers === LEFTOVERS_FINISHER) return other - own;
  return unreachable();
}

/** The `leftoverGain` of a board on which the game is over. */
export function finalGain(board: usize): i32 {
  return leftoverGain(rowSeeds(board), rowSeeds(board + ROW));
}
