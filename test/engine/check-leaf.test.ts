import { expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { VARIANTS } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";

const check = (bounds, limits) => {
  const engine = new Engine(nodeHost, { workers: 1, memory: "32M" }, { jobNodes: 300_000 });
  const record = { kind: "leaf", position: "3,3,3,3,3,3/0/3,3,3,3,3,3/0", ...bounds };
  return engine.run({ call: "checkLeaf", rules: VARIANTS.standard, record, expectedNodes: 0 }, limits);
};

test.each([
  [{ lower: 2, upper: 2 }, undefined],
  [{ lower: 3 }, expect.stringContaining("less than 3")],
])("the leaf %j of Kalah(6,3) is searched again in several jobs", async (bounds, fault) => {
  const answer = await check(bounds);
  expect([answer.isChecked, answer.fault, answer.stats.jobs > 2]).toEqual([true, fault, true]);
});

test("a check that is stopped finds no fault, and does not count", async () => {
  const { stats, ...answer } = await check({ lower: 2 }, { signal: AbortSignal.abort() });
  expect(answer).toEqual({ isChecked: false });
});
