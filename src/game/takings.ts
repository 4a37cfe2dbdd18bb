// Where the seeds in a store came from.

import type { Move } from "./move.js";
import { opponentOf, type PitOrSwap, type Player, sum } from "./position.js";

export const SOURCES = ["sown", "captured", "leftovers"] as const;
export type Source = (typeof SOURCES)[number];

/** A number of seeds from each source: sown into a store, captured, and swept up at the end. */
export type Breakdown = Record<Source, number>;

type Line = readonly Move<PitOrSwap>[];

/** The seeds that `player` gets from one source in these moves. */
export function takenIn(line: Line, player: Player, source: Source): number {
  if (source === "leftovers") return line.at(-1)?.swept?.[player] ?? 0;
  return sum(line.map((move) => (move.player !== player ? 0 : source === "sown" ? move.banked : move.captured)));
}

/** How much more `player` gains on the opponent in one line than in another. Neither may have a swap. */
export function breakdownOf(player: Player, line: Line, other: Line): Breakdown {
  const gainIn = (moves: Line, source: Source): number =>
    takenIn(moves, player, source) - takenIn(moves, opponentOf(player), source);
  const part = (source: Source): number => gainIn(line, source) - gainIn(other, source);
  return { sown: part("sown"), captured: part("captured"), leftovers: part("leftovers") };
}
