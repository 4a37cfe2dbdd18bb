// Plays one move on one packed board, with one vector addition for each lap. rules.ts has the tables, and defines lap
// and stop. turn/batch.ts and turn/vector-sowing.ts sow many moves at once.

import { BOARD, clearBanked, STORE, seedsAt } from "./board";
import { LAPS } from "./memory";
import { bankedBy, facingOf, hasRoom, laneOf, lapAfter, lapOf, lastSeedBanked, rules } from "./rules";

/**
 * Sows `lap` on the board `from` and writes the result to `to`. Returns the OR of the result's vectors, whose top bits
 * show whether any lane has reached 128.
 */
export function addLap(to: usize, from: usize, lap: usize): v128 {
  const first = i8x16.add(v128.load(from), v128.load(lap * BOARD, LAPS));
  v128.store(to, first);
  if (!WIDE) return first;
  const second = i8x16.add(v128.load(from, 16), v128.load(lap * BOARD, LAPS + 16));
  v128.store(to, second, 16);
  return v128.or(first, second);
}

// `sow` packs its two results into one integer: the stop in the low bits, and the seeds banked above them.
const STOP_BITS = 16;

export function sownSeeds(sowing: i32): i32 {
  return sowing >> STOP_BITS;
}

export function sownStop(sowing: i32): usize {
  return <usize>(sowing & ((1 << STOP_BITS) - 1));
}

/**
 * Plays all the laps of the move from `pit` of the board `from`, without capturing, and writes the result to `to`. No
 * byte wraps unnoticed: if a pit would exceed MAX_IN_PIT, it sets `overflowed` and empties the board, which ends the
 * game there.
 */
export function sow(to: usize, from: usize, pit: usize): i32 {
  let lap = lapOf(pit, seedsAt(from, pit));
  let banked = 0;
  do {
    if (rules().crowded && !hasRoom(from, lap)) {
      memory.fill(to, 0, BOARD);
      return 0;
    }
    const next = lapAfter(from, lap);
    addLap(to, from, lap);
    clearBanked(to);
    banked += bankedBy(lap);
    lap = next;
    from = to;
  } while (lap >= rules().minRelay);
  return (banked << STOP_BITS) | <i32>lap;
}

/** Takes from the board what a move with this stop captures, and returns how many seeds that is. */
export function capture(board: usize, stop: usize): i32 {
  const facing = facingOf(stop);
  if (facing === STORE) return 0;
  const seeds = seedsAt(board, facing);
  const last = lastSeedBanked(stop, seeds);
  store<u8>(board + laneOf(stop), 1 - last);
  store<u8>(board + facing, 0);
  return <i32>(seeds + last);
}
