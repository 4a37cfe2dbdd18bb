// Ways of choosing a move, and a game between two of them.

import type { Solver } from "../engine/request.js";
import { type Game, type GameState, stateInPlay, stateOf, withMove } from "../game/game.js";
import { leadOf, legalPits, type PitOrSwap, type Player } from "../game/position.js";
import { type Random, shuffled } from "../game/random.js";
import { chooseMove } from "../opponent/choose-move.js";
import type { Level } from "../opponent/levels.js";

export type Mover = (state: GameState, random: Random) => Promise<PitOrSwap> | PitOrSwap;

export const atRandom = (state: GameState, random: Random): number => shuffled(legalPits(state), random)[0] ?? 0;

export function atLevel(solver: Solver, level: Level, time?: number): Mover {
  return async (state, random) => (await chooseMove(solver, state, level, random, { time })).pit;
}

export async function playToEnd(start: Game, movers: Record<Player, Mover>, random: Random): Promise<Game> {
  let game = start;
  while (stateOf(game).toMove !== null) {
    const state = stateInPlay(game);
    game = withMove(game, await movers[state.toMove](state, random));
  }
  return game;
}

/** The final lead of `hero`, who plays `side`. */
export async function playOut(start: Game, hero: Mover, rival: Mover, side: Player, random: Random): Promise<number> {
  const movers = side === "south" ? { south: hero, north: rival } : { south: rival, north: hero };
  return leadOf(stateOf(await playToEnd(start, movers, random)).position, side);
}
