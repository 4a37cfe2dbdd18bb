import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import type { AnalysisAnswer, CountAnswer, LinesAnswer } from "../../src/engine/request.js";
import { formatPosition } from "../../src/game/notation.js";
import { seedsInRow, sum } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { CLI, node, race, type Settings, versionIn } from "../measure.js";
import { type Section, seconds, times } from "../report.js";
import { shuffledBoards } from "../shuffled.js";

/** FILE stands for a file of `rows` positions, with their seeds in the pits in that range. */
interface Run {
  args: string;
  rounds: number;
  /** The time depends on which thread finds a line first, so the best of several runs is no measure of it. */
  isMean?: true;
  file?: { rows: number; seeds: [min: number, max: number] };
  isLong?: true;
}

/** A whole game of Kalah between `easy` and `medium`. */
const GAME = "3,6,2,1,4,4,2,5,3,1,3,5,4,4,6,2,5,5,4,4,6,6,3,6,1,4,6,4,3,5,6,2,6,5,6,5,6,2,6,4,4,1,3,5,5,6,2,6";

const RUNS: Run[] = [
  { args: "--find both", rounds: 21 },
  { args: "analyze --position 0,3,0,2,0,3/14/0,1,3,0,1,7/14", rounds: 21 },
  { args: "count --seeds 7", rounds: 3 },
  { args: "--pits 7 --seeds 7 --find max", rounds: 5 },
  { args: "--pits 7 --seeds 8 --find max", rounds: 11, isMean: true },
  { args: "--pits 8 --seeds 6 --find max", rounds: 11, isMean: true },
  { args: "--pits 8 --seeds 8 --find max --memory 4G", rounds: 1, isLong: true },
  { args: "analyze --best", rounds: 5 },
  { args: "analyze --best --seeds 5 --memory 4G", rounds: 1, isLong: true },
  { args: `review --moves ${GAME}`, rounds: 3 },
  { args: "review --pits 4 --seeds 3 --moves 1,1,2,3,1,4,2,1", rounds: 21 },
  { args: "tables build --variant avalanche --seeds 17", rounds: 3 },
  { args: "analyze --file FILE", rounds: 2, file: { rows: 2000, seeds: [4, 12] } },
  { args: "analyze --best --file FILE", rounds: 1, file: { rows: 20_000, seeds: [21, 31] } },
  { args: "analyze --file FILE", rounds: 2, file: { rows: 3000, seeds: [28, 36] } },
  { args: "--variant avalanche --file FILE", rounds: 2, file: { rows: 8000, seeds: [8, 24] } },
  { args: "--variant avalanche --file FILE", rounds: 1, file: { rows: 3000, seeds: [44, 48] } },
];

/** The games whose shuffled boards are proven: their flags, pits and seeds in a row. */
const SHUFFLED: [flags: string, pits: number, rowSeeds: number][] = [
  ["--variant standard", 6, 24],
  ["--capture opposite", 6, 24],
  ["--empty-row pass", 6, 24],
  ["--leftovers finisher", 6, 24],
  ["--leftovers none", 6, 24],
  ["--capture none", 6, 15],
  ["--pits 4", 4, 38],
  ["--pits 5", 5, 29],
  ["--pits 7", 7, 23],
  ["--pits 8", 8, 20],
  ["--variant mangala", 6, 21],
  ["--variant avalanche", 6, 24],
];
const SHUFFLED_BOARDS = 20;

/** Six pits a side and 48 seeds, of which those in play are scattered at random. */
function scatteredPositions({ rows, seeds: [min, max] }: NonNullable<Run["file"]>): string {
  const random = seededRandom(1);
  const below = (count: number): number => Math.floor(random() * count);
  const lines: string[] = [];
  while (lines.length < rows) {
    const inPlay = min + below(max - min + 1);
    const pits = Array.from({ length: inPlay }, () => below(12));
    const row = (first: number): number[] =>
      [0, 1, 2, 3, 4, 5].map((pit) => pits.filter((it) => it === first + pit).length);
    const store = Math.floor((48 - inPlay) * (0.3 + 0.4 * random()));
    const position = [...row(0), store, ...row(6), 48 - inPlay - store];
    if (seedsInRow(position, "south") > 0 && seedsInRow(position, "north") > 0) lines.push(formatPosition(position));
  }
  return `${lines.join("\n")}\n`;
}

function gistOf(json: string): unknown[] {
  const answer: Partial<AnalysisAnswer & LinesAnswer & CountAnswer> = JSON.parse(json);
  assert(answer.complete);
  return [
    answer.value,
    answer.best,
    answer.moves?.map(({ value }) => value),
    answer.shortest,
    answer.max,
    answer.turns,
  ];
}

/** Runs a command from nothing. It gives a function for what has to be the same in every build, so that this is not timed. */
function runIn(folder: string, cli: string, args: string): () => unknown {
  const words = args.split(" ").map((word) => (word === "FILE" ? join(folder, "positions.txt") : word));
  if (words[0] !== "tables") {
    const output = node(cli, ...words, "--exact", "--no-cache", "--json");
    return () => output.trim().split("\n").map(gistOf);
  }
  const cache = mkdtempSync(join(folder, "tables-"));
  node(cli, ...words, "--cache-dir", cache);
  return () => readdirSync(cache).map((name) => [name, crc32(readFileSync(join(cache, name)))]);
}

/** That build's seconds, and this one's. */
async function raceBuilds(folder: string, against: string, args: string, rounds: number): Promise<[number, number]> {
  const [theirs, ours] = await race(
    rounds,
    () => runIn(folder, resolve(against, "dist", "cli.js"), args),
    () => runIn(folder, CLI, args),
  );
  assert.deepEqual(ours.result(), theirs.result());
  return [theirs.seconds, ours.seconds];
}

function sideBySide(theirs: number, ours: number): string[] {
  return [seconds(theirs), seconds(ours), times(theirs / ours)];
}

async function compare(folder: string, against: string, { args, rounds, isMean, file }: Run): Promise<string[]> {
  if (file) writeFileSync(join(folder, "positions.txt"), scatteredPositions(file));
  const pairs: [number, number][] = [];
  do pairs.push(await raceBuilds(folder, against, args, isMean ? 1 : rounds));
  while (isMean && pairs.length < rounds);
  const meanOf = (build: 0 | 1): number => sum(pairs.map((pair) => pair[build])) / pairs.length;
  const name = `\`${args}\`${file ? `: ${file.rows} boards of ${file.seeds.join(" to ")} seeds` : ""}`;
  return [name, `${isMean ? "mean" : "best"} of ${rounds}`, ...sideBySide(meanOf(0), meanOf(1))];
}

async function shuffled(folder: string, against: string): Promise<Section> {
  const rows = [];
  for (const [flags, pits, rowSeeds] of SHUFFLED) {
    const pairs: [number, number][] = [];
    for (const board of shuffledBoards(SHUFFLED_BOARDS, 1, pits, rowSeeds)) {
      pairs.push(await raceBuilds(folder, against, `analyze --best ${flags} --position ${board}`, 1));
    }
    const [theirs, ours] = [pairs.map((pair) => pair[0]), pairs.map((pair) => pair[1])];
    const worst = [theirs, ours].map((each) => seconds(Math.max(...each))).join(" / ");
    rows.push([`\`${flags}\`, ${2 * rowSeeds} seeds`, ...sideBySide(sum(theirs), sum(ours)), worst]);
  }
  return {
    title: "Shuffled boards",
    method: `\`analyze --best\` in the same way, once each, on ${SHUFFLED_BOARDS} boards that the search was not tuned on.`,
    head: ["Game", "That build", "This one", "Speed", "The worst board"],
    rows,
  };
}

async function mixedFile(folder: string, against: string): Promise<Section> {
  const positions = scatteredPositions({ rows: 2000, seeds: [4, 12] })
    .trim()
    .split("\n");
  const mixed = positions.map((position, row) =>
    JSON.stringify({ variant: row % 2 ? "mangala" : "standard", position }),
  );
  const timesOf = (lines: string[]): Promise<[number, number]> => {
    writeFileSync(join(folder, "positions.txt"), lines.join("\n"));
    return raceBuilds(folder, against, "analyze --file FILE", 2);
  };
  const [sorted, alternating] = [
    await timesOf(mixed.toSorted((a, b) => Number(a.includes("mangala")) - Number(b.includes("mangala")))),
    await timesOf(mixed),
  ];
  return {
    title: "Two games in one file",
    method: "`analyze --file` on 2,000 endgames of up to 12 seeds, half Kalah and half Mangala. Best of two.",
    head: ["Rows", "That build", "This one", "Speed"],
    rows: [
      ["sorted by game", ...sideBySide(...sorted)],
      ["alternating", ...sideBySide(...alternating)],
    ],
  };
}

export async function* speedUps({ against, long }: Settings): AsyncGenerator<Section> {
  if (against === undefined) return;
  const rows: string[][] = [];
  for (const run of RUNS.filter(({ isLong }) => long || !isLong)) {
    rows.push(await inScratchFolder((folder) => compare(folder, against, run)));
  }
  yield {
    title: "Against another build",
    method: `Against version ${versionIn(against)}. Whole processes from nothing, taking turns. Both builds have to give the same answers, and the same tables.`,
    head: ["Command", "Runs", "That build", "This one", "Speed"],
    rows,
  };
  yield* await inScratchFolder(async (folder) => [await shuffled(folder, against), await mixedFile(folder, against)]);
}
