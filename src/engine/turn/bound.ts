import type { GameState } from "../../game/game.js";
import { opponentOf, rowOf, storeOf, sum } from "../../game/position.js";
import { banksLastSeed } from "../../game/rules.js";

/** A score that no line of this turn can pass. docs/first-turn.md gives the argument. */
export function scoreBound({ rules, position, toMove }: GameState): number {
  const theirRow = rowOf(position, opponentOf(toMove));
  const ownSide = storeOf(position, toMove) + sum(rowOf(position, toMove));

  // While no relay crosses the opponent's row, only a capture takes seeds from it.
  const withoutCrossing = ownSide + (rules.capture === "none" ? 0 : Math.max(...theirRow));
  if (rules.sowing !== "relay") return withoutCrossing;

  // A crossing leaves every second pit occupied. A capture empties one, but under `opposite` its last seed stays.
  const takesLastSeed = banksLastSeed(rules.capture, 1);
  const stranded = Math.max(0, Math.floor(theirRow.length / 2) - (takesLastSeed ? 1 : 0));
  return Math.max(withoutCrossing, ownSide + sum(theirRow) - stranded);
}
