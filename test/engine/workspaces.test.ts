import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { isSmallRequest } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { nodeHost } from "../../src/node/host.js";
import { runs } from "../support/arbitraries.js";
import { checkedHost } from "../support/hosts.js";

const stateFor = (variant, options) => stateInPlay(makeGame(options, variant));

test("an engine that switches game and kind of call keeps its kernels and its tables", async () => {
  // A search keeps its spare workspace only while it is quick, so the clock is slowed for a busy machine.
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() / 100);
  onTestFinished(() => clock.mockRestore());
  const compile = vi.fn(nodeHost.compile);
  const engine = new Engine({ ...nodeHost, compile }, { workers: 1, memory: "512M" });
  const round = async () => {
    let nodes = 0;
    for (const variant of ["standard", "avalanche"]) {
      const state = stateFor(variant, { seeds: 2 });
      nodes += (await engine.run({ call: "analyze", ...state, best: true })).stats.nodes;
      await engine.run({ call: "findLines", ...state });
    }
    return nodes;
  };
  const cold = await round();
  expect(await round()).toBeLessThan(cold / 4);
  expect(compile).toHaveBeenCalledTimes(4);
});

test("games that crowd each other out of a small memory are answered as they are alone", async () => {
  const [shared, alone] = ["96M", "24M"].map((memory) => new Engine(checkedHost, { workers: 1, memory }));
  const requests = [
    ...["standard", "mangala", "relay"].flatMap((variant) =>
      [{ seeds: 1 }, { seeds: 2 }, { pits: 8, seeds: 1 }].map((size) => ({
        call: "analyze",
        ...stateFor(variant, size),
        best: true,
      })),
    ),
    ...[3, 4, 6].map((seeds) => ({ call: "findLines", ...stateFor("relay", { seeds }) })),
    { call: "findLines", ...stateFor("dakon", { pits: 9, seeds: 2 }) },
    { call: "buildTable", ...stateFor("standard", {}), seeds: 16 },
  ];
  const gistOf = ({ value, best, shortest, max }) => ({ value, best, shortest, max });
  const expected = new Map();
  for (const request of requests) expected.set(request, gistOf(await alone.run(request)));
  const agrees = async (request) => {
    expect(gistOf(await shared.run(request))).toEqual(expected.get(request));
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...requests), agrees), runs(120));
});

test("a position that looks small but is not leaves its spare workspace", async () => {
  const engine = new Engine(nodeHost, { workers: 2, memory: "256M" });
  onTestFinished(() => engine.close());
  await engine.run({ call: "analyze", ...stateFor("standard", { seeds: 2 }) });
  const stop = new AbortController();
  // Only the main workspace has threads.
  const onProgress = ({ soFar }) => soFar.stats.workers === 2 && stop.abort();
  const request = { call: "analyze", ...stateFor("mangala", { pits: 7, seeds: 2 }) };
  expect(isSmallRequest(request)).toBe(true);
  expect((await engine.run(request, { signal: stop.signal, onProgress })).stats.workers).toBe(2);
});
