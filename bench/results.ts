// Remakes the tables of boards in results/.

import { mkdirSync } from "node:fs";
import { Argument, program } from "commander";
import { numberFlag } from "../src/cli/flags.js";
import { drawAtlas, makeAtlas } from "./atlas/make.js";
import { drawSolved, makeSolved } from "./solved.js";

const TABLES = { atlas: { make: makeAtlas, draw: drawAtlas }, solved: { make: makeSolved, draw: drawSolved } };

const { time, out, redraw } = program
  .name("npm run results --")
  .addArgument(new Argument("[tables...]", "default: both").choices(Object.keys(TABLES)))
  .addOption(numberFlag("--time <seconds>", "for each board (default: 5 in the atlas, and 20 in solved)"))
  .option("--out <folder>", "where to write", "results")
  .option("--redraw", "only remake the pages from their JSON")
  .parse()
  .opts<{ time?: number; out: string; redraw?: boolean }>();

mkdirSync(out, { recursive: true });
for (const [name, { make, draw }] of Object.entries(TABLES)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  if (!redraw) await make(out, time);
  draw(out);
}
