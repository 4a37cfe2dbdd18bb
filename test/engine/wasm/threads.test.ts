import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { seededRandom } from "../../../src/game/random.js";
import { samplePositions } from "../../../src/game/sample.js";
import { countTurns, findLines } from "../../../src/index.js";
import { nodeHost } from "../../../src/node/host.js";
import { startHelpers } from "../../../src/node/threads.js";
import { scratch, start } from "../../support/cli.js";
import { startThreads } from "../../support/search.js";

test.each([
  ["exits in mid-task", "export default (task) => task === null || process.exit(1)"],
  ["throws", "export default (task) => { if (task) throw new Error('broken'); return true }"],
  ["cannot load", "not JavaScript"],
])("a worker that %s gives an error", async (_name, source) => {
  const file = join(scratch(), "worker.mjs");
  writeFileSync(file, source);
  const solver = new Engine({ ...nodeHost, startHelpers: (count) => startHelpers(count, file) }, { workers: 2 });
  const endless = stateInPlay(makeGame({ pits: 8, seeds: 8 }, "relay"));
  await expect(solver.run({ call: "countTurns", ...endless }, { time: Number.POSITIVE_INFINITY })).rejects.toThrow(
    /worker thread failed/,
  );
  await solver.close();
});

test("counts do not depend on the number of workers", async () => {
  const solver = new Engine(nodeHost, { workers: 3, memory: "16M" });
  await startThreads(solver);
  const three = await solver
    .run({ call: "countTurns", ...stateInPlay(makeGame({ seeds: 6 }, "relay")) })
    .finally(() => solver.close());
  const one = await countTurns({ seeds: 6, workers: 1 });
  expect(three.stats.workers).toBe(3);
  expect({ ...three, stats: one.stats }).toEqual(one);
  expect(one.turns).toBe(7_657_399);
});

test("a small job starts no thread", async () => {
  const startHelpers = () => expect.unreachable("a thread was started");
  const solver = new Engine({ ...nodeHost, startHelpers }, { workers: 8 });
  expect((await solver.run({ call: "findLines", ...stateInPlay(makeGame({}, "relay")) })).stats.workers).toBe(1);
});

test("a signal that is already aborted still gives a line", async () => {
  const answer = await findLines({ pits: 8, seeds: 8, signal: AbortSignal.abort() });
  expect(answer).toMatchObject({ complete: false, max: { proven: false } });
});

test("calls can run at the same time", async () => {
  const answers = await Promise.all([4, 5, 6].map((seeds) => findLines({ seeds, find: "max" })));
  expect(answers.map(({ max }) => max.score)).toEqual([44, 57, 69]);
});

test("a script that uses the built library, with threads, exits by itself", async () => {
  const script = `import { countTurns } from "mancala-solve";
    const stop = new AbortController();
    const onProgress = ({ soFar }) => soFar.stats.workers === 2 && stop.abort();
    const { complete, stats } = await countTurns({ pits: 8, seeds: 8, workers: 2, signal: stop.signal, onProgress });
    console.log(complete, stats.workers);`;
  const { ended } = start(process.execPath, ["--input-type=module", "-e", script]);
  expect(await ended).toEqual({ status: 0, stdout: "false 2\n", stderr: "" });
});

test("a worker that fails in a batch of small proofs gives an error", async () => {
  const file = join(scratch(), "worker.mjs");
  writeFileSync(file, "export default () => true; export function helpWithSmallProofs() { throw new Error('broken') }");
  const helpers = startHelpers(1, file);
  await helpers.ready;
  // With no endgame table to build, the helper is asked for nothing else.
  const solver = new Engine({ ...nodeHost, startHelpers: () => helpers }, { workers: 2 }, { growsTable: false });
  const positions = samplePositions(stateInPlay(makeGame({}, "standard")), [16, 18], seededRandom(1));
  const batchOf = (length) => ({
    call: "proveBatch",
    requests: Array.from({ length }, () => ({ call: "analyze", ...positions.next().value })),
  });
  // The first batch starts the helper.
  await solver.run(batchOf(2));
  await expect(solver.run(batchOf(50))).rejects.toThrow(/worker thread failed: broken/);
  await solver.close();
});
