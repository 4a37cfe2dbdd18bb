// Times the built product. Every answer that is timed is also checked, and a wrong one stops the run.

import { writeFileSync } from "node:fs";
import { Argument, program } from "commander";
import { bold, print, table, wrap } from "../src/cli/output.js";
import { packageFile } from "../src/node/package-files.js";
import { describeMachine } from "../src/tools/report.js";
import type { Settings } from "./measure.js";
import { markdownReport, type Section } from "./report.js";
import { effort } from "./suites/effort.js";
import { features } from "./suites/features.js";
import { firstTurn } from "./suites/first-turn.js";
import { forecast } from "./suites/forecast.js";
import { labels } from "./suites/labels.js";
import { longProofs } from "./suites/long-proofs.js";
import { matches } from "./suites/matches.js";
import { networks } from "./suites/networks.js";
import { perfectPlay } from "./suites/perfect-play.js";
import { queue } from "./suites/queue.js";
import { speedUps } from "./suites/speed-ups.js";
import { strength } from "./suites/strength.js";

interface Suite {
  title: string;
  run: (settings: Settings) => AsyncGenerator<Section>;
  isQuick?: true;
  /** The options that change its page. */
  takes?: (keyof Settings)[];
  /** Whether --save leaves it out of results/, as it does a comparison with another build. */
  onlyPrints?: true;
}

const SUITES: Record<string, Suite> = {
  "first-turn": { title: "First-turn benchmark", run: firstTurn, isQuick: true },
  "perfect-play": {
    title: "Perfect-play benchmark",
    run: perfectPlay,
    isQuick: true,
    takes: ["peer", "irving"],
  },
  features: { title: "Every feature", run: features },
  labels: { title: "Labelling positions", run: labels },
  matches: { title: "Matches", run: matches },
  "speed-ups": { title: "Against another build", run: speedUps, takes: ["against"], onlyPrints: true },
  strength: { title: "Strength where no proof is in reach", run: strength, takes: ["against"] },
  queue: { title: "Many machines", run: queue },
  effort: { title: "Effort", run: effort },
  networks: { title: "Networks", run: networks },
  forecast: { title: "Forecasts", run: forecast },
  "long-proofs": { title: "Long proofs", run: longProofs },
};

program
  .name("npm run bench --")
  .addArgument(new Argument("[suites...]", "default: the first two, or all under --long").choices(Object.keys(SUITES)))
  .option("--long", "add the slow rows and more rounds", false)
  .option("--peer <path>", "a CMancala binary to compare with")
  .option("--irving <path>", "kalah-s of Irving's solver to compare with, with its generator beside it")
  .option("--against <folder>", "another build of this package to compare with")
  .option("--save", "rewrite the pages of the suites that have one")
  .parse();
const settings = program.opts<Settings>();

print(describeMachine());
for (const [name, suite] of Object.entries(SUITES)) {
  if (!(program.args.length > 0 ? program.args.includes(name) : suite.isQuick || settings.long)) continue;
  const sections: Section[] = [];
  for await (const section of suite.run(settings)) {
    sections.push(section);
    print(`\n${bold(section.title)}\n${wrap(section.method)}\n${table(section.head, section.rows, "l")}`);
  }
  const given = (suite.takes ?? []).filter((option) => settings[option] !== undefined);
  const flags = `${settings.long ? " --long" : ""}${given.map((option) => ` --${option} PATH`).join("")}`;
  const report = markdownReport(suite.title, `npm run bench -- ${name}${flags} --save`, sections);
  if (settings.save && !suite.onlyPrints) writeFileSync(packageFile("results", `${name}.md`), report);
}
