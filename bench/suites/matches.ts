import assert from "node:assert/strict";
import { Solver } from "../../src/engine/solver.js";
import { type Game, makeGame, type Puzzle, puzzleOf, situationOf, withMove } from "../../src/game/game.js";
import { leadOf, legalPits, type Player } from "../../src/game/position.js";
import { type Random, seededRandom, shuffled } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { openSolver } from "../../src/node/solvers.js";
import { buildTables } from "../../src/node/tables.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import type { Level } from "../../src/opponent/levels.js";
import { inScratchFolder, type Settings, timed } from "../measure.js";
import { PlainAlphaBeta } from "../plain-alpha-beta.js";
import { type Section, seconds } from "../report.js";

type Mover = (puzzle: Puzzle, random: Random) => Promise<number> | number;

const EQUAL_SECONDS = 0.03;
const OPENING_MOVES = 3;
const STORED_SEEDS = 22;

const atRandom = (puzzle: Puzzle, random: Random): number => shuffled(legalPits(puzzle), random)[0] ?? 0;

function atLevel(solver: Solver, level: Level, time?: number): Mover {
  return async (puzzle, random) => (await chooseMove(solver, puzzle, level, random, { time })).pit;
}

/** The final lead of `hero`, who plays `side`. */
async function playOut(start: Game, hero: Mover, rival: Mover, side: Player, random: Random): Promise<number> {
  let game = start;
  while (situationOf(game).toMove !== null) {
    const puzzle = puzzleOf(game);
    game = withMove(game, await (puzzle.toMove === side ? hero : rival)(puzzle, random));
  }
  return leadOf(situationOf(game).position, side);
}

/** Each opening is played twice, with the sides swapped. */
async function match(hero: Mover, rival: Mover, games: number, opening: (random: Random) => Game): Promise<number[]> {
  const leads: number[] = [];
  for (let game = 0; game < games; game++) {
    const start = opening(seededRandom(game >> 1));
    leads.push(await playOut(start, hero, rival, game % 2 === 0 ? "south" : "north", seededRandom(1000 + game)));
  }
  return leads;
}

function resultRow(name: string, leads: number[]): string[] {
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

const HEAD = ["Match", "Wins", "Ties", "Losses", "Score"];
const usualStart = (): Game => makeGame({}, "standard");

async function* ladder(solver: Solver, games: number): AsyncGenerator<Section> {
  const [easy, medium, hard] = [atLevel(solver, "easy"), atLevel(solver, "medium"), atLevel(solver, "hard")];
  const rows = [
    resultRow("easy against random", await match(easy, atRandom, games, usualStart)),
    resultRow("medium against easy", await match(medium, easy, games, usualStart)),
    resultRow("hard against medium", await match(hard, medium, games, usualStart)),
  ];

  // Each game's first proven value is what perfect was entitled to at that point, and it only ever rises.
  const promised: number[] = [];
  const perfect: Mover = async (puzzle, random) => {
    const { pit, proven } = await chooseMove(solver, puzzle, "perfect", random);
    assert(proven);
    promised.push((await solver.analyze(puzzle, { best: true, withoutLine: true })).value);
    return pit;
  };
  const leads: Record<Player, number[]> = { south: [], north: [] };
  const leadsFromWins: number[] = [];
  for (let game = 0; game < games; game++) {
    const side = game % 2 === 0 ? "south" : "north";
    promised.length = 0;
    const lead = await playOut(usualStart(), perfect, hard, side, seededRandom(1000 + game));
    assert(lead >= Math.max(...promised));
    if (side === "north" && Math.max(...promised) > 0) leadsFromWins.push(lead);
    leads[side].push(lead);
  }
  rows.push(resultRow("perfect against hard", [...leads.south, ...leads.north]));
  yield {
    title: "The levels",
    method: `${games} seeded games each on standard 6 × 4, with the sides swapped every game.`,
    head: HEAD,
    rows,
  };

  yield {
    title: "Perfect play in those games",
    method: "Every move was proven.",
    head: ["Measure", "Result"],
    rows: [
      ["smallest win as first player", String(Math.min(...leads.south))],
      ["games as second player that became a win", String(leadsFromWins.length)],
      ["of those, won", String(leadsFromWins.filter((lead) => lead > 0).length)],
    ],
  };
}

async function replyTimes(games: number, cacheDir: string): Promise<Section> {
  await buildTables({ cacheDir, seeds: STORED_SEEDS });
  const rival = new Solver(nodeHost, { workers: 1 });
  const replies: number[] = [];
  for (let game = 0; game < games; game++) {
    // As in a new process: nothing is left over from the last game but the files.
    const solver = openSolver({ cacheDir }, { archive: undefined });
    const perfect: Mover = async (puzzle, random) => {
      const run = await timed(() => chooseMove(solver, puzzle, "perfect", random));
      assert(run.result.proven);
      replies.push(run.seconds);
      return run.result.pit;
    };
    const side = game % 2 === 0 ? "south" : "north";
    await playOut(usualStart(), perfect, atLevel(rival, "medium"), side, seededRandom(2000 + game));
    await solver.close();
  }
  replies.sort((a, b) => a - b);
  return {
    title: "How long perfect takes to reply",
    method: `${replies.length} replies in ${games} games against medium. Each game starts with only the stored table to ${STORED_SEEDS} seeds, with no book, and there is no thinking on the rival's time.`,
    head: ["Replies", "Take at most"],
    rows: [
      ["nine in ten", seconds(replies[Math.floor(0.9 * replies.length)] ?? 0)],
      ["all", seconds(replies.at(-1) ?? 0)],
    ],
  };
}

async function againstPlain(games: number): Promise<Section> {
  const rows = [];
  for (const size of [6, 8]) {
    const opening = (random: Random): Game => {
      let game = makeGame({ pits: size, seeds: size }, "standard");
      while (game.moves.length < OPENING_MOVES) game = withMove(game, atRandom(puzzleOf(game), random));
      return game;
    };
    const engine = atLevel(new Solver(nodeHost, { workers: 1 }), "perfect", EQUAL_SECONDS);
    const plain: Mover = (puzzle) => new PlainAlphaBeta(puzzle).choose(EQUAL_SECONDS).pit;
    rows.push(resultRow(`${size} × ${size}`, await match(engine, plain, games, opening)));
  }
  const terms = `one thread and ${1000 * EQUAL_SECONDS} ms a move each`;
  const method = `${games} games a board, ${terms}. Each opening of ${OPENING_MOVES} random moves is played from both sides.`;
  return { title: "Against plain deepening alpha-beta", method, head: HEAD, rows };
}

export async function* matches({ long }: Settings): AsyncGenerator<Section> {
  const solver = new Solver(nodeHost);
  yield* ladder(solver, long ? 200 : 20);
  await solver.close();
  yield await inScratchFolder((folder) => replyTimes(long ? 10 : 2, folder));
  yield await againstPlain(long ? 60 : 10);
}
