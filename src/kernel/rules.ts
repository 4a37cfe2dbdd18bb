// Table-driven sowing: the rules are turned into lookup tables once, so that a lap is one vector addition, however many
// seeds it sows. A lap sows the seeds of one pit, which are its hand. Under relay sowing a move can have many laps.
//
// A lap is encoded as `hand * BOARD + lane`, where `lane` is the pit that it empties. A move's stop is encoded the same
// way, from the lane where its last seed landed and the seeds now there. So one lookup gives whichever comes next. If 3
// seeds from lane 1 end in lane 4, which held 5, the result is `6 * BOARD + 4`: under relay sowing the next lap, and
// otherwise the stop. A move that ends in the store has the stop STORE.
//
//   LAPS[lap]       a board to add: the seeds sown into each lane, less the hand in the lane that it came from
//   LANDINGS[lap]   the lane that takes the last seed, plus BOARD times the change in that lane's seeds
//   FACING[stop]    the lane whose seeds are captured, which may be the stop's own. If none, STORE, which holds 0
//   LAST_SEED[stop][facing pit has seeds]   1 if the last seed is banked too

import { BANKED, BOARD, copyBoard, MAX_IN_PIT, OPPONENT_PITS, ROW, STORE, seedsAt } from "./board";
import { DISTANCES, EXCHANGE, FACING, LANDINGS, LAPS, LAST_SEED, PADDING_LANES, PIT_LISTS, RULES } from "./memory";
import {
  CAPTURE_ALWAYS,
  CAPTURE_EVEN,
  CAPTURE_NONE,
  CAPTURE_OPPOSITE,
  EMPTY_ROW_END,
  EMPTY_ROW_PASS,
  SOWING_LEAVE_ONE,
  SOWING_RELAY,
} from "./rule-codes";

@unmanaged
class Rules {
  pits: u32;
  /**
   * After a lap, a code of at least this is another lap, and a lower one is a stop. Without relays no code reaches it.
   */
  minRelay: usize;
  leftovers: i32;
  /**
   * The lanes that `isOver` treats as occupied: OPPONENT_PITS if the mover plays on against an empty row, or else 0.
   */
  ignoredLanes: u32;
  /** The addresses of the game's networks, or 0 for those that it lacks. */
  valueNetwork: usize;
  orderNetworks: usize;
  costNetwork: usize;
  /** Where the next sample for the cost network's trainer goes, or 0. */
  costSamples: usize;
  passes: bool;
  leavesOne: bool;
  capturesEven: bool;
  /** Whether there are enough seeds in play for a pit to pass MAX_IN_PIT. */
  crowded: bool;
  /** Set once a pit has passed MAX_IN_PIT. Nothing computed since then may be used. */
  overflowed: bool;
}

if (RULES + offsetof<Rules>() > EXCHANGE) ERROR("Rules outgrew its place");

export function rules(): Rules {
  return changetype<Rules>(RULES);
}

export function isRelay(): bool {
  return rules().minRelay === lapOf(0, 2);
}

export function lapOf(lane: usize, hand: u32): usize {
  return <usize>hand * BOARD + lane;
}

export function laneOf(lap: usize): usize {
  return lap % BOARD;
}

/**
 * The next lap, or the stop, that follows `lap`. `board` is the board before `lap` is sown, so that this read need not
 * wait for the sown board to be written.
 */
export function lapAfter(board: usize, lap: usize): usize {
  const landing = <usize>load<i16>(2 * lap, LANDINGS);
  return landing + lapOf(0, seedsAt(board, laneOf(landing)));
}

export function bankedBy(lap: usize): i32 {
  return load<u8>(lap * BOARD, LAPS + BANKED);
}

export function facingOf(stop: usize): usize {
  return load<u8>(stop, FACING);
}

export function lastSeedBanked(stop: usize, facingSeeds: u32): u32 {
  return load<u8>(2 * stop + <usize>(facingSeeds !== 0), LAST_SEED);
}

/** The steps in sowing order from the pit `origin` to the lane `landing`, not counting whole rounds of the board. */
export function cellsBetween(origin: usize, landing: usize): u32 {
  return load<u8>(origin * BOARD + landing, DISTANCES);
}

function nextLane(lane: usize): usize {
  const pits = <usize>rules().pits;
  if (lane === STORE) return ROW;
  if (lane === pits - 1) return STORE;
  return lane === ROW + pits - 1 ? 0 : lane + 1;
}

function increase(at: usize, seeds: i32): void {
  store<u8>(at, load<u8>(at) + seeds);
}

/** Fills the tables for the pit `origin`. Each lap is built from the lap with one seed fewer. */
function tabulateLaps(origin: usize): void {
  let lane = origin;
  store<u8>(origin, 0, PADDING_LANES);
  for (let hand: u32 = 1; hand <= MAX_IN_PIT; hand++) {
    const lap = lapOf(origin, hand);
    const change = LAPS + lap * BOARD;
    copyBoard(change, change - BOARD * BOARD);
    lane = nextLane(lane);
    if (hand <= 2 * rules().pits) store<u8>(origin * BOARD + lane, hand, DISTANCES);
    increase(change + origin, -1);
    increase(change + (lane === STORE ? BANKED : lane), 1);
    // The change in the origin is negative, so its byte has wrapped.
    const landed = <i32>seedsAt(change, lane) - (lane === origin ? <i32>MAX_IN_PIT + 1 : 0);
    store<i16>(2 * lap, <i32>lane + landed * <i32>BOARD, LANDINGS);
  }
}

/** Adapts the laps from `origin` to leave-one sowing: a hand of two or more sows like a hand of one seed fewer. */
function leaveOne(origin: usize): void {
  for (let hand = MAX_IN_PIT; hand > 1; hand--) {
    const lap = lapOf(origin, hand);
    const lifted = lapOf(origin, hand - 1);
    copyBoard(LAPS + lap * BOARD, LAPS + lifted * BOARD);
    store<i16>(2 * lap, load<i16>(2 * lifted, LANDINGS), LANDINGS);
  }
}

function tabulateCaptures(pit: usize, capture: i32): void {
  const stop = lapOf(pit, 1);
  if (capture !== CAPTURE_NONE) store<u8>(stop, ROW + rules().pits - 1 - pit, FACING);
  store<u8>(2 * stop, capture === CAPTURE_ALWAYS, LAST_SEED);
  store<u8>(2 * stop + 1, capture !== CAPTURE_NONE && capture !== CAPTURE_OPPOSITE, LAST_SEED);
  for (let seeds: u32 = 2; seeds <= MAX_IN_PIT && rules().capturesEven; seeds += 2) {
    store<u8>(lapOf(ROW + pit, seeds), ROW + pit, FACING);
  }
}

function tabulatePitLists(): void {
  for (let pits: u32 = 0; pits < 256; pits++) {
    let entry = PIT_LISTS + 16 * <usize>pits;
    for (let rest = pits; rest !== 0; rest &= rest - 1, entry += 2) store<u16>(entry, ctz(rest));
  }
}

/** Fills the tables for a game. Call it once, on zeroed memory. */
export function setRules(pits: u32, sowing: i32, capture: i32, leftovers: i32, emptyRow: i32): void {
  rules().pits = pits;
  rules().minRelay = sowing === SOWING_RELAY ? lapOf(0, 2) : usize.MAX_VALUE;
  rules().leftovers = leftovers;
  rules().ignoredLanes = emptyRow === EMPTY_ROW_END ? 0 : OPPONENT_PITS;
  rules().passes = emptyRow === EMPTY_ROW_PASS;
  rules().leavesOne = sowing === SOWING_LEAVE_ONE;
  // A relay stops only in a pit that was empty, so it never makes one even.
  rules().capturesEven = capture === CAPTURE_EVEN && sowing !== SOWING_RELAY;
  tabulatePitLists();
  memory.fill(PADDING_LANES, 0xff, BOARD);
  memory.fill(FACING, <u8>STORE, lapOf(0, MAX_IN_PIT + 1));
  for (let pit: usize = 0; pit < pits; pit++) {
    tabulateLaps(pit);
    tabulateLaps(ROW + pit);
    if (rules().leavesOne) leaveOne(pit);
    tabulateCaptures(pit, capture);
  }
}

/** Tells the kernel how many seeds the next search has in its pits, and forgets any earlier overflow. */
export function setSeedsInPlay(seeds: u32): void {
  rules().crowded = seeds > MAX_IN_PIT;
  rules().overflowed = false;
}

export function setValueNetwork(address: usize): void {
  rules().valueNetwork = address;
}

export function setOrderNetworks(address: usize): void {
  rules().orderNetworks = address;
}

export function setCostNetwork(address: usize): void {
  rules().costNetwork = address;
}

export function hasOverflowed(): bool {
  return rules().overflowed;
}

/** Whether `lap` can be sown on `board` with no pit exceeding MAX_IN_PIT. If not, it sets `overflowed`. */
export function hasRoom(board: usize, lap: usize): bool {
  for (let lane: usize = 0; lane < STORE; lane++) {
    if (lane === BANKED || lane === laneOf(lap)) continue;
    if (seedsAt(board, lane) + seedsAt(LAPS + lap * BOARD, lane) > MAX_IN_PIT) {
      rules().overflowed = true;
      return false;
    }
  }
  return true;
}
