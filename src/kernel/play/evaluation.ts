// Scores a board for its mover: a weight for each pit's count, and one for each side's best capture.
// The engine works the weights out from fitted features (src/engine/play/evaluation.ts). A set of them is
// i32[lane][seeds], and as the STORE lane is no pit, its first four hold the weights of:
//
//   the mover's best capture, the other's best capture, a seed banked by a move, a move's pit

import { loadRow, ROW, STORE } from "../board";
import { rules } from "../rules";

/** An estimate counts in eighths of a seed, and a weight in eighths of those. */
export const ESTIMATE_UNIT = 8;
export const WEIGHT_UNIT = 64;

/** The most seeds that one lap within `own` can capture from `other`. */
function bestCapture(own: v128, other: v128): i32 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const landings = i8x16.add_sat_u(places, own);
  // A landing past the row faces a negative lane, which reads as nothing.
  const facing = i8x16.sub(i8x16.splat(<i8>(rules().pits - 1)), i8x16.min_u(landings, i8x16.splat(16)));
  const zero = i8x16.splat(0);
  const captures = v128.andnot(i8x16.eq(i8x16.swizzle(own, landings), zero), i8x16.eq(own, zero));
  let seeds = v128.and(i8x16.swizzle(other, facing), captures);
  if (WIDE) seeds = i8x16.max_u(seeds, i64x2.shuffle(seeds, seeds, 1, 0));
  seeds = i8x16.max_u(seeds, i64x2.shr_u(seeds, 32));
  seeds = i8x16.max_u(seeds, i64x2.shr_u(seeds, 16));
  return i8x16.extract_lane_u(i8x16.max_u(seeds, i64x2.shr_u(seeds, 8)), 0);
}

const LANE_BYTES: usize = 4 * 256;
const EXTRAS: usize = STORE * LANE_BYTES;

/** In 1/WEIGHT_UNIT of a seed. */
export function evaluate(board: usize, weights: usize): i32 {
  const own = loadRow(board);
  const other = loadRow(board + ROW);
  let total = load<i32>(weights, EXTRAS) * bestCapture(own, other);
  total += load<i32>(weights, EXTRAS + 4) * bestCapture(other, own);
  for (let pit = board, end = board + rules().pits; pit < end; pit++, weights += LANE_BYTES) {
    total += load<i32>(weights + 4 * <usize>load<u8>(pit));
    total += load<i32>(weights + 4 * <usize>load<u8>(pit, ROW), ROW * LANE_BYTES);
  }
  return total;
}

export function weighMove(weights: usize, banked: i32, pit: i32): i32 {
  return banked * load<i32>(weights, EXTRAS + 8) + pit * load<i32>(weights, EXTRAS + 12);
}
