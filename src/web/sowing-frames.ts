import { type Move, nextCell } from "../game/move.js";
import type { Position } from "../game/position.js";

export interface SowingFrame {
  position: Position;
  /** The cell that the hand is over. */
  lit?: number;
}

/** A move seed by seed, as far as its last seed. Any capture or sweep shows when the board is next drawn. */
export function framesOf(before: Position, { laps, player }: Move): SowingFrame[] {
  const frames: SowingFrame[] = [];
  let position = before;
  for (const { from, seeds, leavesOne } of laps) {
    const kept = leavesOne ? 1 : 0;
    position = position.with(from, kept);
    frames.push({ position, lit: from });
    for (let hand = seeds - kept, cell = from; hand > 0; hand--) {
      cell = nextCell(position, player, cell);
      position = position.with(cell, (position[cell] ?? 0) + 1);
      frames.push({ position, lit: cell });
    }
  }
  return [...frames, ...frames.slice(-1)];
}
