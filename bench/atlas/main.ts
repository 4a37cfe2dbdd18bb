// Regenerates the atlas in results/. Each board is saved as it is finished, so an interrupted run goes on from there.

import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { numberFlag } from "../../src/cli/flags.js";
import { findLines } from "../../src/index.js";
import { describeMachine } from "../report.js";
import {
  ATLAS_VARIANTS,
  ATLAS_VERSION,
  type Atlas,
  type Board,
  type Cell,
  journalOf,
  proofOf,
  SIZES,
} from "./atlas.js";
import { atlasHeatMap } from "./heat-map.js";
import { atlasMarkdown } from "./markdown.js";

function nameOf({ variant, pits, seeds }: Board): string {
  return `${variant} ${pits} × ${seeds}`;
}

function readFinished(path: string): Map<string, Cell> {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  // What follows the last line break was cut off in mid-write.
  const whole = lines.slice(0, -1);
  writeFileSync(path, whole.map((line) => `${line}\n`).join(""));
  return new Map(whole.map((line) => JSON.parse(line) as Cell).map((cell) => [nameOf(cell), cell]));
}

async function solve(board: Board, time: number): Promise<Cell> {
  const journal = existsSync(journalOf(board)) ? journalOf(board) : undefined;
  const { shortest = null, shortestProven, max } = await findLines({ ...board, time, journal, cache: false });
  if (!max) throw new Error(`no line for ${nameOf(board)}`);
  return { ...board, canWin: shortest !== null || (shortestProven ? false : null), shortest, max };
}

function writeAtlas(folder: string, atlas: Atlas): void {
  const { cells, ...head } = atlas;
  const rows = cells.map((cell) => JSON.stringify(cell)).join(",\n");
  writeFileSync(join(folder, "atlas.json"), `${JSON.stringify(head).slice(0, -1)},"cells":[\n${rows}\n]}\n`);
  writeFileSync(join(folder, "atlas.md"), atlasMarkdown(atlas));
  writeFileSync(join(folder, "atlas.svg"), atlasHeatMap(atlas));
}

const { time, out, redraw } = program
  .addOption(numberFlag("--time <seconds>", "for each board").default(5))
  .option("--out <folder>", "where to write", "results")
  .option("--redraw", "remake the table and the picture from atlas.json")
  .parse()
  .opts<{ time: number; out: string; redraw?: boolean }>();

if (redraw) {
  writeAtlas(out, JSON.parse(readFileSync(join(out, "atlas.json"), "utf8")));
} else {
  mkdirSync(out, { recursive: true });
  const partial = join(out, `atlas-v${ATLAS_VERSION}-${time}s.partial`);
  const finished = readFinished(partial);
  if (finished.size > 0) console.error(`Going on after ${finished.size} finished boards.`);
  const boards = ATLAS_VARIANTS.flatMap((variant) =>
    SIZES.flatMap((pits) => SIZES.map((seeds) => ({ variant, pits, seeds }))),
  );
  const cells: Cell[] = [];
  for (const board of boards) {
    const cell = finished.get(nameOf(board)) ?? (await solve(board, time));
    cells.push(cell);
    if (finished.has(nameOf(board))) continue;
    appendFileSync(partial, `${JSON.stringify(cell)}\n`);
    console.error(`${cells.length}/${boards.length} ${nameOf(board)}: ${cell.max.score}, proven: ${proofOf(cell)}`);
  }
  writeAtlas(out, { version: ATLAS_VERSION, secondsEach: time, machine: describeMachine(), cells });
  rmSync(partial);
}
