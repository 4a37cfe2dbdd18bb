// When a game is over, and who gets what. src/kernel/game-over.ts is the kernel's side of this.

import {
  leadOf,
  opponentOf,
  PLAYERS,
  type Player,
  type Position,
  type State,
  seedsInPits,
  seedsInRow,
  storeCell,
  storeOf,
} from "./position.js";
import { hasPasses, type Leftovers, type RuleValues } from "./rules.js";

/** A number of seeds for each player. */
export type Shares = Record<Player, number>;

/** What each player takes, given the seeds left in each row; `null` where they stay in the pits. */
const SWEEPS: Record<Leftovers, ((left: Shares) => Shares) | null> = {
  owner: (left) => left,
  none: null,
  finisher: ({ south, north }) => ({ south: north, north: south }),
};

/** If so, a final margin has the parity of the seeds on the board. */
export function everySeedCounts(rules: RuleValues): boolean {
  return hasPasses(rules) || SWEEPS[rules.leftovers] !== null;
}

/** Who really moves when `next` is due to. An empty row means a pass, or else the end and any sweep of the leftovers. */
export function settle(rules: RuleValues, position: Position, next: Player): State & { swept: Shares | null } {
  const left = { south: seedsInRow(position, "south"), north: seedsInRow(position, "north") };
  if (left.south > 0 && left.north > 0) return { position, toMove: next, swept: null };
  if (hasPasses(rules)) {
    return { position, toMove: PLAYERS.find((player) => left[player] > 0) ?? null, swept: null };
  }
  const swept = SWEEPS[rules.leftovers]?.(left);
  if (!swept) return { position, toMove: null, swept: null };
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
