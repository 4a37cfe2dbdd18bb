// One move at a time, forwards and backwards.

import { BANKED, BOARD, clearBanked, lanesHolding, MAX_IN_PIT, ROW, STORE, seedsAt } from "./board";
import { LAPS } from "./memory";
import { bankedBy, facingOf, hasRoom, laneOf, lapAfter, lapOf, lastSeedBanked, rules } from "./rules";

/** Writes `from` with `lap` sown to `to`. Returns the lanes ORed together, for a cheap test of their size. */
export function addLap(to: usize, from: usize, lap: usize): v128 {
  const first = i8x16.add(v128.load(from), v128.load(lap * BOARD, LAPS));
  v128.store(to, first);
  if (!WIDE) return first;
  const second = i8x16.add(v128.load(from, 16), v128.load(lap * BOARD, LAPS + 16));
  v128.store(to, second, 16);
  return v128.or(first, second);
}

// A sowing is returned as one integer: the seeds banked, above the stop.
const STOP_BITS = 16;

export function sownSeeds(sowing: i32): i32 {
  return sowing >> STOP_BITS;
}

export function sownStop(sowing: i32): usize {
  return <usize>(sowing & ((1 << STOP_BITS) - 1));
}

/**
 * Sows every lap of the move from `pit` of `from` into `to`, without capturing. Exact for pits of any size.
 * After an overflow the board is cleared, which ends the game there.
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
  } while (lap >= rules().leastRelay);
  return (banked << STOP_BITS) | <i32>lap;
}

/** Takes from the board what a move with this stop captures, and returns how many seeds that is. */
export function capture(board: usize, stop: usize): i32 {
  const facing = facingOf(stop);
  if (facing === STORE) return 0;
  const seeds = seedsAt(board, facing);
  const last = lastSeedBanked(stop, seeds);
  store<u8>(board + facing, 0);
  store<u8>(board + laneOf(stop), 1 - last);
  return <i32>(seeds + last);
}

/** A lane's place in sowing order: own pits, the store, the opponent's pits. */
function ringPlace(lane: usize): i32 {
  const pits = <i32>rules().pits;
  return lane === STORE ? pits : lane < ROW ? <i32>lane : <i32>(lane - ROW) + pits + 1;
}

/**
 * The only lap that can have ended in `lane`, or 0 if its hand would pass MAX_IN_PIT.
 * Walking back from `lane` and taking a seed from each cell, the first pit to be found empty is where it began.
 */
export function lapEndingIn(board: usize, lane: usize): usize {
  const pits = rules().pits;
  const row: u32 = (1 << pits) - 1;
  const allPits = row | (row << (<u32>ROW));
  let rounds: u32 = 0;
  let emptiest = lanesHolding(board, 0) & allPits;
  while (emptiest === 0) emptiest = lanesHolding(board, ++rounds) & allPits;

  const behind = emptiest & ((2 << (<u32>(lane === STORE ? BANKED : lane))) - 1);
  const origin = <usize>(31 - clz(select<u32>(behind, emptiest, behind !== 0)));
  const ring = <i32>(2 * pits + 1);
  const distance = ringPlace(lane) - ringPlace(origin);
  const hand = <u32>(<i32>rounds * ring + distance + select<i32>(ring, 0, distance < 0));
  return hand > MAX_IN_PIT ? 0 : lapOf(origin, hand);
}

/** Writes `from` with `lap` taken back to `to`. */
export function removeLap(to: usize, from: usize, lap: usize): void {
  const change = LAPS + lap * BOARD;
  const own = i8x16.sub(v128.load(from), v128.load(change));
  if (WIDE) v128.store(to, i8x16.sub(v128.load(from, 16), v128.load(change, 16)), 16);
  v128.store(to, i8x16.replace_lane(own, <u8>BANKED, 0));
}
