import { expect, test, vi } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { VARIANTS } from "../../src/game/rules.js";
import { kernelLoader } from "../../src/tools/bare-kernel.js";
import { fitCostNetwork } from "../../src/tools/fit/cost-network.js";
import { Network } from "../../src/tools/fit/network.js";
import { fitValueNetwork } from "../../src/tools/fit/value-network.js";

const loadKernel = kernelLoader("32M");

/** A kernel with a network of random weights, and a function that puts a random board at EXCHANGE. */
async function withNetwork(pits, shapeOf) {
  const random = seededRandom(1);
  const kernel = await loadKernel(VARIANTS.standard, pits);
  const network = new Network(shapeOf(kernel), random);
  const [address, scratch] = [kernel.arena.allocate(2 ** 20), kernel.arena.allocate(4096)];
  kernel.arena.bytes.set(network.bytes(kernel), address);
  kernel.setValueNetwork(address);
  kernel.setOrderNetworks(address);
  const row = () => Array.from({ length: pits }, () => Math.floor(40 * random() ** 3));
  return { kernel, network, scratch, deal: () => kernel.writeRows(kernel.EXCHANGE, row(), row()) };
}

/** The mean difference between the two of each pair, over the mean size of the second. */
function relativeError(pairs) {
  const total = (measure) => pairs.reduce((all, pair) => all + Math.abs(measure(pair)), 0);
  return total(([a, b]) => a - b) / total(([, b]) => b);
}

test.each([4, 6, 7, 8])("the kernel's value network on %i pits is the trainer's, but for rounding", async (pits) => {
  const { kernel, network, scratch, deal } = await withNetwork(pits, ({ VALUE_COUNTS, VALUE_UNITS, VALUE_HIDDEN }) => ({
    inputs: 2 * pits + 3,
    counts: VALUE_COUNTS,
    units: VALUE_UNITS,
    hidden: VALUE_HIDDEN,
  }));
  const pairs = Array.from({ length: 200 }, () => {
    deal();
    const seeds = kernel.networkValue(kernel.EXCHANGE, scratch) / kernel.WEIGHT_UNIT;
    return [seeds, kernel.OUTPUT_SEEDS * network.forward(kernel.arena.bytes, scratch)];
  });
  expect(relativeError(pairs)).toBeLessThan(0.1);
});

test.each([4, 6, 7, 8])("so is its order network on %i pits", async (pits) => {
  const { kernel, network, scratch, deal } = await withNetwork(pits, ({ ORDER_COUNTS, BLOCK_UNITS }) => ({
    inputs: 2 * pits + 4,
    counts: ORDER_COUNTS,
    units: BLOCK_UNITS,
    hidden: 0,
  }));
  const pairs = Array.from({ length: 200 }, () => {
    deal();
    const end = kernel.writeOrderInputs(scratch, kernel.EXCHANGE, 5, 2);
    return [kernel.orderScore(scratch, end, false) / kernel.LATER_SCALE, network.forward(kernel.arena.bytes, scratch)];
  });
  expect(relativeError(pairs)).toBeLessThan(0.1);
});

test("training gives the same network on every run, and lowers the error", async ({ onTestFinished }) => {
  const errors = [];
  const spy = vi.spyOn(console, "error").mockImplementation((line) => errors.push(Number(/is ([\d.]+)/.exec(line)[1])));
  onTestFinished(() => spy.mockRestore());
  const plan = { ruleSets: [VARIANTS.standard], pits: 4, seeds: [3], tableSeeds: 12 };
  expect((await fitValueNetwork(plan, 3)).equals(await fitValueNetwork(plan, 3))).toBe(true);
  expect(errors[2]).toBeLessThan(errors[0] / 2);
});

test("the cost network learns from the proofs that it orders", async ({ onTestFinished }) => {
  const errors = [];
  const spy = vi.spyOn(console, "error").mockImplementation((line) => errors.push(Number(/by ([\d.]+)/.exec(line)[1])));
  onTestFinished(() => spy.mockRestore());
  await fitCostNetwork({ ruleSets: [VARIANTS.standard], pits: 6, tableSeeds: 17 }, 3, 5e5);
  expect(errors[2]).toBeLessThan(errors[0] * 0.8);
});
