// The order networks: small neural networks that score a move by how cheaply it can be proven to reach `beta`. Each is
// a first layer of BLOCK_UNITS units and an output, with no hidden layer between (network.ts). Their file has one for
// moves that end the turn, followed by one for moves that keep it.
//
// The inputs describe the position after the move, from the side that is to move there. The board's (network.ts) are
// followed by the seeds above the endgame table, and by beta.

import { rules } from "../rules";
import { BLOCK_UNITS, FIRST_SCALE, INPUT_BYTES, inputOf, sumBlock, totalOf, weigh, writeBoardInputs } from "./network";

/** Every input is less than this. */
export const ORDER_COUNTS: usize = 24;

/** Writes the inputs for `board`, whose mover is probed for `beta`, and returns their end. */
export function writeOrderInputs(inputs: usize, board: usize, seedsPastTable: i32, beta: i32): usize {
  const rest = writeBoardInputs(inputs, board, ORDER_COUNTS);
  store<u8>(rest, inputOf(seedsPastTable, ORDER_COUNTS));
  store<u8>(rest, inputOf((beta + <i32>ORDER_COUNTS) >> 1, ORDER_COUNTS), 1);
  return rest + 2;
}

/** A move's score in 1/LATER_SCALE; higher is cheaper to prove. The inputs are at the start of `scratch`. */
export function orderScore(scratch: usize, inputsEnd: usize, again: bool): i32 {
  const units = scratch + INPUT_BYTES;
  const networkBytes = ((inputsEnd - scratch) * ORDER_COUNTS + 2) * BLOCK_UNITS;
  const network = rules().orderNetworks + <usize>again * networkBytes;
  const output = sumBlock(units, scratch, inputsEnd, ORDER_COUNTS, network);
  let sums = weigh(i32x4.splat(0), v128.load(units), output);
  sums = weigh(sums, v128.load(units, 16), output + 16);
  sums = weigh(sums, v128.load(units, 32), output + 32);
  return totalOf(weigh(sums, v128.load(units, 48), output + 48)) / FIRST_SCALE;
}
