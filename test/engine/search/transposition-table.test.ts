import { expect, test } from "vitest";
import { startControl } from "../../../src/engine/control.js";
import { Solver } from "../../../src/engine/engine.js";
import { SearchTables } from "../../../src/engine/search/tables.js";
import { TranspositionTable } from "../../../src/engine/search/transposition-table.js";
import { RuntimeLoader } from "../../../src/engine/wasm/runtime.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { leadOf } from "../../../src/game/position.js";
import { VARIANTS } from "../../../src/game/rules.js";
import { checkedHost } from "../../support/hosts.js";

const control = startControl({ time: Number.POSITIVE_INFINITY }, checkedHost);
const loadDakon = (memory) => new RuntimeLoader(checkedHost, { workers: 1, memory }).load(VARIANTS.dakon, 7);

test("the table grows to all the memory that it is given", async () => {
  const runtime = await loadDakon("16M");
  const table = new TranspositionTable(runtime, 3_000_000, true);
  await table.fit(Number.POSITIVE_INFINITY, 0, control);
  expect(table.buckets * runtime.kernel.BUCKET_BYTES).toBe(3_000_000);
});

test("a proof is the same in a table of any size, however often its entries age", async () => {
  const start = stateInPlay(makeGame({ seeds: 3 }, "standard"));
  for (const mostTranspositionBytes of [150_000, 333_333]) {
    const solver = new Solver(checkedHost, { workers: 1, memory: "24M" }, { mostTranspositionBytes });
    const { moves } = await solver.analyze(start, { withoutLine: true });
    expect(moves.map(({ value }) => value)).toEqual([-14, -16, -10, -2, 2, 0]);
  }
});

test.each([
  ["64M", true],
  ["8M", false],
])("in %s, a bound on Dakon's starting board is kept: %s", async (memory, isKept) => {
  const { prover, exactScale } = new SearchTables(await loadDakon(memory));
  const { position, toMove } = stateInPlay(makeGame({}, "dakon"));
  const beta = leadOf(position, toMove) - 80;
  const { bound, pit } = await prover.run({ position, toMove, beta, depth: exactScale.depth }, -1, control, 1e7);
  expect(bound).toBeGreaterThanOrEqual(beta);
  expect(prover.provenPit(position, bound)).toBe(isKept ? pit : undefined);
  expect(prover.provenPit(position.with(0, 6).with(14, 8), bound)).toBeUndefined();
});
