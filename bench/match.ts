// Matches between two ways of choosing a move.

import { Engine } from "../src/engine/engine.js";
import { type Game, type GameOptions, makeGame, stateInPlay, stateOf, withMove } from "../src/game/game.js";
import { type Random, seededRandom } from "../src/game/random.js";
import { nodeHost } from "../src/node/host.js";
import { atLevel, atRandom, type Mover, playOut } from "../src/tools/players.js";
import { PlainAlphaBeta } from "./plain-alpha-beta.js";
import type { Section } from "./report.js";

const EQUAL_SECONDS = 0.03;
const OPENING_MOVES = 3;

/** Makes openings of `moves` random moves from this board. */
export function randomOpening(board: GameOptions, moves: number): (random: Random) => Game {
  return (random) => {
    let game = makeGame(board, "standard");
    while (game.moves.length < moves && stateOf(game).toMove !== null)
      game = withMove(game, atRandom(stateInPlay(game), random));
    return game;
  };
}

/** Each opening is played twice, with the sides swapped. */
export async function match(
  hero: Mover,
  rival: Mover,
  games: number,
  opening: (random: Random) => Game,
): Promise<number[]> {
  const leads: number[] = [];
  for (let game = 0; game < games; game++) {
    const start = opening(seededRandom(game >> 1));
    leads.push(await playOut(start, hero, rival, game % 2 === 0 ? "south" : "north", seededRandom(1000 + game)));
  }
  return leads;
}

export function resultRow(name: string, leads: number[]): string[] {
  const [wins = 0, ties = 0, losses = 0] = [1, 0, -1].map(
    (sign) => leads.filter((lead) => Math.sign(lead) === sign).length,
  );
  return [
    name,
    String(wins),
    String(ties),
    String(losses),
    `${((100 * (wins + ties / 2)) / leads.length).toFixed(1)}%`,
  ];
}

export const HEAD = ["Match", "Wins", "Ties", "Losses", "Score"];

/** The engine against plain alpha-beta at equal time, on each of these named boards. */
export async function againstPlain(boards: Record<string, GameOptions>, games: number): Promise<Section> {
  const rows = [];
  for (const [name, board] of Object.entries(boards)) {
    const engine = atLevel(new Engine(nodeHost, { workers: 1 }), "perfect", EQUAL_SECONDS);
    const plain: Mover = (state) => new PlainAlphaBeta(state).choose(EQUAL_SECONDS).pit;
    rows.push(resultRow(name, await match(engine, plain, games, randomOpening(board, OPENING_MOVES))));
  }
  const terms = `one thread and ${1000 * EQUAL_SECONDS} ms a move each`;
  const method = `${games} games a board, ${terms}. Each opening of ${OPENING_MOVES} random moves is played from both sides.`;
  return { title: "Against plain deepening alpha-beta", method, head: HEAD, rows };
}
