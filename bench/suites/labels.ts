// What it costs to label training positions, and how far off the quick labels are.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AnalysisAnswer } from "../../src/engine/request.js";
import { uncatchable } from "../../src/game/game-over.js";
import { legalPits, rowsSeenBy, sum } from "../../src/game/position.js";
import { wholeSeeds } from "../../src/game/value.js";
import { withCommas } from "../../src/text/narration.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { CLI, node, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";

const SET = 200_000;
const DEPTH = 10;
/** The seeds left, the flags that label them, and how many positions are timed. */
const RUNS: [seedsLeft: string, flags: string, count: number][] = [
  ["1-20", "--best", SET],
  ["21-30", "--best", 50_000],
  ["31-40", "--best", 3000],
  ["1-48", "--best", 1000],
  ["1-48", `--best --depth ${DEPTH}`, 20_000],
];
const COMPARED = 500;

const run = (args: string, ...more: string[]): string => node(CLI, ...args.split(" "), ...more);
const answersIn = (lines: string): AnalysisAnswer[] =>
  lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const percent = (count: number, of: number): string => `${((100 * count) / of).toFixed(1)}%`;

function sampleIn(folder: string, seedsLeft: string, count: number): string {
  const path = join(folder, "positions.txt");
  writeFileSync(path, run(`positions --undecided --random-seed 1 --seeds-left ${seedsLeft} --count ${count}`));
  return path;
}

async function costs(folder: string): Promise<Section> {
  const rows = [];
  for (const [seedsLeft, flags, count] of RUNS) {
    const path = sampleIn(folder, seedsLeft, count);
    const labelled = await timed(() => run(`analyze ${flags} --csv --no-cache --file`, path));
    assert.equal(labelled.result.trim().split("\n").length, count + 1);
    const whole = (labelled.seconds * SET) / count;
    const scaled =
      whole < 600 ? seconds(whole) : whole < 5400 ? `${Math.round(whole / 60)} min` : `${(whole / 3600).toFixed(1)} h`;
    rows.push([
      seedsLeft,
      `\`${flags}\``,
      withCommas(count),
      seconds(labelled.seconds),
      `${count < SET ? "about " : ""}${scaled}`,
    ]);
  }
  const method = `\`analyze --file --csv --no-cache\` on Kalah positions from \`positions --undecided\`, once each. The last column is scaled from the time measured. That overstates the proofs, as a longer file builds a larger endgame table.`;
  return { title: "Time", method, head: ["Seeds left", "Flags", "Positions", "Time", `For ${withCommas(SET)}`], rows };
}

function errors(folder: string): Section {
  const path = sampleIn(folder, "1-48", COMPARED);
  const exact = answersIn(run("analyze --exact --json --no-cache --file", path));
  const quick = answersIn(run(`analyze --best --depth ${DEPTH} --json --file`, path));
  const pairs = exact.map((truth, index) => ({ truth, label: quick[index] ?? truth }));
  assert(quick.length === COMPARED && exact.every(({ complete }) => complete));
  const share = (holds: (pair: (typeof pairs)[number]) => boolean): string =>
    percent(pairs.filter(holds).length, COMPARED);
  const meanError = sum(pairs.map(({ truth, label }) => Math.abs(truth.value - label.value))) / COMPARED;
  return {
    title: `The error of \`--depth ${DEPTH}\``,
    method: `Against the exact values of ${COMPARED} such positions, with any number of seeds left.`,
    head: ["Measure", "Result"],
    rows: [
      ["Mean error of `value`", `${meanError.toFixed(2)} seeds`],
      [
        "`value`, rounded, has the right winner",
        share(({ truth, label }) => Math.sign(truth.value) === Math.sign(wholeSeeds(label.value))),
      ],
      [
        "`best` is a best move",
        share(({ truth, label }) => truth.moves?.find(({ pit }) => pit === label.best)?.value === truth.value),
      ],
    ],
  };
}

function leftOut(): Section {
  const states = answersIn(run(`positions --random-seed 1 --json --count ${SET}`));
  const different = new Set(states.map(({ position, toMove }) => String(rowsSeenBy(position, toMove)))).size;
  return {
    title: "What `--undecided` leaves out",
    method: `Of ${withCommas(SET)} positions that are made without it, with any number of seeds left.`,
    head: ["Kind", "Share"],
    rows: [
      ["Already decided", percent(states.filter(({ position }) => uncatchable(position)).length, SET)],
      ["One legal move", percent(states.filter((state) => legalPits(state).length === 1).length, SET)],
      ["The pits of an earlier row, as its mover sees them", percent(SET - different, SET)],
    ],
  };
}

export async function* labels(): AsyncGenerator<Section> {
  yield await inScratchFolder(costs);
  yield await inScratchFolder(async (folder) => errors(folder));
  yield leftOut();
}
