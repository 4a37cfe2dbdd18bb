import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { createSolver, InputError } from "../../dist/index.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import { minimax } from "../support/minimax.js";

const ENDLESS = { pits: 10, seeds: 10, time: Number.POSITIVE_INFINITY };
const SMALL = { pits: 4, seeds: 3 };

function open(options) {
  const solver = createSolver({ cache: false, memory: "64M", ...options });
  onTestFinished(() => solver.close());
  return solver;
}

test("1,000 calls, 50 at a time, each get their own answer in the same memory", async () => {
  const solver = open();
  const start = stateInPlay(makeGame({ pits: 4, seeds: 3 }, "standard"));
  const positions = samplePositions(start, [2, 12], seededRandom(1));
  const { valueOfMove } = minimax(start.rules);
  const caller = async (calls) => {
    for (let call = 0; call < calls; call++) {
      const state = positions.next().value;
      const { position, moves } = await solver.analyze(state);
      expect(position).toEqual(state.position);
      for (const { pit, value } of moves) expect(value + 0).toBe(valueOfMove(state, pit) + 0);
    }
  };
  await caller(100);
  const before = process.memoryUsage.rss();
  await Promise.all(Array.from({ length: 50 }, () => caller(20)));
  expect(process.memoryUsage.rss() - before).toBeLessThan(64 * 2 ** 20);
});

test("a call's time starts with its turn", async () => {
  const solver = open({ time: 0.2 });
  const started = performance.now();
  const answers = await Promise.all([0, 1, 2].map(() => solver.analyze({ pits: 10, seeds: 10 })));
  for (const { stats } of answers) expect(stats.seconds).toBeGreaterThanOrEqual(0.2);
  // Calls that shared their time would be over sooner.
  expect(performance.now() - started).toBeGreaterThanOrEqual(600);
});

test("an aborted call leaves at once if it waits, and gives its best so far if it runs", async () => {
  const solver = open();
  const [running, waiting] = [new AbortController(), new AbortController()];
  const first = solver.analyze({ ...ENDLESS, signal: running.signal });
  const second = solver.analyze({ ...SMALL, signal: waiting.signal });
  const third = solver.analyze(SMALL);
  waiting.abort();
  await expect(second).rejects.toMatchObject({ name: "AbortError" });
  running.abort();
  expect(await first).toMatchObject({ complete: false });
  expect(await third).toMatchObject({ value: 6, complete: true });
});

test("bad input, or a callback that throws, spoils no other call", async () => {
  const solver = open();
  const fail = () => {
    throw new Error("mine");
  };
  const calls = [{ pits: 99 }, { ...ENDLESS, onProgress: fail }, SMALL].map((options) => solver.analyze(options));
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: expect.any(InputError) },
    { reason: { message: "mine" } },
    { value: { value: 6 } },
  ]);
});

test("its rules and size are defaults for every kind of call", async () => {
  const solver = open({ variant: "avalanche", pits: 3, seeds: 2 });
  const game = { rules: { variant: "avalanche" }, position: [2, 2, 2, 0, 2, 2, 2, 0] };
  for (const call of ["findLines", "countTurns", "analyze"]) expect(await solver[call]()).toMatchObject(game);
  expect(await solver.review({ moves: [1] })).toMatchObject(game);
  expect((await solver.chooseMove({ level: "perfect" })).proven).toBe(true);
  expect(await solver.analyze({ variant: "kalah", position: "1/0/2/0" })).toMatchObject({
    rules: { variant: "standard", sowing: "single" },
    position: [1, 0, 2, 0],
  });
});

test("closing stops the call in hand, and refuses the others", async () => {
  const solver = open();
  const calls = Promise.allSettled([solver.analyze(ENDLESS), solver.analyze(SMALL)]);
  await sleep(50);
  await solver.close();
  expect(await calls).toMatchObject([{ value: { complete: false } }, { reason: { message: "the solver is closed" } }]);
  await expect(solver.analyze(SMALL)).rejects.toThrow("the solver is closed");
});
