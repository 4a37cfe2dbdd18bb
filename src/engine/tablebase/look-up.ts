// Reads the moves of a position that the endgame table holds.

import { legalPits, type Player, type Position } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { GameKernel } from "../wasm/kernel.js";

interface TableMove {
  pit: number;
  gain: number;
}

/** What each pit gains. The position's own entry has to agree. */
export function movesInTable(kernel: GameKernel, position: Position, mover: Player): TableMove[] {
  const { EXCHANGE, BOARD } = kernel;
  kernel.writeBoard(EXCHANGE, position, mover);
  const moves = legalPits({ position, toMove: mover }).map((pit) => ({
    pit,
    gain: kernel.moveGain(EXCHANGE, pit - 1, EXCHANGE + BOARD),
  }));
  if (Math.max(...moves.map(({ gain }) => gain)) !== kernel.tableGain(EXCHANGE)) {
    throw new Contradiction("an entry of the endgame table does not follow from those after its moves");
  }
  return moves;
}

/** The lowest pit of those that gain the most. */
export function bestInTable(kernel: GameKernel, position: Position, mover: Player): TableMove {
  return movesInTable(kernel, position, mover).reduce((best, move) => (move.gain > best.gain ? move : best));
}
