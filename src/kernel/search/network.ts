// A small neural network that says how cheaply a move can be proven to reach `beta`, on six pits a side.
// It is shown the position after the move as sixteen bytes, each below NETWORK_LEVELS:
//
//   lane    0 … 5      6              7                   8 … 13       14                 15
//           own pits   own capture    seeds past table    other pits   other's capture    value to reach
//
// Each lane's byte picks a row of NETWORK_UNITS weights. The rows are summed, cut off below 0, and weighed.
// There is one network for moves that keep the turn and one for the rest: i8[lane][level][unit], then i8[unit].

import { loadRow, ROW } from "../board";
import { NETWORKS, ROW_COUNTS } from "../memory";
import { bestCapture } from "./evaluation";

export const NETWORK_LEVELS: usize = 24;
export const NETWORK_UNITS: usize = 32;
const LANE_BYTES = NETWORK_LEVELS * NETWORK_UNITS;
const OUTPUT = 16 * LANE_BYTES;
const NETWORK_BYTES = OUTPUT + NETWORK_UNITS;
if (NETWORKS + 2 * NETWORK_BYTES > ROW_COUNTS) ERROR("the networks outgrew their place");

/** Writes what the network is shown of `board`, whose mover is probed for `beta`. */
export function writeInputs(inputs: usize, board: usize, seedsPastTable: i32, beta: i32): void {
  const own = loadRow(board);
  const other = loadRow(board + ROW);
  let lanes = v128.load(board);
  lanes = i8x16.replace_lane(lanes, 6, <i8>bestCapture(own, other));
  lanes = i8x16.replace_lane(lanes, 7, <i8>seedsPastTable);
  lanes = i8x16.replace_lane(lanes, 14, <i8>bestCapture(other, own));
  lanes = i8x16.replace_lane(lanes, 15, <i8>max(0, (beta + <i32>NETWORK_LEVELS) >> 1));
  v128.store(inputs, i8x16.min_u(lanes, i8x16.splat(<i8>NETWORK_LEVELS - 1)));
}

function weigh(units: v128, weights: usize): v128 {
  return i32x4.dot_i16x8_s(i16x8.max_s(units, i16x8.splat(0)), v128.load8x8_s(weights));
}

/** Higher is cheaper. */
export function appeal(inputs: usize, again: bool): i32 {
  const network = NETWORKS + <usize>again * NETWORK_BYTES;
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let input = inputs, lane = network; lane < network + OUTPUT; input++, lane += LANE_BYTES) {
    const row = lane + NETWORK_UNITS * <usize>load<u8>(input);
    a = i16x8.add(a, v128.load8x8_s(row));
    b = i16x8.add(b, v128.load8x8_s(row, 8));
    c = i16x8.add(c, v128.load8x8_s(row, 16));
    d = i16x8.add(d, v128.load8x8_s(row, 24));
  }
  const output = network + OUTPUT;
  let total = i32x4.add(
    i32x4.add(weigh(a, output), weigh(b, output + 8)),
    i32x4.add(weigh(c, output + 16), weigh(d, output + 24)),
  );
  total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
  return i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1);
}
