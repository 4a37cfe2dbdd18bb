import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import { nodeHost } from "../../src/node/host.js";
import { FileSolver } from "../../src/solvers/file-solver.js";
import { CLI, scratch, start } from "../support/cli.js";
import { reference } from "../support/data.js";

const AT_ONCE = { proofs: { ms: 0, minMsEach: 0 }, engines: { ms: 0, minMsEach: 0 } };

test.skipIf(nodeHost.cores < 2)("small requests go to the threads, and a large one stays here", async () => {
  const solver = new FileSolver({ cache: false, workers: 2, memory: "2G" }, AT_ONCE);
  // The threads' engines have their own copy of the class.
  const { calls: searchedAlone } = vi.spyOn(Engine.prototype, "run").mock;
  const lines = (game, time?) => solver.run({ call: "findLines", ...stateInPlay(makeGame(game, "relay")) }, { time });
  const rows = reference("first-turn").filter(
    ({ choicePoints, pits, seeds }) => choicePoints < 1000 && 2 * pits * seeds <= 60,
  );
  const agrees = async ({ pits, seeds, capture, shortest, max }) =>
    expect(await lines({ pits, seeds, capture })).toMatchObject({ complete: true, shortest, max });
  try {
    for (const row of rows.slice(0, 2)) await agrees(row);
    expect(solver.room).toBeGreaterThan(1);
    await Promise.all(rows.map(agrees));
    const refused = solver.run({ call: "findLines", ...stateInPlay(makeGame({}, "relay")), target: -1 });
    await expect(refused).rejects.toMatchObject({ code: "option" });
    expect(searchedAlone.length).toBe(1);

    const [large] = await Promise.all([lines({ pits: 12, seeds: 12 }, 0.05), ...rows.map(agrees)]);
    expect(large).toMatchObject({ complete: false, max: { bound: 282 } });
    expect(searchedAlone.length).toBeGreaterThan(1);
  } finally {
    await solver.close();
  }
});

test("proofs travel in batches of one game, and one that is too large for them is answered alone", async ({
  onTestFinished,
}) => {
  const solver = new FileSolver({ cache: false, workers: 2, memory: "64M" }, AT_ONCE);
  const alone = new Engine(nodeHost, { workers: 1 });
  const run = vi.spyOn(Engine.prototype, "run");
  onTestFinished(() => run.mockRestore());
  onTestFinished(() => solver.close());
  const rowsOf = (variant, count, seeds) => {
    const positions = samplePositions(stateInPlay(makeGame({}, variant)), seeds, seededRandom(1));
    return Array.from({ length: count }, () => ({ call: "analyze", ...positions.next().value }));
  };
  const [small, large] = [rowsOf("standard", 200, [8, 24]), rowsOf("standard", 1, [41, 42])];
  const rows = [...small, ...large, ...small, ...rowsOf("mangala", 200, [8, 20]), ...small.slice(0, 5)];
  const answers = [];
  for (const [index, row] of rows.entries()) {
    answers.push(solver.run(row));
    for (const answer of answers.slice(0, Math.max(0, index + 2 - solver.room))) await answer;
  }
  await Promise.all(answers);
  const batches = run.mock.calls.flatMap(([{ requests }]) => (requests ? [requests] : []));
  expect(batches.flat().length).toBeGreaterThan(500);
  expect(batches.filter((batch) => new Set(batch.map(({ rules }) => rules.variant)).size > 1)).toEqual([]);
  expect(run.mock.calls.map(([request]) => request)).toContain(large[0]);
  for (const [index, row] of rows.entries()) {
    const { position, rules, moves, best } = await alone.run(row);
    expect(await answers[index]).toMatchObject({ position, rules, moves, best, complete: true });
  }
});

test("a file on eight cores prints no warning", async () => {
  const preload = join(scratch(), "cores.cjs");
  writeFileSync(preload, 'require("node:os").availableParallelism = () => 8;');
  const { child, ended } = start(process.execPath, [
    "--require",
    preload,
    CLI,
    ..."analyze --depth 10 --file - --csv --memory 2G".split(" "),
  ]);
  child.stdin.end("4,4,4,4,4,4/0/4,4,4,4,4,4/0\n".repeat(600));
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});
