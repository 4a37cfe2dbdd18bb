// The linear evaluation, which scores a board for its mover. Like a piece-square table, it has a weight for each pit
// and count, so a pit costs one load. Each side's best capture is weighted too.
//
// The engine works the weights out from fitted features (src/engine/search/evaluation.ts). A set of weights is
// i32[lane][seeds]. The STORE lane is no pit, so its place holds the OtherWeights.

import { loadRow, ROW, STORE } from "../board";
import { rules } from "../rules";

/** An estimate counts in eighths of a seed, and a weight in 64ths. */
export const ESTIMATE_UNIT = 8;
export const WEIGHT_UNIT = 64;

/** The most seeds that row `own` can capture from row `other` in one lap that does not go round. Each lane is a pit. */
export function bestCapture(own: v128, other: v128): i32 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const zero = i8x16.splat(0);
  const one = i8x16.splat(1);
  const hands = rules().leavesOne ? i8x16.add(own, i8x16.gt_u(own, one)) : own;
  const landings = i8x16.add_sat_u(places, hands);
  // For a landing past the own row the facing index is negative, and a swizzle reads that as 0.
  const facing = i8x16.sub(i8x16.splat(<i8>(rules().pits - 1)), i8x16.min_u(landings, i8x16.splat(16)));
  const captures = v128.andnot(i8x16.eq(i8x16.swizzle(own, landings), zero), i8x16.eq(own, zero));
  let seeds = v128.and(i8x16.swizzle(other, facing), captures);
  if (rules().capturesEven) {
    const hit = i8x16.swizzle(other, i8x16.sub(landings, i8x16.splat(<i8>(rules().pits + 1))));
    const madeEven = v128.andnot(i8x16.eq(v128.and(hit, one), one), i8x16.eq(own, zero));
    seeds = i8x16.max_u(seeds, v128.and(i8x16.add_sat_u(hit, one), madeEven));
  }
  if (WIDE) seeds = i8x16.max_u(seeds, i64x2.shuffle(seeds, seeds, 1, 0));
  seeds = i8x16.max_u(seeds, i64x2.shr_u(seeds, 32));
  seeds = i8x16.max_u(seeds, i64x2.shr_u(seeds, 16));
  return i8x16.extract_lane_u(i8x16.max_u(seeds, i64x2.shr_u(seeds, 8)), 0);
}

const LANE_BYTES: usize = 4 * 256;

@unmanaged
class OtherWeights {
  /** The weights for each seed of each side's best capture. */
  ownCapture: i32;
  otherCapture: i32;
  /** Used only to order moves: the weights for each seed that the move banks, and for its pit's number. */
  banked: i32;
  pit: i32;
}

function others(weights: usize): OtherWeights {
  return changetype<OtherWeights>(weights + STORE * LANE_BYTES);
}

export function setPitWeight(weights: usize, lane: usize, seeds: usize, weight: i32): void {
  store<i32>(weights + lane * LANE_BYTES + 4 * seeds, weight);
}

export function setOtherWeights(weights: usize, ownCapture: i32, otherCapture: i32, banked: i32, pit: i32): void {
  others(weights).ownCapture = ownCapture;
  others(weights).otherCapture = otherCapture;
  others(weights).banked = banked;
  others(weights).pit = pit;
}

/** The board's score for its mover, in 1/WEIGHT_UNIT of a seed. */
export function evaluate(board: usize, weights: usize): i32 {
  const own = loadRow(board);
  const other = loadRow(board + ROW);
  let total = others(weights).ownCapture * bestCapture(own, other);
  total += others(weights).otherCapture * bestCapture(other, own);
  for (let pit = board, end = board + rules().pits; pit < end; pit++, weights += LANE_BYTES) {
    total += load<i32>(weights + 4 * <usize>load<u8>(pit));
    total += load<i32>(weights + 4 * <usize>load<u8>(pit, ROW), ROW * LANE_BYTES);
  }
  return total;
}

export function weighMove(weights: usize, banked: i32, pit: i32): i32 {
  return banked * others(weights).banked + pit * others(weights).pit;
}
