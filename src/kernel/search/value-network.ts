// The value network: an NNUE-style network that estimates what the mover will still gain. One-hot inputs feed a first
// layer of VALUE_UNITS, a hidden layer of VALUE_HIDDEN and one output (network.ts). The board's inputs are followed by
// one for the capture rule: whether a last seed is banked even if the pit that faces it is empty.
//
// Unlike NNUE's, the first layer is summed anew for each board and not updated, as a move changes most of the inputs.

import { lapOf, lastSeedBanked, rules } from "../rules";
import { WEIGHT_UNIT } from "./evaluation";
import {
  BLOCK_UNITS,
  FIRST_SCALE,
  INPUT_BYTES,
  LATER_SCALE,
  sumBlock,
  totalOf,
  weigh,
  writeBoardInputs,
} from "./network";

/** Every input is less than this. */
export const VALUE_COUNTS: usize = 32;
export const VALUE_UNITS: usize = 4 * BLOCK_UNITS;
export const VALUE_HIDDEN: usize = 16;
/** The seeds that an output of 1 stands for. */
export const OUTPUT_SEEDS = 8;

export const VALUE_SCRATCH_BYTES: usize = INPUT_BYTES + 2 * VALUE_UNITS;

/** Writes the inputs for `board`, a byte each, and returns their end. */
export function writeValueInputs(inputs: usize, board: usize): usize {
  const rest = writeBoardInputs(inputs, board, VALUE_COUNTS);
  store<u8>(rest, lastSeedBanked(lapOf(0, 1), 0));
  return rest + 1;
}

/** Eight units of the hidden layer, from their sums and biases. */
function hiddenUnits(low: v128, high: v128, biases: usize): v128 {
  const sums = i16x8.narrow_i32x4_s(i32x4.shr_s(low, ctz(LATER_SCALE)), i32x4.shr_s(high, ctz(LATER_SCALE)));
  return i16x8.max_s(i16x8.add_sat_s(sums, v128.load(biases)), i16x8.splat(0));
}

/** What the mover on `board` is expected to gain, in 1/WEIGHT_UNIT of a seed. */
export function networkValue(board: usize, scratch: usize): i32 {
  return runNetwork(rules().valueNetwork, scratch, writeValueInputs(scratch, board));
}

/** Runs the value or the cost network on the inputs at the start of `scratch`. */
export function runNetwork(network: usize, scratch: usize, inputsEnd: usize): i32 {
  const units = scratch + INPUT_BYTES;
  const unitsEnd = units + 2 * VALUE_UNITS;
  let weights = network;
  for (let block = units; block < unitsEnd; block += 2 * BLOCK_UNITS) {
    weights = sumBlock(block, scratch, inputsEnd, VALUE_COUNTS, weights);
  }

  const zero = i32x4.splat(0);
  let a = zero;
  let b = zero;
  let c = zero;
  let d = zero;
  for (let at = units; at < unitsEnd; at += 4, weights += 4 * VALUE_HIDDEN) {
    const pair = v128.load32_splat(at);
    a = weigh(a, pair, weights);
    b = weigh(b, pair, weights + 16);
    c = weigh(c, pair, weights + 32);
    d = weigh(d, pair, weights + 48);
  }

  const output = weights + 2 * VALUE_HIDDEN;
  const sums = weigh(weigh(zero, hiddenUnits(a, b, weights), output), hiddenUnits(c, d, weights + 16), output + 16);
  return totalOf(sums) / ((FIRST_SCALE * LATER_SCALE) / (OUTPUT_SEEDS * WEIGHT_UNIT));
}
