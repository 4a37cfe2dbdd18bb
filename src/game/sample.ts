// Positions that can be reached in play, for testing an engine or training one.

import type { GameState } from "./game.js";
import { playMove } from "./move.js";
import { legalPits, type State, seedsInPits } from "./position.js";
import type { Random } from "./random.js";

/** After this many games in a row with nothing new, there is taken to be no more. */
const MAX_BARREN_GAMES = 20_000;

export function randomPit(state: State, random: Random): number {
  const pits = legalPits(state);
  return pits[Math.floor(random() * pits.length)] ?? 0;
}

/**
 * Plays random games, and gives from each a position with `min` to `max` seeds in the pits that it has not given before.
 * A game that has none gives `undefined`, so that the caller can pause between any two games.
 */
export function* sampleGames(
  start: GameState,
  [min, max]: readonly [number, number],
  random: Random,
): Generator<GameState | undefined> {
  const { rules } = start;
  const seen = new Set<string>();
  const nameOf = ({ position, toMove }: State): string => `${position} ${toMove}`;
  for (let barren = 0; barren < MAX_BARREN_GAMES; ) {
    const fresh: GameState[] = [];
    let { position, toMove }: State = start;
    while (toMove !== null && seedsInPits(position) >= min) {
      const reached: GameState = { rules, position, toMove };
      if (seedsInPits(position) <= max && !seen.has(nameOf(reached))) fresh.push(reached);
      ({ position, toMove } = playMove(rules, reached, randomPit(reached, random)));
    }
    const chosen = fresh[Math.floor(random() * fresh.length)];
    if (chosen) seen.add(nameOf(chosen));
    barren = chosen ? 0 : barren + 1;
    yield chosen;
  }
}

/** The positions of `sampleGames` alone. */
export function* samplePositions(...args: Parameters<typeof sampleGames>): Generator<GameState> {
  for (const state of sampleGames(...args)) if (state) yield state;
}
