import type { GameState } from "../../game/game.js";
import { opponentOf, rowOf, storeOf, sum } from "../../game/position.js";
import { allows, captureOf, type RuleValues, sowingOf } from "../../game/rules.js";

/** The cells that a last seed in an own empty pit takes, where so many seeds face it: none, that pit, or its own too. */
export function cellsTaken(rules: RuleValues, facingSeeds: number): number {
  return captureOf(rules).takes([1, 0, facingSeeds, 0], "south", 0).length;
}

/** A score that no line of this turn can pass. docs/first-turn.md gives the argument. */
export function scoreBound({ rules, position, toMove }: GameState): number {
  const theirRow = rowOf(position, opponentOf(toMove));
  const ownSide = storeOf(position, toMove) + sum(rowOf(position, toMove));
  if (!allows(rules, "scoreBound")) return ownSide + sum(theirRow);

  // While no relay crosses the opponent's row, only a capture takes seeds from it.
  const withoutCrossing = ownSide + (cellsTaken(rules, 1) === 0 ? 0 : Math.max(...theirRow));
  if (!sowingOf(rules).relays) return withoutCrossing;

  // A crossing leaves every second pit occupied. A capture empties one, but under `opposite` its last seed stays.
  const takesLastSeed = cellsTaken(rules, 1) === 2;
  const stranded = Math.max(0, Math.floor(theirRow.length / 2) - (takesLastSeed ? 1 : 0));
  return Math.max(withoutCrossing, ownSide + sum(theirRow) - stranded);
}
