import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PerftAnswer } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { sum } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import { createSolver } from "../../src/index.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { CLI, node, reference, timed } from "../measure.js";
import { megabytes, millions, type Section, seconds, whole } from "../report.js";

const LABELLED = 10_000;
const SERVER = { rounds: 3, calls: 1000, atOnce: 50, maxSeeds: 12 };

function perft(): Section {
  const known = reference<{ variant: string; counts: number[] }>("perft");
  const rows = Object.entries({ standard: 13, relay: 13 }).flatMap(([variant, depth]) =>
    [1, 2].map((workers) => {
      const flags = `perft --variant ${variant} --depth ${depth} --workers ${workers} --json`;
      const { counts, stats }: PerftAnswer = JSON.parse(node(CLI, ...flags.split(" ")));
      const first = known.find((row) => row.variant === variant)?.counts;
      assert.deepEqual(counts.slice(0, first?.length), first);
      const total = sum(counts);
      return [`${variant}, depth ${depth}`, String(workers), whole(total), millions(total / stats.seconds)];
    }),
  );
  const method = "On 6 × 4. The last move of a sequence is counted, and not played.";
  return { title: "Perft", method, head: ["Game", "Threads", "Sequences", "A second"], rows };
}

async function labelling(folder: string): Promise<Section> {
  const file = join(folder, "positions.txt");
  const made = await timed(() =>
    node(CLI, ...`positions --count ${LABELLED} --seeds-left 0-20 --random-seed 1`.split(" ")),
  );
  writeFileSync(file, made.result);
  const labelled = await timed(() => node(CLI, "analyze", "--file", file, "--csv", "--no-cache", "--exact"));
  assert.equal(labelled.result.trim().split("\n").length, LABELLED + 1);
  return {
    title: "Labelling positions",
    method: `${whole(LABELLED)} Kalah positions of up to 20 seeds, as whole processes from nothing.`,
    head: ["Command", "Time"],
    rows: [
      ["`positions`", seconds(made.seconds)],
      ["`analyze --file --csv`", seconds(labelled.seconds)],
    ],
  };
}

async function server(): Promise<Section> {
  const { rounds, calls, atOnce, maxSeeds } = SERVER;
  const positions = samplePositions(stateInPlay(makeGame({}, "standard")), [0, maxSeeds], seededRandom(1));
  const solver = createSolver({ cache: false });
  const rows = [];
  for (let round = 1; round <= rounds; round++) {
    const waiting = Array.from({ length: calls }, () => positions.next().value);
    const caller = async (): Promise<void> => {
      while (waiting.length > 0) assert((await solver.analyze(waiting.pop())).complete);
    };
    const run = await timed(() => Promise.all(Array.from({ length: atOnce }, caller)));
    rows.push([String(round), `${((1000 * run.seconds) / calls).toFixed(2)} ms`, megabytes(process.memoryUsage.rss())]);
  }
  await solver.close();
  return {
    title: "One solver for many callers",
    method: `Rounds of ${whole(calls)} calls of \`analyze\`, ${atOnce} at a time, on different Kalah endgames of up to ${maxSeeds} seeds. The first starts from nothing.`,
    head: ["Round", "A call", "The process's memory"],
    rows,
  };
}

export async function* kit(): AsyncGenerator<Section> {
  yield await server();
  yield perft();
  yield await inScratchFolder(labelling);
}
