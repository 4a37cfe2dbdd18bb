// Trains the networks of src/kernel/search/order-network.ts. The moves of a position are given chances by the softmax of
// their scores, and the loss is the cost that those chances expect.

import type { Kernel } from "../../engine/wasm/kernel.js";
import { MIB } from "../../engine/wasm/resources.js";
import { sum } from "../../game/position.js";
import { type Random, seededRandom, shuffled } from "../../game/random.js";
import type { RuleValues } from "../../game/rules.js";
import { kernelLoader } from "../bare-kernel.js";
import { openWithLatest, type TrainedGame } from "./games.js";
import { control } from "./linear-samples.js";
import { Network } from "./network.js";
import { type Choice, Sampler } from "./order-samples.js";

const SAMPLES = 500_000;
const HELD_OUT = 0.03;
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

function train(kernel: Kernel, samples: readonly Choice[][], epochs: number, random: Random): Buffer {
  const inputs = samples[0]?.[0]?.inputs.length ?? 0;
  const shape = { inputs, counts: kernel.ORDER_COUNTS, units: kernel.BLOCK_UNITS, hidden: 0 };
  const [passing, keeping] = [new Network(shape, random), new Network(shape, random)];
  const scoreOf = ({ again, inputs }: Choice): number => (again ? keeping : passing).forward(inputs);
  const heldOut = samples.slice(0, HELD_OUT * samples.length);
  for (let epoch = 0; epoch < epochs; epoch++) {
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
      for (const network of [passing, keeping]) network.step(FIRST_RATE * (1 - epoch / epochs) ** 1.5);
    }
    const ratios = heldOut.map((choices) => choices.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a)).ratio);
    const mean = (sum(ratios) / ratios.length).toFixed(3);
    console.error(`epoch ${epoch + 1}: on held-out positions the first move costs ${mean} times the cheapest`);
  }
  return Buffer.concat([passing.bytes(kernel), keeping.bytes(kernel)]);
}

/** The samples are drawn with the networks that the game has now. */
export async function fitOrderNetworks(game: TrainedGame, epochs: number): Promise<Buffer> {
  const [first, ...others] = game.ruleSets;
  const random = seededRandom(1);
  const loadKernel = kernelLoader("2G");
  const samples: Choice[][] = [];
  const addSamples = async (rules: RuleValues): Promise<Kernel> => {
    const kernel = await loadKernel(rules, game.pits);
    const scratch = kernel.arena.allocate(MIB);
    const context = await openWithLatest(kernel);
    await context.tablebase.growTo(game.tableSeeds, control);
    const sampler = new Sampler(context, game, random, scratch);
    const wanted = samples.length + SAMPLES / (1 + others.length);
    while (samples.length < wanted) samples.push(...sampler.descend());
    return kernel;
  };
  for (const rules of others) await addSamples(rules);
  const kernel = await addSamples(first);
  return train(kernel, shuffled(samples, random), epochs, random);
}
