import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { ordinary, runs, sparse, states } from "../../support/arbitraries.js";
import { allLines, maxOf, reaches, shortestOf } from "../../support/brute-force.js";
import { checkedHost } from "../../support/hosts.js";

const engine = new Engine(checkedHost, { workers: 1, memory: "16M" });
const loadKernel = kernelLoader("16M", checkedHost);
afterAll(() => engine.close());

const withRelays = (state) => ({ ...state, rules: { ...state.rules, sowing: "relay" } });

test("turns that are wide enough for vector sowing agree with brute force", async () => {
  const anyWidth = fc.oneof(states({ pits: [4, 6], seeds: ordinary }), states({ pits: [6, 15], seeds: sparse }));
  const agrees = async (state) => {
    const lines = allLines(state, 3000);
    fc.pre(lines?.length > 300);
    const turns = lines.filter((line) => line.turnOver);
    const scores = {};
    for (const { score } of turns) scores[score] = (scores[score] ?? 0) + 1;
    const counted = await engine.run({ call: "countTurns", ...state });
    expect([counted.wins, counted.scores]).toEqual([turns.filter(reaches()).length, scores]);
    const found = await engine.run({ call: "findLines", ...state });
    expect(found).toMatchObject({ complete: true, shortest: shortestOf(lines), max: maxOf(lines) });
  };
  await fc.assert(fc.asyncProperty(anyWidth.map(withRelays), agrees), runs(60));
});

test("vector sowing backwards lists what taking laps back one by one does", async () => {
  const NODES = 100;
  const ROOM = 2 ** 20;
  let listed = 0;
  const agrees = async ({ rules, position, toMove }, minScore) => {
    const kernel = await loadKernel(rules, position.length / 2 - 1);
    const { arena, WALK_NODE } = kernel;
    const free = arena.mark();
    const [walker, stack] = [arena.allocate(kernel.WALKER_BYTES), arena.allocate(ROOM)];
    kernel.writeRows(stack, Array(kernel.pits).fill(3), Array(kernel.pits).fill(3));
    kernel.setStart(stack, 0);
    kernel.setPerimeter(0, 0, 0, minScore);
    kernel.writeBoard(stack, position, toMove);
    kernel.setTrail(stack, 90, kernel.STORE);
    const keysOf = (from, to) =>
      Array.from({ length: (to - from) / WALK_NODE }, (_, index) => from + index * WALK_NODE)
        .map((node) => `${arena.bytes.subarray(node, node + kernel.BOARD)} ${kernel.scoreAt(node)}`)
        .sort();
    let [first, end] = [stack, stack + WALK_NODE];
    for (let depth = 0; depth < 6 && first < end; depth++) {
      const byVectors = depth > 0 && keysOf(end, kernel.unsowByVectors(walker, first, end, end, stack + ROOM));
      const top = kernel.expandBackward(walker, first, end, end, stack + ROOM);
      if (byVectors) expect(byVectors).toEqual(keysOf(end, top));
      listed += byVectors ? byVectors.length : 0;
      [first, end] = [end, Math.min(top, end + NODES * WALK_NODE)];
    }
    free();
  };
  const boards = states({ pits: [4, 15], seeds: fc.nat(9), most: 130 }).map(withRelays);
  await fc.assert(fc.asyncProperty(boards, fc.nat(80), agrees), runs(150));
  expect(listed).toBeGreaterThan(1000);
});
