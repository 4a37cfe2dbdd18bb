// The pie rule. Rows keep their names, so a swap changes only who holds each.

import { legalPits, opponentOf, type PitOrSwap, type Player, type State, SWAP } from "./position.js";

type Played = readonly { player: Player; pit: PitOrSwap }[];

export function hasSwap(moves: Played): boolean {
  return moves.some(({ pit }) => pit === SWAP);
}

/** The row that the holder of `row` has after these moves. */
export function rowAfter(row: Player, moves: Played): Player {
  return hasSwap(moves) ? opponentOf(row) : row;
}

/** The moves of the person who holds `row` after them all. */
export function movesBy<Moves extends Played>(row: Player, moves: Moves): Moves[number][] {
  const swap = moves.findIndex(({ pit }) => pit === SWAP);
  return moves.filter(({ player }, index) => (player === row) === index > swap);
}

export function legalChoices(state: State): PitOrSwap[] {
  return state.pie === "now" ? [...legalPits(state), SWAP] : legalPits(state);
}
