// The layers that the value, order and cost networks have in common, in fixed-point SIMD arithmetic. A network's inputs
// are small counts, a byte each, and are one-hot encoded: each count picks one row of weights. So the first layer needs
// no multiplication. It is the sum of those rows, with negative sums set to 0 (ReLU), and is computed in "blocks" of
// BLOCK_UNITS units. A network's file is:
//
//   i8[block][input][count][BLOCK_UNITS]   the first layer's weights, in 1/FIRST_SCALE
//   i16[pair of units][hidden unit][2]     the hidden layer's weights, if there is one, in 1/LATER_SCALE
//   i16[hidden unit]                       its biases, in 1/FIRST_SCALE
//   i16[unit of the last layer]            the output's weights, in 1/LATER_SCALE

import { loadRow, ROW } from "../board";
import { rules } from "../rules";
import { bestCapture } from "./evaluation";

export const FIRST_SCALE = 64;
export const LATER_SCALE = 1024;
/** The units of the first layer are summed this many at a time, which is four vectors. */
export const BLOCK_UNITS: usize = 32;
/** The room for the inputs at the start of a network's scratch space. Its units follow. */
export const INPUT_BYTES: usize = 48;

/** Clamps a number to an input's range, from 0 to `counts` - 1. */
export function inputOf(count: i32, counts: usize): i32 {
  return max(0, min(<i32>counts - 1, count));
}

/**
 * Writes the inputs that every network begins with, and returns their end. They are each own pit, each of the other
 * pits, the own best capture and the other's best capture.
 */
export function writeBoardInputs(inputs: usize, board: usize, counts: usize): usize {
  const own = loadRow(board);
  const other = loadRow(board + ROW);
  const maxCount = <i32>counts - 1;
  const captures = inputs + 2 * rules().pits;
  v128.store(inputs, i8x16.min_u(own, i8x16.splat(<i8>maxCount)));
  v128.store(inputs + rules().pits, i8x16.min_u(other, i8x16.splat(<i8>maxCount)));
  store<u8>(captures, min(maxCount, bestCapture(own, other)));
  store<u8>(captures, min(maxCount, bestCapture(other, own)), 1);
  return captures + 2;
}

/** Writes one block of the first layer to `units`, as i16. Returns the end of the block's weights. */
export function sumBlock(units: usize, inputs: usize, inputsEnd: usize, counts: usize, weights: usize): usize {
  const zero = i16x8.splat(0);
  let a = zero;
  let b = zero;
  let c = zero;
  let d = zero;
  for (; inputs < inputsEnd; inputs++, weights += counts * BLOCK_UNITS) {
    const row = weights + BLOCK_UNITS * <usize>load<u8>(inputs);
    a = i16x8.add(a, v128.load8x8_s(row));
    b = i16x8.add(b, v128.load8x8_s(row, 8));
    c = i16x8.add(c, v128.load8x8_s(row, 16));
    d = i16x8.add(d, v128.load8x8_s(row, 24));
  }
  v128.store(units, i16x8.max_s(a, zero));
  v128.store(units, i16x8.max_s(b, zero), 16);
  v128.store(units, i16x8.max_s(c, zero), 32);
  v128.store(units, i16x8.max_s(d, zero), 48);
  return weights;
}

/** Adds the products of eight units and their weights to four sums. */
export function weigh(sums: v128, units: v128, weights: usize): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(units, v128.load(weights)));
}

export function totalOf(sums: v128): i32 {
  const halves = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}
