// How well this build chooses a move in 20 ms, beside another build.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Game, makeGame, stateInPlay } from "../../src/game/game.js";
import { sum } from "../../src/game/position.js";
import { type Random, seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import type * as Library from "../../src/index.js";
import { packageFile } from "../../src/node/package-files.js";
import type { Mover } from "../../src/tools/players.js";
import { HEAD, match, randomOpening, resultRow } from "../match.js";
import { type Settings, versionIn } from "../measure.js";
import { type Section, times } from "../report.js";
import { shuffledBoards } from "../shuffled.js";

const SECONDS = 0.02;
const OPENING_MOVES = 4;
const TERMS = `\`perfect\` on one thread with ${1000 * SECONDS} ms a move, and no book or stored table`;

const OPENINGS: Record<string, (random: Random) => Game> = {
  "Kalah 6 × 6": randomOpening({ seeds: 6 }, OPENING_MOVES),
  "Kalah 7 × 7": randomOpening({ pits: 7, seeds: 7 }, OPENING_MOVES),
  "Kalah 8 × 8": randomOpening({ pits: 8, seeds: 8 }, OPENING_MOVES),
  Mangala: randomOpening({ variant: "mangala" }, OPENING_MOVES),
  "Avalanche, shuffled": (random) =>
    makeGame({ position: shuffledBoards(1, Math.floor(1e9 * random()))[0] }, "avalanche"),
};

function libraryIn(folder: string): Promise<typeof Library> {
  return import(pathToFileURL(resolve(folder, "dist", "index.js")).href);
}

/** Lends `work` a player from each build, each with a fresh solver. */
async function withPlayers<T>(against: string, work: (ours: Mover, theirs: Mover) => Promise<T>): Promise<T> {
  const open = async (folder: string): Promise<[Mover, () => Promise<void>]> => {
    const solver = (await libraryIn(folder)).createSolver({ workers: 1, cache: false, time: SECONDS });
    const mover: Mover = async ({ rules, position, toMove }, random) => {
      const randomSeed = Math.floor(1e9 * random());
      return (await solver.chooseMove({ rules, position, toMove, level: "perfect", randomSeed })).pit;
    };
    return [mover, () => solver.close()];
  };
  const [[ours, closeOurs], [theirs, closeTheirs]] = await Promise.all([open(packageFile()), open(against)]);
  return work(ours, theirs).finally(() => Promise.all([closeOurs(), closeTheirs()]));
}

async function seedsLost(against: string, count: number): Promise<Section> {
  const random = seededRandom(1);
  const sources = [4, 5, 6].map((seeds) =>
    samplePositions(stateInPlay(makeGame({ seeds }, "standard")), [37, 44], random),
  );
  const states = Array.from({ length: count }, (_, index) => sources[index % sources.length]?.next().value);
  const chosen = await withPlayers(against, async (ours, theirs) => {
    const pits = [];
    for (const state of states) pits.push([await theirs(state, random), await ours(state, random)]);
    return pits;
  });
  const judge = (await libraryIn(packageFile())).createSolver({ cache: false, memory: "4G", time: Infinity });
  const losses: number[][] = [];
  for (const [index, state] of states.entries()) {
    const { value, moves = [] } = await judge.analyze(state);
    losses.push(
      (chosen[index] ?? []).map((pit) => value - (moves.find((move) => move.pit === pit)?.value ?? Number.NaN)),
    );
  }
  await judge.close();
  const meanOf = (build: number, measure: (loss: number) => number): number =>
    sum(losses.map((pair) => measure(pair[build] ?? 0))) / count;
  const row = (name: string, measure: (loss: number) => number): string[] => {
    const [theirs, ours] = [meanOf(0, measure), meanOf(1, measure)];
    return [name, theirs.toFixed(3), ours.toFixed(3), times(ours / theirs)];
  };
  return {
    title: "Against exact values",
    method: `${TERMS}, on ${count} Kalah positions of 37 to 44 seeds. They come from random games on 6 pits with 4, 5 and 6 seeds.`,
    head: ["Measure", `Version ${versionIn(against)}`, "This build", "Ratio"],
    rows: [row("Seeds lost a move", (loss) => loss), row("Share of moves that are not best", Math.sign)],
  };
}

export async function* strength({ against, long }: Settings): AsyncGenerator<Section> {
  if (against === undefined) return;
  const games = long ? 200 : 20;
  const rows = [];
  for (const [name, opening] of Object.entries(OPENINGS)) {
    rows.push(resultRow(name, await withPlayers(against, (ours, theirs) => match(ours, theirs, games, opening))));
  }
  yield {
    title: "Matches",
    method: `This build against version ${versionIn(against)}, both as ${TERMS}. There are ${games} games a row. Each opening, of ${OPENING_MOVES} random moves or a shuffled board, is played from both sides.`,
    head: HEAD,
    rows,
  };
  yield await seedsLost(against, long ? 600 : 60);
}
