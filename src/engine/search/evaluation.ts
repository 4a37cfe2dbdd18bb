import { MAX_IN_PIT } from "../../game/position.js";
import { leftoversOf, type RuleValues, sowingOf } from "../../game/rules.js";
import type { Kernel } from "../wasm/kernel.js";

/** What is measured of one pit: its seeds, those that a move carries from it, its steps from the store, and the pits in a row. */
const PIT_FEATURES: Record<string, (pit: Record<"seeds" | "hand" | "steps" | "pits", number>) => number> = {
  seeds: ({ seeds }) => seeds,
  farSeeds: ({ seeds, steps, pits }) => (Math.min(seeds, 2 * pits) * steps) / pits,
  occupied: ({ seeds }) => Number(seeds > 0),
  farOccupied: ({ seeds, steps, pits }) => (seeds > 0 ? steps / pits : 0),
  lastOccupied: ({ seeds, steps }) => Number(seeds > 0 && steps === 1),
  single: ({ seeds }) => Number(seeds === 1),
  stays: ({ hand, steps }) => Number(hand > 0 && hand < steps),
  stayingSeeds: ({ hand, steps }) => (hand < steps ? hand : 0),
  spareSteps: ({ hand, steps, pits }) => (hand < steps ? (hand * (steps - hand)) / pits : 0),
  endsInStore: ({ hand, steps, pits }) => Number(hand % (2 * pits + 1) === steps),
  farEndsInStore: ({ hand, steps, pits }) => (hand === steps ? steps / pits : 0),
  spilledSeeds: ({ hand, steps, pits }) => Math.max(0, Math.min(hand - steps, pits)),
  comesHome: ({ hand, steps, pits }) => Number(hand > steps + pits),
  homingSeeds: ({ hand, steps, pits }) => Math.max(0, Math.min(hand - steps - pits, pits)),
  roundSeeds: ({ hand, pits }) => Math.max(0, hand - 2 * pits - 1),
};

/** Each side has a weight for each of these, in seeds. The kernel measures the last. */
export const FEATURES = [...Object.keys(PIT_FEATURES), "bestCapture"];

export interface Weights {
  mover: readonly number[];
  opponent: readonly number[];
  /** For ordering moves: the weight of a seed that the move banks, and of its pit's number. */
  move?: readonly number[];
}

/** The linear evaluations, by family. */
export type LinearWeights = Record<string, Weights | undefined>;

export const NO_WEIGHTS: Weights = { mover: [], opponent: [] };

const MAX_SMALL_PITS = 6;

/** The name of the weights that were fitted to games most like this one. */
export function familyOf(rules: RuleValues, pits: number): string {
  return `${rules.sowing} ${leftoversOf(rules) ? rules.leftovers : rules.emptyRow} ${pits <= MAX_SMALL_PITS ? "small" : "large"}`;
}

export function orderFamilyOf(rules: RuleValues): string {
  return `${sowingOf(rules).relays ? "relay" : "single"} order`;
}

/** Every feature of each pit at each count, by game. Measuring them again would be much of a small search's time. */
const measured = new Map<string, number[][][]>();

function featuresOf({ pits, rules }: Kernel): number[][][] {
  const name = `${rules.sowing} ${pits}`;
  const features = Object.values(PIT_FEATURES);
  const measure = (pit: number, seeds: number): number[] => {
    const hand = seeds - sowingOf(rules).keeps(seeds);
    const measures = { seeds, hand, steps: pits - pit, pits };
    return features.map((feature) => feature(measures));
  };
  const table =
    measured.get(name) ??
    Array.from({ length: pits }, (_, pit) => Array.from({ length: MAX_IN_PIT + 1 }, (_, seeds) => measure(pit, seeds)));
  measured.set(name, table);
  return table;
}

/** Folds the weights into the table that the kernel reads at `address`. */
export function installWeights(kernel: Kernel, address: number, weights: Weights): void {
  const { rules } = kernel;
  const scaled = (weight = 0): number => Math.round(kernel.WEIGHT_UNIT * weight);
  const sides = [weights.mover, weights.opponent];
  for (const [side, row] of sides.entries()) {
    for (const [pit, counts] of featuresOf(kernel).entries()) {
      counts.forEach((features, seeds) => {
        let worth = 0;
        for (let at = 0; at < features.length; at++) worth += (row[at] ?? 0) * (features[at] ?? 0);
        kernel.setPitWeight(address, side * kernel.ROW + pit, seeds, scaled(worth));
      });
    }
  }
  const [ownCapture, otherCapture] = sides.map((row) => (rules.capture === "none" ? 0 : row[FEATURES.length - 1]));
  const [banked, pit] = weights.move ?? [];
  kernel.setOtherWeights(address, scaled(ownCapture), scaled(otherCapture), scaled(banked), scaled(pit));
}

/** Gives the kernel the linear weights that were fitted to games most like its own. */
export function installLinear(kernel: Kernel, linear: LinearWeights): void {
  const { rules, pits } = kernel;
  installWeights(kernel, kernel.VALUE_WEIGHTS, linear[familyOf(rules, pits)] ?? NO_WEIGHTS);
  installWeights(kernel, kernel.ORDER_WEIGHTS, linear[orderFamilyOf(rules)] ?? NO_WEIGHTS);
}
