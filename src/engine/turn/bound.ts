import { wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { opponentOf, rowOf, storeOf, sum } from "../../game/position.js";
import { allows, captureOf, emptyRowOf, type RuleValues, sowingOf } from "../../game/rules.js";
import { UNLIMITED } from "../store/line.js";
import type { Goal } from "../store/turn-records.js";

/** The score that a line needs: the target if there is one, and otherwise a win. */
export function goalOf({ rules, position, toMove, target }: GameState & { target?: number }): Goal {
  if (target !== undefined) return { goal: Math.min(wholeNumber("target", target, 0), UNLIMITED), endingWins: false };
  const half = sum(position) / 2;
  // A game that ends only when every seed is banked has no other way to end ahead.
  const endingWins = emptyRowOf(rules).hasLeftovers && storeOf(position, opponentOf(toMove)) < half;
  return { goal: Math.floor(half) + 1, endingWins };
}

/** How many pits a capture empties, when so many seeds face the last one: none, the facing pit, or the last seed's pit too. */
export function cellsTaken(rules: RuleValues, facingSeeds: number): number {
  return captureOf(rules).takes([1, 0, facingSeeds, 0], "south", 0).length;
}

/** A score that no line of this turn can pass. docs/internals/first-turn.md gives the argument. */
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
