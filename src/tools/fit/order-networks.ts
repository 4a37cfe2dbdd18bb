// Trains the networks of src/kernel/search/order-network.ts. The moves of a position are given chances by the softmax of
// their scores, and the loss is the cost that those chances expect.

import { SearchContext } from "../../engine/search/context.js";
import type { Kernel } from "../../engine/wasm/kernel.js";
import { MIB } from "../../engine/wasm/resources.js";
import { sum } from "../../game/position.js";
import { type Random, seededRandom, shuffled } from "../../game/random.js";
import { type RuleValues, sowingOf } from "../../game/rules.js";
import { nodeHost } from "../../node/host.js";
import { kernelLoader } from "../bare-kernel.js";
import { control } from "./linear-samples.js";
import { Network } from "./network.js";
import { type Choice, Sampler, TABLE_SEEDS } from "./order-samples.js";

export const ORDER_PITS = 6;
const SAMPLES = 500_000;
const HELD_OUT = 0.03;
const EPOCHS = 6;
const BATCH = 256;
const FIRST_RATE = 0.004;
/** The cost alone has little slope where a network is sure and wrong, so it is also pulled towards the cheap moves. */
const IMITATION = 0.4;

function softmax(values: number[]): number[] {
  const max = Math.max(...values);
  const powers = values.map((value) => Math.exp(value - max));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

function train(kernel: Kernel, samples: readonly Choice[][], random: Random): Buffer {
  const shape = { inputs: kernel.ORDER_INPUTS, counts: kernel.ORDER_COUNTS, units: kernel.BLOCK_UNITS, hidden: 0 };
  const [passing, keeping] = [new Network(shape, random), new Network(shape, random)];
  const scoreOf = ({ again, inputs }: Choice): number => (again ? keeping : passing).forward(inputs);
  const heldOut = samples.slice(0, HELD_OUT * samples.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [sample, choices] of shuffled(samples.slice(heldOut.length), random).entries()) {
      const chances = softmax(choices.map(scoreOf));
      const wanted = softmax(choices.map(({ ratio }) => -3 * Math.log(ratio)));
      const expected = sum(choices.map(({ ratio }, index) => ratio * (chances[index] ?? 0)));
      for (const [index, choice] of choices.entries()) {
        const chance = chances[index] ?? 0;
        const gradient = chance * (choice.ratio - expected) + IMITATION * (chance - (wanted[index] ?? 0));
        scoreOf(choice);
        (choice.again ? keeping : passing).backward(gradient, choice.inputs);
      }
      if (sample % BATCH > 0) continue;
      for (const network of [passing, keeping]) network.step(FIRST_RATE * (1 - epoch / EPOCHS) ** 1.5);
    }
    const ratios = heldOut.map((choices) => choices.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a)).ratio);
    const mean = (sum(ratios) / ratios.length).toFixed(3);
    console.error(`epoch ${epoch + 1}: on held-out positions the first move costs ${mean} times the cheapest`);
  }
  return Buffer.concat([passing.bytes(kernel), keeping.bytes(kernel)]);
}

/** Networks for all these rule sets together. The samples are drawn with the networks that the game has now. */
export async function fitOrderNetworks([first, ...others]: readonly [RuleValues, ...RuleValues[]]): Promise<Buffer> {
  const random = seededRandom(1);
  const loadKernel = kernelLoader("2G");
  const samples: Choice[][] = [];
  const addSamples = async (rules: RuleValues): Promise<Kernel> => {
    const kernel = await loadKernel(rules, ORDER_PITS);
    const scratch = kernel.arena.allocate(MIB);
    const context = await SearchContext.open(kernel, nodeHost.weights);
    await context.tablebase.growTo(TABLE_SEEDS[sowingOf(rules).relays ? "relay" : "single"].max, control);
    const sampler = new Sampler(context, random, scratch);
    const wanted = samples.length + SAMPLES / (1 + others.length);
    while (samples.length < wanted) samples.push(...sampler.descend());
    return kernel;
  };
  for (const rules of others) await addSamples(rules);
  const kernel = await addSamples(first);
  return train(kernel, shuffled(samples, random), random);
}
