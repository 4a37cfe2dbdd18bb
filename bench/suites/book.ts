import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Engine } from "../../src/engine/engine.js";
import type { AnalysisAnswer, ReviewAnswer } from "../../src/engine/request.js";
import { type Game, makeGame, pitsOf, stateInPlay, stateOf, withMove } from "../../src/game/game.js";
import { legalPits, seedsInPits } from "../../src/game/position.js";
import { seededRandom, shuffled } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { CLI, command, type Settings, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";

const start = (): Game => makeGame({}, "standard");

function oneMoveOn(games: readonly Game[]): Game[] {
  return games.flatMap((game) => legalPits(stateOf(game)).map((pit) => withMove(game, pit)));
}

/** A whole process with an empty cache folder. */
function timeCommand(name: string, game: Game): Promise<number> {
  return inScratchFolder(async (folder) => {
    const moves = game.moves.length > 0 ? ["--moves", pitsOf(game).join()] : [];
    const run = await timed(() =>
      command<AnalysisAnswer | ReviewAnswer>(`${name} --exact`, ...moves, "--cache-dir", folder),
    );
    assert(run.result.complete);
    return run.seconds;
  });
}

async function row(title: string, name: string, games: readonly Game[]): Promise<string[]> {
  const times = [];
  for (const game of games) times.push(await timeCommand(name, game));
  times.sort((a, b) => a - b);
  return [title, String(times.length), seconds(times[times.length >> 1] ?? 0), seconds(times.at(-1) ?? 0)];
}

async function gameAt(level: "easy" | "medium" | "hard", solver: Engine, seed: number): Promise<Game> {
  const random = seededRandom(seed);
  let game = start();
  while (stateOf(game).toMove !== null)
    game = withMove(game, (await chooseMove(solver, stateInPlay(game), level, random)).pit);
  return game;
}

export async function* book({ long }: Settings): AsyncGenerator<Section> {
  const levels = [[start()]];
  while (levels.length <= 5) levels.push(oneMoveOn(levels.at(-1) ?? []));
  const early = levels.slice(0, 4).flat();
  const later = shuffled(levels.slice(4).flat(), seededRandom(1));
  const fullest = later.toSorted((a, b) => seedsInPits(stateOf(b).position) - seedsInPits(stateOf(a).position));
  const solver = new Engine(nodeHost, { workers: 1 });
  const games = [];
  for (const level of ["easy", "medium", "hard"] as const) {
    for (let seed = 0; seed < (long ? 3 : 1); seed++) games.push(await gameAt(level, solver, seed));
  }
  const sample = long ? 30 : 5;
  const rows = [
    await row("`analyze`, within three moves of the start", "analyze", long ? early : early.slice(0, 7)),
    await row("`analyze`, four or five moves in, at random", "analyze", later.slice(0, sample)),
    await row("the same, with the most seeds in the pits", "analyze", fullest.slice(0, sample)),
    await row("`review` of whole games by easy, medium and hard", "review", games),
  ];
  const first = await inScratchFolder((folder) =>
    timed(() =>
      spawnSync(process.execPath, [CLI, ..."play --level perfect --first computer --cache-dir".split(" "), folder], {
        encoding: "utf8",
      }),
    ),
  );
  assert.match(first.result.stdout, /The computer sows pit 3/);
  rows.push(["`play --level perfect`, through its first turn", "1", seconds(first.seconds), seconds(first.seconds)]);
  const method =
    "Kalah(6,4). Whole processes with an empty cache folder, once each. Every value and main line is proven.";
  yield { title: "With the book", method, head: ["Command", "Runs", "Median", "Slowest"], rows };
}
