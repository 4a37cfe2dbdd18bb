// When a game is over, and who gets what. src/kernel/game-over.ts is the kernel's side of this.

import {
  leadOf,
  opponentOf,
  PLAYERS,
  type Player,
  type Position,
  type SeedsByPlayer,
  type State,
  seedsInPits,
  seedsInRow,
  storeCell,
  storeOf,
} from "./position.js";
import { emptyRowOf, leftoversOf, type RuleValues } from "./rules.js";

/** Who really moves when `due` is due to. Where a row is empty the rules may pass the move on, or end the game. */
export function settle(rules: RuleValues, position: Position, due: Player): State & { swept: SeedsByPlayer | null } {
  const left = { south: seedsInRow(position, "south"), north: seedsInRow(position, "north") };
  const toMove = left.south > 0 && left.north > 0 ? due : emptyRowOf(rules).mover(left, due);
  const swept = toMove === null && leftoversOf(rules)?.sweep?.(left);
  if (!swept) return { position, toMove, swept: null };
  const cells = position.map(() => 0);
  for (const player of PLAYERS) cells[storeCell(cells, player)] = storeOf(position, player) + swept[player];
  return { position: cells, toMove: null, swept };
}

/** The outcome of a finished game, "South wins 29 to 19", where `wins` words the first half. */
export function tellResult(position: Position, wins: (winner: Player) => string): string {
  const lead = leadOf(position, "south");
  const winner = lead > 0 ? "south" : "north";
  const tally = `${storeOf(position, winner)} to ${storeOf(position, opponentOf(winner))}`;
  return lead === 0 ? `a tie, ${tally}` : `${wins(winner)} ${tally}`;
}

/** The player whose lead is more than all the seeds still in play, if there is one. */
export function uncatchable(position: Position): Player | undefined {
  return PLAYERS.find((player) => leadOf(position, player) > seedsInPits(position));
}
