import { afterEach, expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { expectedNodes } from "../../../src/engine/forecast.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { nodeHost } from "../../../src/node/host.js";

const startOf = (pits, seeds) => stateInPlay(makeGame({ pits, seeds }, "standard"));

afterEach(() => vi.restoreAllMocks());

/** Analyses for about so many nodes, the same on any machine: the clock moves only when it is read, and by four seconds at the first report. */
async function cutShort(request, nodes = 300_000) {
  let [ms, jump] = [0, 0];
  vi.spyOn(performance, "now").mockImplementation(() => ms++ + jump);
  const stop = new AbortController();
  const reports = [];
  const onProgress = (progress) => {
    jump = 4000;
    reports.push(progress);
    if (reports.length > 1 && progress.soFar.stats.nodes > nodes) stop.abort();
  };
  const engine = new Engine(nodeHost, { workers: 1, memory: "16M" });
  const limits = { time: Number.POSITIVE_INFINITY, signal: stop.signal, onProgress };
  const { stats } = await engine.run({ call: "analyze", ...request }, limits);
  return { stats, reports, first: reports[0], last: reports.at(-1) };
}

test.each([
  [6, 4, 6, 2.7e6],
  [5, 7, 6, 7.1e6],
  [6, 6, 6, 3.5e9],
  [7, 5, 6, 25.9e9],
  [8, 4, 6, 5.3e9],
  [7, 4, 8, 31.2e6],
  [8, 3, 9, 6.3e6],
  [5, 8, 12, 16.7e6],
])("the size expected of Kalah(%i,%i) is within %i times the %i nodes measured", (pits, seeds, factor, nodes) => {
  expect(Math.abs(Math.log(expectedNodes(startOf(pits, seeds)) / nodes))).toBeLessThan(Math.log(factor));
});

test("an analysis has a forecast once it has run a while, and knows that Kalah(6,6) has barely begun", async () => {
  const { stats, first, last } = await cutShort({ ...startOf(6, 6), best: true });
  expect(first.forecast).toBeUndefined();
  expect(last.done).toBeLessThan(0.05);
  expect(stats.forecast.least).toBeGreaterThan(10);
});

test("the forecast halfway through a proof holds the time that the rest then takes", async () => {
  // The clock counts its own readings, which follow the work, so the run is the same on any machine.
  let ms = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (ms += 2));
  const reports = [];
  const limits = { time: Number.POSITIVE_INFINITY, onProgress: (progress) => reports.push(progress) };
  const engine = new Engine(nodeHost, { workers: 1, memory: "256M" });
  const { stats } = await engine.run({ call: "analyze", ...startOf(6, 4), best: true }, limits);
  const { seconds, forecast } = reports.find(({ seconds }) => seconds > stats.seconds / 2);
  expect(stats.seconds - seconds).toBeGreaterThan(forecast.least);
  expect(stats.seconds - seconds).toBeLessThan(forecast.most);
});

test("the forecast is of the whole question, so less is done of a larger one", async () => {
  const shareDone = async (query) => {
    const { done, soFar } = (await cutShort({ ...startOf(6, 6), ...query })).last;
    return done / soFar.stats.nodes;
  };
  const [outcome, best, all] = [await shareDone({ outcome: true }), await shareDone({ best: true }), await shareDone()];
  expect(outcome).toBeGreaterThan(1.5 * best);
  expect(best).toBeGreaterThan(1.5 * all);
});

test("a search to a depth has no forecast", async () => {
  expect((await cutShort({ ...startOf(6, 6), depth: 40 })).stats.forecast).toBeUndefined();
});

test("the depth in the reported stage is that of the position asked about, and so never falls", async () => {
  const { reports } = await cutShort({ ...startOf(6, 6), best: true }, 3e6);
  const depths = reports.flatMap(({ stage }) => /looking (\d+)/.exec(stage)?.[1] ?? []).map(Number);
  expect(new Set(depths).size).toBeGreaterThan(1);
  expect(depths).toEqual(depths.toSorted((a, b) => a - b));
});
