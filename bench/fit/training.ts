// Trains the networks of src/kernel/search/network.ts. The moves of a position are given chances by the softmax of
// their appeal, and the loss is the cost that those chances expect.

import type { Kernel } from "../../src/engine/wasm/kernel.js";
import { type Random, shuffled } from "../../src/game/random.js";
import { type Choice, INPUTS } from "./network-samples.js";

const EPOCHS = 6;
const FIRST_RATE = 0.004;
/** The cost alone has little slope where a network is sure and wrong, so it is also pulled towards the cheap moves. */
const IMITATION = 0.4;
const HELD_OUT = 0.03;
/** A stored weight is this many times the trained one, and fits a byte. */
const SCALE = 64;
const MOST_WEIGHT = 127 / SCALE;

function clamp(weight: number): number {
  return Math.max(-MOST_WEIGHT, Math.min(MOST_WEIGHT, weight));
}

class Network {
  private readonly levels: number;
  private readonly units: number;
  /** Each weight is its own part and its level's share of a slope, so that rare levels learn from common ones. */
  private readonly own: Float32Array;
  private readonly slopes: Float32Array;
  private readonly output: Float32Array;

  constructor({ NETWORK_LEVELS, NETWORK_UNITS }: Pick<Kernel, "NETWORK_LEVELS" | "NETWORK_UNITS">, random: Random) {
    const noise = (length: number, size: number): Float32Array =>
      Float32Array.from({ length }, () => size * (2 * random() - 1));
    this.levels = NETWORK_LEVELS;
    this.units = NETWORK_UNITS;
    this.own = noise(INPUTS * NETWORK_LEVELS * NETWORK_UNITS, 0.15);
    this.slopes = noise(INPUTS * NETWORK_UNITS, 0.2);
    this.output = noise(NETWORK_UNITS, 0.4);
  }

  /** Leaves the units' sums in `sums`. */
  appeal(inputs: Uint8Array, sums: Float32Array): number {
    const { units, own, slopes, output } = this;
    sums.fill(0);
    for (let lane = 0; lane < INPUTS; lane++) {
      const level = inputs[lane] as number;
      const [row, share] = [(lane * this.levels + level) * units, this.shareOf(lane, level)];
      for (let unit = 0; unit < units; unit++) {
        sums[unit] =
          (sums[unit] as number) + (own[row + unit] as number) + share * (slopes[lane * units + unit] as number);
      }
    }
    let total = 0;
    for (let unit = 0; unit < units; unit++) total += Math.max(0, sums[unit] as number) * (output[unit] as number);
    return total;
  }

  /** Moves the appeal of these inputs in the direction of `step`. */
  nudge(inputs: Uint8Array, sums: Float32Array, step: number): void {
    const { units, own, slopes, output } = this;
    for (let unit = 0; unit < units; unit++) {
      const sum = sums[unit] as number;
      if (sum <= 0) continue;
      const change = step * (output[unit] as number);
      output[unit] = clamp((output[unit] as number) + 0.1 * step * sum);
      for (let lane = 0; lane < INPUTS; lane++) {
        const level = inputs[lane] as number;
        const at = (lane * this.levels + level) * units + unit;
        own[at] = (own[at] as number) + change;
        slopes[lane * units + unit] = (slopes[lane * units + unit] as number) + change * this.shareOf(lane, level);
      }
    }
  }

  /** A unit's weights can be scaled down and its output up to no effect, so each is made to use the whole byte. */
  bytes(): number[] {
    const { units, levels } = this;
    const weights = [...this.own].map((weight, at) => {
      const [lane, level] = [Math.floor(at / units / levels), Math.floor(at / units) % levels];
      return weight + this.shareOf(lane, level) * (this.slopes[lane * units + (at % units)] as number);
    });
    const stretch = [...this.output].map((_, unit) =>
      Math.max(
        1,
        ...weights.filter((_weight, at) => at % units === unit).map((weight) => Math.abs(weight) / MOST_WEIGHT),
      ),
    );
    const stored = weights.map((weight, at) => weight / (stretch[at % units] as number));
    const output = [...this.output].map((weight, unit) => clamp((weight * (stretch[unit] as number)) / 4));
    return [...stored, ...output].map((weight) => Math.round(SCALE * weight));
  }

  private shareOf(lane: number, level: number): number {
    const usual = lane === INPUTS - 1 ? this.levels / 2 : 3;
    return (level - usual) / 6;
  }
}

function softmax(values: number[]): number[] {
  const most = Math.max(...values);
  const powers = values.map((value) => Math.exp(value - most));
  const total = powers.reduce((all, power) => all + power, 0);
  return powers.map((power) => power / total);
}

/** The networks for the other moves and for those that keep the turn, as the kernel reads them. */
export function trainNetworks(
  shape: Pick<Kernel, "NETWORK_LEVELS" | "NETWORK_UNITS">,
  samples: readonly Choice[][],
  random: Random,
): Int8Array {
  const [passing, keeping] = [new Network(shape, random), new Network(shape, random)];
  const sums = Array.from({ length: INPUTS }, () => new Float32Array(shape.NETWORK_UNITS));
  const appealsOf = (choices: Choice[]): number[] =>
    choices.map(({ again, inputs }, index) => (again ? keeping : passing).appeal(inputs, sums[index] as Float32Array));
  const heldOut = samples.slice(0, HELD_OUT * samples.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = FIRST_RATE * (1 - epoch / EPOCHS) ** 1.5;
    for (const choices of shuffled(samples.slice(heldOut.length), random)) {
      const chances = softmax(appealsOf(choices));
      const wanted = softmax(choices.map(({ ratio }) => -3 * Math.log(ratio)));
      const expected = choices.reduce((all, { ratio }, index) => all + ratio * (chances[index] as number), 0);
      for (const [index, { again, inputs, ratio }] of choices.entries()) {
        const chance = chances[index] as number;
        const slope = chance * (expected - ratio) + IMITATION * ((wanted[index] as number) - chance);
        (again ? keeping : passing).nudge(inputs, sums[index] as Float32Array, rate * slope);
      }
    }
    const ratios = heldOut.map((choices) => {
      const appeals = appealsOf(choices);
      return choices[appeals.indexOf(Math.max(...appeals))]?.ratio ?? 0;
    });
    const mean = ratios.reduce((all, ratio) => all + ratio, 0) / ratios.length;
    console.error(`network, epoch ${epoch + 1}: the first move costs ${mean.toFixed(3)} times the cheapest`);
  }
  return Int8Array.from([...passing.bytes(), ...keeping.bytes()]);
}
