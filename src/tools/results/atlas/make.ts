import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findLines } from "../../../index.js";
import { describeMachine } from "../../report.js";
import { boardsOf, solveEach } from "../resumable.js";
import { ATLAS_VARIANTS, ATLAS_VERSION, type Atlas, type Board, type Cell, journalOf, SIZES } from "./atlas.js";
import { atlasHeatMap } from "./heat-map.js";
import { atlasMarkdown } from "./markdown.js";

const SECONDS = 5;

async function solve(board: Board, time: number): Promise<Cell> {
  const journal = existsSync(journalOf(board)) ? journalOf(board) : undefined;
  const { shortest = null, shortestProven, max } = await findLines({ ...board, time, journal, cache: false });
  if (!max) throw new Error(`no line for ${JSON.stringify(board)}`);
  return { ...board, canWin: shortest !== null || (shortestProven ? false : null), shortest, max };
}

export async function makeAtlas(folder: string, time = SECONDS): Promise<void> {
  const partial = join(folder, `atlas-v${ATLAS_VERSION}-${time}s.partial`);
  const cells = await solveEach(boardsOf(ATLAS_VARIANTS, SIZES.length), partial, (board) => solve(board, time));
  const head = JSON.stringify({ version: ATLAS_VERSION, secondsEach: time, machine: describeMachine() });
  const rows = cells.map((cell) => JSON.stringify(cell)).join(",\n");
  writeFileSync(join(folder, "atlas.json"), `${head.slice(0, -1)},"cells":[\n${rows}\n]}\n`);
}

export function drawAtlas(folder: string): void {
  const atlas: Atlas = JSON.parse(readFileSync(join(folder, "atlas.json"), "utf8"));
  writeFileSync(join(folder, "atlas.md"), atlasMarkdown(atlas));
  writeFileSync(join(folder, "atlas.svg"), atlasHeatMap(atlas));
}
