// Remakes the proofs, the tables of boards, the rules check and the strategy page in results/.

import { mkdirSync } from "node:fs";
import { Argument, program } from "commander";
import { numberFlag } from "../../cli/flags.js";
import { drawAtlas, makeAtlas } from "./atlas/make.js";
import { makeProofs } from "./proofs.js";
import { makeRulesCheck } from "./rules-check.js";
import { drawSolved, makeSolved } from "./solved.js";
import { makeStrategy } from "./strategy/make.js";
import { drawStrategy } from "./strategy/markdown.js";

interface Result {
  make(folder: string, time?: number): Promise<void>;
  draw?(folder: string): void;
}

const RESULTS: Record<string, Result> = {
  proofs: { make: makeProofs },
  atlas: { make: makeAtlas, draw: drawAtlas },
  solved: { make: makeSolved, draw: drawSolved },
  "rules-check": { make: makeRulesCheck },
  strategy: { make: makeStrategy, draw: drawStrategy },
};

const { time, out, redraw } = program
  .name("npm run results --")
  .addArgument(new Argument("[results...]", "default: all").choices(Object.keys(RESULTS)))
  .addOption(numberFlag("--time <seconds>", "for each board (default: 5 in the atlas, and 20 in solved)"))
  .option("--out <folder>", "where to write", "results")
  .option("--redraw", "only remake the pages from their JSON")
  .parse()
  .opts<{ time?: number; out: string; redraw?: boolean }>();

mkdirSync(out, { recursive: true });
for (const [name, { make, draw }] of Object.entries(RESULTS)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  if (!redraw) await make(out, time);
  draw?.(out);
}
