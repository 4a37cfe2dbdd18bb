// The order networks: small neural networks that score a move by how cheaply it can be proven to reach `beta`, on six
// pits a side. Each is a first layer of BLOCK_UNITS units and an output, with no hidden layer between (network.ts).
// Their file has one for moves that end the turn, followed by one for moves that keep it.
//
// The inputs describe the position after the move, from the side that is to move there:
//
//   input   0 … 5      6                  7                       8 … 13       14                     15
//           own pits   own best capture   seeds above the table   other pits   other's best capture   beta

import { loadRow, ROW } from "../board";
import { rules } from "../rules";
import { bestCapture } from "./evaluation";
import { BLOCK_UNITS, FIRST_SCALE, sumBlock, totalOf, weigh } from "./network";

export const ORDER_INPUTS: usize = 16;
/** Every input is less than this. */
export const ORDER_COUNTS: usize = 24;
const NETWORK_BYTES = (ORDER_INPUTS * ORDER_COUNTS + 2) * BLOCK_UNITS;

/** Writes the inputs for `board`, whose mover is probed for `beta`. */
export function writeOrderInputs(inputs: usize, board: usize, seedsPastTable: i32, beta: i32): void {
  const own = loadRow(board);
  const other = loadRow(board + ROW);
  let lanes = v128.load(board);
  lanes = i8x16.replace_lane(lanes, 6, <i8>bestCapture(own, other));
  lanes = i8x16.replace_lane(lanes, 7, <i8>seedsPastTable);
  lanes = i8x16.replace_lane(lanes, 14, <i8>bestCapture(other, own));
  lanes = i8x16.replace_lane(lanes, 15, <i8>max(0, (beta + <i32>ORDER_COUNTS) >> 1));
  v128.store(inputs, i8x16.min_u(lanes, i8x16.splat(<i8>ORDER_COUNTS - 1)));
}

/** A move's score in 1/LATER_SCALE; higher is cheaper to prove. The memory after the inputs is scratch space. */
export function orderScore(inputs: usize, again: bool): i32 {
  const units = inputs + ORDER_INPUTS;
  const output = sumBlock(units, inputs, units, ORDER_COUNTS, rules().orderNetworks + <usize>again * NETWORK_BYTES);
  let sums = weigh(i32x4.splat(0), v128.load(units), output);
  sums = weigh(sums, v128.load(units, 16), output + 16);
  sums = weigh(sums, v128.load(units, 32), output + 32);
  return totalOf(weigh(sums, v128.load(units, 48), output + 48)) / FIRST_SCALE;
}
