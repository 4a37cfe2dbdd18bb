import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { playMove } from "../../src/game/move.js";
import { legalPits, sum } from "../../src/game/position.js";
import { nodeHost } from "../../src/node/host.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { json } from "../support/cli.js";
import { reference } from "../support/data.js";

describe("perft", () => {
  const solver = new Engine(nodeHost, { workers: 1, memory: "8M" });

  test.each(reference("perft"))("$variant $pits × $seeds", async ({ variant, pits, seeds, counts }) => {
    const { answer } = await json(
      `perft --variant ${variant} --pits ${pits} --seeds ${seeds} --depth ${counts.length}`,
    );
    expect(answer.counts).toEqual(counts);
  });

  test("counts as the readable rules do, under any rules", async () => {
    const property = fc.asyncProperty(states({ pits: [2, 9], seeds: ordinary }), async (start) => {
      const counts = [];
      for (let level = [start]; sum(counts) < 1500 && counts.length < 12; counts.push(level.length)) {
        level = level.flatMap((state) => legalPits(state).map((pit) => playMove(start.rules, state, pit)));
      }
      expect((await solver.run({ call: "perft", ...start, depth: counts.length })).counts).toEqual(counts);
    });
    await fc.assert(property, runs(40));
  });

  test("threads share the count, and --divide splits it by first move", async () => {
    const [alone, shared] = await Promise.all([1, 2].map((n) => json(`perft --depth 12 --divide --workers ${n}`)));
    expect(shared.answer).toMatchObject({
      counts: alone.answer.counts,
      divide: alone.answer.divide,
      stats: { workers: 2 },
    });
    expect(sum(shared.answer.divide.map(({ count }) => count))).toBe(shared.answer.counts.at(-1));
    expect((await json("perft --depth 11 --moves 1")).answer.counts.at(-1)).toBe(shared.answer.divide[0].count);
  });

  test("gives the depths that fit the time", async () => {
    const { status, answer } = await json("perft --depth 30 --time 0.3");
    expect([status, answer.complete, answer.counts.slice(0, 3)]).toEqual([3, false, [6, 35, 185]]);
  });
});
