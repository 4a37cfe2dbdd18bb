// Positions that can be reached in play, for testing an engine or training one.

import type { GameState } from "./game.js";
import { uncatchable } from "./game-over.js";
import { playMove } from "./move.js";
import { legalPits, PLAYERS, type Player, rowsSeenBy, type State, seedsInPits } from "./position.js";
import type { Random } from "./random.js";

/** After this many games in a row with nothing new, there is taken to be no more. */
const MAX_BARREN_GAMES = 20_000;

/** A set of states. Nearly every look-up is a miss, which a hash shows in a fraction of the time that an exact key takes. */
class SeenStates {
  private readonly hashes = new Set<number>();
  private readonly keys = new Set<string>();

  has(state: State): boolean {
    return this.hashes.has(hashOf(state)) && this.keys.has(keyOf(state));
  }

  add(state: State): void {
    this.hashes.add(hashOf(state));
    this.keys.add(keyOf(state));
  }
}

/** It has 30 bits, so that V8 keeps it as a small integer. */
function hashOf({ position }: State): number {
  let hash = 0;
  for (const seeds of position) hash = Math.imul(hash + seeds, 0x9e3779b1);
  return hash >>> 2;
}

function keyOf({ position, toMove }: State): string {
  return String.fromCharCode(Number(toMove === "south"), ...position);
}

function pitsOnly({ position }: State, player: Player): State {
  return { position: rowsSeenBy(position, player), toMove: "south" };
}

export function randomPit(state: State, random: Random): number {
  const pits = legalPits(state);
  return pits[Math.floor(random() * pits.length)] ?? 0;
}

/**
 * Plays random games, and gives from each a position with `min` to `max` seeds in the pits that it has not given before.
 * A game that has none gives `undefined`, so that the caller can pause between any two games.
 * With `undecided`, a position needs a choice of move and an open result, and its pits must be new whatever the stores and the side.
 */
export function* sampleGames(
  start: GameState,
  [min, max]: readonly [number, number],
  random: Random,
  undecided = false,
): Generator<GameState | undefined> {
  const { rules } = start;
  const seen = new SeenStates();
  const isFresh = (state: State): boolean =>
    undecided
      ? legalPits(state).length > 1 && !uncatchable(state.position) && !seen.has(pitsOnly(state, "south"))
      : !seen.has(state);
  for (let barren = 0; barren < MAX_BARREN_GAMES; ) {
    const fresh: State[] = [];
    for (let state: State = start; state.toMove !== null; state = playMove(rules, state, randomPit(state, random))) {
      const seeds = seedsInPits(state.position);
      if (seeds < min) break;
      if (seeds <= max && isFresh(state)) fresh.push(state);
    }
    const chosen = fresh[Math.floor(random() * fresh.length)];
    if (chosen && undecided) for (const player of PLAYERS) seen.add(pitsOnly(chosen, player));
    else if (chosen) seen.add(chosen);
    barren = chosen ? 0 : barren + 1;
    yield chosen?.toMove ? { rules, position: chosen.position, toMove: chosen.toMove } : undefined;
  }
}

/** The positions of `sampleGames` alone. */
export function* samplePositions(...args: Parameters<typeof sampleGames>): Generator<GameState> {
  for (const state of sampleGames(...args)) if (state) yield state;
}
