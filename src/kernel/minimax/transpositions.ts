// The transposition tables of the two-player search. An entry is one 64-bit word, read and written atomically, so no
// thread sees half of one. Four make a bucket; a new entry replaces the one that is cheapest to find again.
//
//   exact       63 … 24 key   23 … 16 lower + 128   15 … 8 127 - upper   7 … 4 pit   3 … 0 log₂ of the work
//   estimate    63 … 28 key   27 … 13 value   12 is a lower bound   11 … 8 pit   7 … 0 depth
//
// An exact key is a one-to-one scrambling of the position's 52-bit number. Its low 12 bits are implied by the bucket
// and the other 40 are stored, so a hit is always the same position. An estimate's key is only a hash.

import { MIX_A } from "../board";
import { INFINITE, info, NO_PIT, Test } from "./state";

export const NUMBER_BITS = 52;
export const LEAST_BUCKETS: u32 = 1 << 12;
export const BUCKET_ENTRIES: usize = 4;
export const BUCKET_BYTES: usize = BUCKET_ENTRIES * sizeof<u64>();
/** The key of a position that has no number. */
export const NO_KEY: u64 = u64.MAX_VALUE;

const IMPLIED_BITS: u64 = 12;
const EXACT_DATA_BITS: u64 = 24;
const ESTIMATE_DATA_BITS: u64 = 28;
const MOST_STORED = 127;

export function scramble(number: u64): u64 {
  const product = (number * MIX_A) & (((<u64>1) << NUMBER_BITS) - 1);
  return product ^ (product >> (NUMBER_BITS / 2));
}

export function bucketOf(test: Test, key: u64): usize {
  return test.buckets + BUCKET_BYTES * <usize>(<u32>key & test.bucketMask);
}

function matching(slot: usize, tag: u64, dataBits: u64, otherwise: u64): u64 {
  const entry = atomic.load<u64>(slot);
  return select<u64>(entry, otherwise, entry !== 0 && entry >> dataBits === tag);
}

/** The data of the entry with this tag. If there is none it is 0, which in both formats says nothing. */
function find(bucket: usize, tag: u64, dataBits: u64): u32 {
  let entry = matching(bucket, tag, dataBits, 0);
  entry = matching(bucket + 8, tag, dataBits, entry);
  entry = matching(bucket + 16, tag, dataBits, entry);
  entry = matching(bucket + 24, tag, dataBits, entry);
  return <u32>entry & ((1 << (<u32>dataBits)) - 1);
}

function put(bucket: usize, tag: u64, dataBits: u64, data: u32, worthMask: u32): void {
  assert(<u64>data >> dataBits === 0);
  let victim = bucket;
  let leastWorth = INFINITE;
  for (let slot = bucket; slot < bucket + BUCKET_BYTES; slot += 8) {
    const entry = atomic.load<u64>(slot);
    const worth = select<i32>(-1, <i32>(<u32>entry & worthMask), entry >> dataBits === tag);
    victim = select<usize>(slot, victim, worth < leastWorth);
    leastWorth = min(worth, leastWorth);
  }
  atomic.store<u64>(victim, (tag << dataBits) | <u64>data);
}

export function findExact(test: Test, node: usize): u32 {
  const key = info(node).key;
  return key === NO_KEY ? 0 : find(bucketOf(test, key), key >> IMPLIED_BITS, EXACT_DATA_BITS);
}

export function exactLower(data: u32): i32 {
  return select<i32>(<i32>(data >> 16) - 128, -INFINITE, data >> 16 !== 0);
}

export function exactUpper(data: u32): i32 {
  const stored = <i32>((data >> 8) & 0xff);
  return select<i32>(MOST_STORED - stored, INFINITE, stored !== 0);
}

/** Pits are stored inverted, so that an empty entry has NO_PIT. */
export function exactPit(data: u32): u32 {
  return ~(data >> 4) & NO_PIT;
}

/** Adds a proven bound to what is known of a node. One too large for its byte is weakened, never wrapped. */
export function recordExact(test: Test, node: usize, bound: i32, isLower: bool, pit: u32, work: u32): void {
  const key = info(node).key;
  if (key === NO_KEY) return;
  const known = findExact(test, node);
  const stored = <u32>min(max(isLower ? bound + 128 : MOST_STORED - bound, 0), 0xff);
  const lower = max(known >> 16, isLower ? stored : 0);
  const upper = max((known >> 8) & 0xff, isLower ? 0 : stored);
  if (exactLower(lower << 16) > exactUpper(upper << 8)) test.boundsCrossed = true;
  const worth = max(known & 15, min<u32>(15, 32 - clz(work)));
  // The pit always achieves the lower bound that stands beside it.
  const move = isLower && stored === lower ? pit : exactPit(known);
  const data = (lower << 16) | (upper << 8) | ((~move & NO_PIT) << 4) | worth;
  put(bucketOf(test, key), key >> IMPLIED_BITS, EXACT_DATA_BITS, data, 15);
}

/** Doubles the table of exact bounds, for the buckets from `first` to `end` of the `count` that it had. */
export function splitBuckets(buckets: usize, count: u32, first: u32, end: u32): void {
  for (let slot = buckets + BUCKET_BYTES * first; slot < buckets + BUCKET_BYTES * end; slot += 8) {
    const entry = load<u64>(slot);
    const moves = (((entry >> EXACT_DATA_BITS) << IMPLIED_BITS) & <u64>count) !== 0;
    store<u64>(slot + BUCKET_BYTES * count, select<u64>(entry, 0, moves));
    store<u64>(slot, select<u64>(0, entry, moves));
  }
}

export function findEstimate(test: Test, node: usize): u32 {
  const key = info(node).key;
  return find(bucketOf(test, key), key >> ESTIMATE_DATA_BITS, ESTIMATE_DATA_BITS);
}

function estimateBound(data: u32, depth: i32, isLower: bool, otherwise: i32): i32 {
  const applies = <i32>(data & 0xff) >= depth && <bool>((data >> 12) & 1) === isLower;
  return applies ? <i32>(data << 4) >> 17 : otherwise;
}

export function estimateLower(data: u32, depth: i32): i32 {
  return estimateBound(data, depth, true, -INFINITE);
}

export function estimateUpper(data: u32, depth: i32): i32 {
  return estimateBound(data, depth, false, INFINITE);
}

export function estimatePit(data: u32): u32 {
  return ~(data >> 8) & NO_PIT;
}

export function recordEstimate(test: Test, node: usize, bound: i32, isLower: bool, pit: u32): void {
  const key = info(node).key;
  const hint = isLower ? pit : estimatePit(findEstimate(test, node));
  const data =
    ((<u32>(bound & 0x7fff)) << 13) | ((<u32>isLower) << 12) | ((~hint & NO_PIT) << 8) | <u32>info(node).depth;
  put(bucketOf(test, key), key >> ESTIMATE_DATA_BITS, ESTIMATE_DATA_BITS, data, 0xff);
}
