import { expect, test } from "vitest";
import { Pacer, startControl } from "../../../src/engine/control.js";
import { Engine } from "../../../src/engine/engine.js";
import { SearchContext } from "../../../src/engine/search/context.js";
import { TranspositionTable } from "../../../src/engine/search/transposition-table.js";
import { nodeOf } from "../../../src/engine/store/bounds.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { leadOf } from "../../../src/game/position.js";
import { VARIANTS } from "../../../src/game/rules.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { checkedHost } from "../../support/hosts.js";

const control = startControl(Number.POSITIVE_INFINITY, new Pacer(nodeHost.yieldToEventLoop));
const loadDakon = (memory) => kernelLoader(memory, checkedHost)(VARIANTS.dakon, 7);

test("the table grows to all the memory that it is given", async () => {
  const kernel = await loadDakon("16M");
  const table = new TranspositionTable(kernel, 3_000_000, true);
  await table.fit(Number.POSITIVE_INFINITY, 0, control);
  expect(table.buckets * kernel.BUCKET_BYTES).toBe(3_000_000);
});

test("a proof is the same in a table of any size, however often its entries age", async () => {
  const start = stateInPlay(makeGame({ seeds: 3 }, "standard"));
  for (const maxTranspositionBytes of [150_000, 333_333]) {
    const solver = new Engine(checkedHost, { workers: 1, memory: "24M" }, { maxTranspositionBytes });
    const { moves } = await solver.run({ call: "analyze", ...start, withoutLine: true });
    expect(moves.map(({ value }) => value)).toEqual([-14, -16, -10, -2, 2, 0]);
  }
});

test.each([
  ["64M", true],
  ["8M", false],
])("in %s, a bound on Dakon's starting board is kept: %s", async (memory, isKept) => {
  const { exact, kernel } = await SearchContext.open(await loadDakon(memory), checkedHost.weights);
  const { position, toMove } = stateInPlay(makeGame({}, "dakon"));
  const beta = leadOf(position, toMove) - 80;
  const { bound, pit } = await exact.run(
    { node: nodeOf(position, toMove), beta },
    { depth: kernel.EXACT, tableSeeds: -1, stopAt: 1e7 },
    control,
  );
  expect(bound).toBeGreaterThanOrEqual(beta);
  expect(exact.provenPit(position, bound)).toBe(isKept ? pit : undefined);
  expect(exact.provenPit(position.with(0, 6).with(14, 8), bound)).toBeUndefined();
});
