import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { CLI, commandOf, inScratchFolder, race, type Settings } from "../measure.js";
import { type Section, seconds, times } from "../report.js";

interface Answer {
  value?: number;
  max?: object;
  turns?: number;
  complete: boolean;
  stats: { jobs: number };
}

/** The command, its rounds, and whether it is long enough to be journaled. */
const RUNS: [args: string, rounds: number, isJournaled: boolean][] = [
  ["--find both", 31, false],
  ["analyze --position 0,3,0,2,0,3/14/0,1,3,0,1,7/14", 31, false],
  ["--pits 7 --seeds 7 --find max", 11, true],
  ["count --seeds 7", 5, true],
  ["analyze --best", 3, true],
];
const LONG_RUN: (typeof RUNS)[number] = ["analyze --best --seeds 5 --memory 4G", 1, true];

export async function* jobs({ against, long }: Settings): AsyncGenerator<Section> {
  if (against === undefined) return;
  const rows = await inScratchFolder(async (folder) => {
    const found: string[][] = [];
    for (const [args, rounds, isJournaled] of long ? [...RUNS, LONG_RUN] : RUNS) {
      const journal = (): string[] =>
        isJournaled ? ["--journal", join(mkdtempSync(join(folder, "run-")), "journal")] : [];
      const [theirs, ours] = await race(
        rounds,
        (): Answer => commandOf(resolve(against, "dist", "cli.js"), `${args} --exact`),
        (): Answer => commandOf(CLI, `${args} --exact`, ...journal()),
      );
      const gist = ({ value, max, turns, complete }: Answer): unknown[] => [value, max, turns, complete];
      assert.deepEqual(gist(ours.result), gist(theirs.result));
      const figures = [seconds(theirs.seconds), seconds(ours.seconds), times(ours.seconds / theirs.seconds)];
      found.push([`\`${args}\``, String(rounds), ...figures, String(ours.result.stats.jobs)]);
    }
    return found;
  });
  yield {
    title: "Against another build",
    method: "Whole processes from nothing, taking turns. All but the first two write a journal in this build.",
    head: ["Command", "Best of", "That build", "This one", "Time taken", "Jobs"],
    rows,
  };
}
