// The games of a match between a client and the computer. The client is a program of the user's, or is on the network.

import type { Engine } from "../../engine/engine.js";
import { reviewRequest } from "../../engine/request.js";
import { type Game, pitsOf, stateInPlay, stateOf, withMove } from "../../game/game.js";
import {
  leadOf,
  type PitOrSwap,
  PLAYERS,
  type Player,
  type Position,
  seenBy,
  storeOf,
  sum,
} from "../../game/position.js";
import type { Random } from "../../game/random.js";
import { randomPit } from "../../game/sample.js";
import { chooseMove } from "../../opponent/choose-move.js";
import type { Level } from "../../opponent/levels.js";

const MAX_MISTAKES = 3;

/** The side that is being scored. */
export interface Contestant {
  name: string | undefined;
  /** Why it is gone, once it is. */
  whyGone: string | undefined;
  beginGame?(id: number, seconds: number): void;
  /** Its move as South, if it gave a legal one in time. */
  askMove(position: Position, seconds: number): Promise<number | undefined>;
  leave(why: string): Promise<unknown>;
}

export interface MatchSettings {
  start: Game;
  games: number;
  level: Level;
  /** For each move of either side. */
  time: number;
  /** The random moves that each pair of games opens with. */
  opening: number;
  random: Random;
  solver: Engine;
  signal: AbortSignal;
}

export interface PlayedGame {
  game: Game;
  /** South always starts, so the client takes the sides in turn. */
  client: Player;
  /** The numbers, from 1, of the moves that were chosen at random as the client gave no legal one in time. */
  randomMoves: number[];
}

export interface Mistake {
  /** Its number in the game, from 1. */
  move: number;
  pit: PitOrSwap;
  best: PitOrSwap;
  loss: number;
  proven: boolean;
}

/** From the client's side. */
export interface GameReport extends Omit<PlayedGame, "game"> {
  moves: PitOrSwap[];
  margin: number;
  /** The costliest first. */
  mistakes: Mistake[];
}

export function marginOf({ game, client }: PlayedGame): number {
  return leadOf(stateOf(game).position, client);
}

function openingFor({ start, opening, random }: MatchSettings): Game {
  let game = start;
  while (game.moves.length < opening && stateOf(game).toMove !== null) {
    game = withMove(game, randomPit(stateOf(game), random));
  }
  return game;
}

/** Each game as it ends. If the client leaves or the signal aborts, the unfinished game is dropped. */
export async function* playGames(remote: Contestant, settings: MatchSettings): AsyncGenerator<PlayedGame> {
  const { solver, level, time, random, signal } = settings;
  let opening = settings.start;
  for (let index = 0; index < settings.games; index++) {
    const client = index % 2 === 0 ? "south" : "north";
    if (client === "south") opening = openingFor(settings);
    const randomMoves: number[] = [];
    let game = opening;
    remote.beginGame?.(index + 1, time);
    while (stateOf(game).toMove !== null) {
      const state = stateInPlay(game);
      const pit = await (state.toMove === client
        ? remote.askMove(seenBy(state.position, client), time)
        : chooseMove(solver, state, level, random, { time, signal }).then((choice) => choice.pit));
      if (remote.whyGone || signal.aborted) return;
      game = withMove(game, pit ?? randomPit(state, random));
      if (pit === undefined) randomMoves.push(game.moves.length);
    }
    yield { game, client, randomMoves };
  }
}

function hasMajority(position: Position): boolean {
  return PLAYERS.some((player) => 2 * storeOf(position, player) > sum(position));
}

/**
 * Reviews a game for `seconds`, for the moves that the client chose itself. Moves after a store has passed half the seeds
 * are not graded: KWARC's server ends the game there, so agents that are written for it play on at random.
 */
export async function reportOn(
  played: PlayedGame,
  { solver, opening, signal }: MatchSettings,
  seconds: number,
): Promise<GameReport> {
  const { game, client, randomMoves } = played;
  const decidedAt = [game.start, ...game.moves].findIndex(({ position }) => hasMajority(position));
  const graded = decidedAt < 0 ? game : { ...game, moves: game.moves.slice(0, decidedAt) };
  const isSkipped = signal.aborted || seconds === 0 || graded.moves.length === 0;
  const { moves } = isSkipped ? { moves: [] } : await solver.run(reviewRequest(graded), { time: seconds, signal });
  const mistakes = moves
    .flatMap(({ player, pit, best, loss, proven }, index) =>
      player === client && loss > 0 && index >= opening ? { move: index + 1, pit, best, loss, proven } : [],
    )
    .filter(({ move }) => !randomMoves.includes(move))
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MAX_MISTAKES);
  return { moves: pitsOf(game), margin: marginOf(played), client, randomMoves, mistakes };
}
