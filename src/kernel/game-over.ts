// When a game is over, and who gets what. src/game/game-over.ts is the readable side of this.

import { OPPONENT_PITS, OWN_PITS, occupied, ROW, rowSeeds } from "./board";
import { LEFTOVERS_NONE, LEFTOVERS_OWNER, rules } from "./rules";

export function isOver(board: usize): bool {
  const lanes = occupied(board);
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
  return unreachable();
}

/** What the mover gains on a board where the game is over. */
export function finalGain(board: usize): i32 {
  return leftoverGain(rowSeeds(board), rowSeeds(board + ROW));
}
