import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { analyze, buildTables, createSolver, InputError } from "../../dist/index.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import { Pool } from "../../src/library/pool.js";
import { LEVELS } from "../../src/opponent/levels.js";
import { ROOT, scratch } from "../support/cli.js";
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

test("a long call lets a short one through", async () => {
  const solver = open();
  const stop = new AbortController();
  const long = solver.analyze({ ...ENDLESS, signal: stop.signal });
  expect(await solver.chooseMove({ level: "medium" })).toHaveProperty("pit");
  expect(await solver.analyze(SMALL)).toMatchObject({ value: 6, complete: true });
  stop.abort();
  expect(await long).toMatchObject({ complete: false });
});

/** Plain calls and a solver's calls follow one policy. */
const ANALYSES = [
  ["a solver", () => open().analyze],
  ["plain calls", () => (options) => analyze({ cache: false, memory: "64M", ...options })],
];

describe.each(ANALYSES)("on %s", (_name, start) => {
  test("a short call passes any number of long ones", async () => {
    const analyze = start();
    const stop = new AbortController();
    const long = Array.from({ length: 12 }, () => analyze({ ...ENDLESS, signal: stop.signal }));
    const secondTrial = analyze({ ...ENDLESS, time: 0.05 });
    const short = analyze({ pits: 2, seeds: 2 });
    expect(await Promise.race([short, secondTrial, ...long])).toMatchObject({ complete: true });
    stop.abort();
    await Promise.all([secondTrial, ...long]);
  });

  test("a second long call waits its turn, and then has its whole time and all the threads", async () => {
    const analyze = start();
    const stop = new AbortController();
    const first = analyze({ ...ENDLESS, signal: stop.signal });
    const second = analyze({ ...ENDLESS, time: 0.8 });
    expect(await Promise.race([second, sleep(1500, "waiting")])).toBe("waiting");
    stop.abort();
    const { seconds, workers } = (await second).stats;
    expect([(await first).complete, seconds >= 0.8, workers > 1]).toEqual([false, true, availableParallelism() > 1]);
  });

  test("a call that is aborted while it waits has the estimate of its trial", async () => {
    const analyze = start();
    const stop = new AbortController();
    const first = analyze({ ...ENDLESS, signal: stop.signal });
    const waiting = await analyze({ ...ENDLESS, best: true, signal: AbortSignal.timeout(1200) });
    expect(waiting).toMatchObject({ complete: false, stats: { workers: 1 } });
    expect(waiting.stats.seconds).toBeGreaterThanOrEqual(0.4);
    expect(waiting.depth).toBeGreaterThan(2);
    stop.abort();
    await first;
  });
});

test("a call that is aborted does not wait for a line of short ones", async () => {
  const solver = open();
  const line = Array.from({ length: 40 }, () => solver.analyze({ ...ENDLESS, time: 0.03 }));
  const aborted = solver.analyze({ ...ENDLESS, signal: AbortSignal.abort() }).then(() => "aborted");
  expect(await Promise.race([aborted, Promise.all(line)])).toBe("aborted");
  await Promise.all(line);
});

test("every kind of call resolves if it is aborted before it can start", async () => {
  const solver = open();
  const stop = new AbortController();
  const long = solver.analyze({ ...ENDLESS, signal: stop.signal });
  const aborted = { ...ENDLESS, signal: AbortSignal.abort() };
  const relay = { ...aborted, variant: "relay" };
  const calls = [
    solver.analyze(aborted),
    solver.review({ ...aborted, moves: [2] }),
    solver.findLines(relay),
    solver.countTurns(relay),
  ];
  const moves = LEVELS.map((level) => solver.chooseMove({ ...aborted, level }));
  expect(await Promise.all(calls)).toMatchObject(calls.map(() => ({ complete: false })));
  expect(await Promise.all(moves)).toMatchObject(LEVELS.map(() => ({ pit: expect.any(Number) })));
  stop.abort();
  await long;
});

test("a build of tables that is aborted while it waits resolves with what it has", async () => {
  const stop = new AbortController();
  const long = analyze({ ...ENDLESS, cache: false, memory: "64M", signal: stop.signal });
  const built = await buildTables({ seeds: 20, cacheDir: scratch(), signal: AbortSignal.timeout(100) });
  expect(built.seeds).toBeLessThan(20);
  stop.abort();
  await long;
});

test("a plain call with a lower cap gives back the memory of an earlier one", () => {
  const script = `
    const { analyze, buildTables } = await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist", "index.js")))});
    await buildTables({ variant: "kalah", seeds: 20, memory: "1G", cacheDir: ${JSON.stringify(scratch())} });
    const before = process.memoryUsage.rss();
    for (let call = 0; call < 5; call++) await analyze({ pits: 8, seeds: 8, time: 0.1, memory: "32M", cache: false });
    console.log(before - process.memoryUsage.rss());`;
  const freed = Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script]));
  expect(freed).toBeGreaterThan(100 * 2 ** 20);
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

test("closing stops the calls that are running, and refuses the others", async () => {
  const solver = open();
  const calls = Promise.allSettled([ENDLESS, SMALL].map((options) => solver.analyze(options)));
  await solver.close();
  expect(await calls).toMatchObject([{ value: { complete: false } }, { reason: { message: "the solver is closed" } }]);
  await expect(solver.analyze(SMALL)).rejects.toThrow("the solver is closed");
});

/** A back end that answers a request with its `target`, and takes only the first of each batch. */
function oneAtATime(workers, gate = Promise.resolve()) {
  const backend = {
    workers,
    batchSeconds: 1,
    batches: [],
    run: async (requests) => {
      backend.batches.push(requests.length);
      await gate;
      return [{ answer: { position: [], target: requests[0].target, stats: { seconds: 0.001 } } }];
    },
    close: async () => {},
  };
  return backend;
}

test("what a worker leaves of a batch is sent again", async () => {
  const backend = oneAtATime(1);
  const pool = new Pool(backend);
  const targets = [...Array(20).keys()];
  const answers = await Promise.all(targets.map((target) => pool.run({ target }, {})));
  expect(answers.map(({ target }) => target)).toEqual(targets);
  expect(Math.max(...backend.batches)).toBeGreaterThan(1);
});

test("workers that join are given the requests that wait", () => {
  const backend = oneAtATime(0, new Promise(() => {}));
  const pool = new Pool(backend);
  for (let target = 0; target < 10; target++) pool.run({ target }, {});
  expect(backend.batches.length).toBe(2);
  backend.workers = 4;
  backend.onWorkers();
  expect(backend.batches.length).toBe(8);
});

test("a signal that cannot be listened to is refused before the search", async () => {
  await expect(analyze({ ...SMALL, signal: { aborted: false } })).rejects.toThrow(/must be an AbortSignal/);
});

test("many calls that wait on one signal add one listener, and all hear it", async () => {
  const pool = new Pool({ workers: 1, run: () => new Promise(() => {}), close: async () => {} });
  const stop = new AbortController();
  const [, ...waiting] = Array.from({ length: 20 }, () => pool.run({}, { signal: stop.signal }));
  expect(getEventListeners(stop.signal, "abort")).toHaveLength(1);
  stop.abort();
  expect(await Promise.allSettled(waiting)).toMatchObject(Array(19).fill({ status: "rejected" }));
});
