// The transposition tables of the two-player search. They are lock-free: an entry is one 64-bit word, read and written
// atomically, so no thread sees half of one. Four entries make a bucket. Proofs and estimates each have a format:
//
//   exact       63 … 24 tag   23 … 16 lower + 128   15 … 8 127 - upper   7 … 4 pit   3 … 0 worth
//   estimate    63 … 28 tag   27 … 13 value   12 is a lower bound   11 … 8 pit   7 … 0 depth
//
// The "tag" is the part of the key that is stored. An exact key is the position's number (tablebase/numbering.ts), with
// its low 52 bits scrambled one to one. Bits 12 to 51 are the tag, and the bucket implies the rest, so a hit is always
// the same position. An estimate's key is only a hash.
//
// An entry's "worth" is a logarithm of the nodes that its search took, or for an estimate its depth. A new entry
// replaces the one of least worth in its bucket, which is the cheapest to find again.
//
// The table that the threads share grows in place, by linear hashing. Most positions of a proof lie just above the
// endgame table, and recur soon or never. Each thread keeps those in a "near table" of its own instead, which is small
// enough to stay in the processor's cache.

import { MIX_A } from "../board";
import { INFINITE, info, NEAR_BUCKETS, NEAR_TABLE, NO_PIT, Probe, Searcher } from "./state";

/** The bits of a position's number that a table of MIN_BUCKETS tells apart. Each doubling of the table adds one. */
export const NUMBER_BITS = 52;
export const MIN_BUCKETS: u32 = 1 << 12;
export const BUCKET_ENTRIES: usize = 4;
export const BUCKET_BYTES: usize = BUCKET_ENTRIES * sizeof<u64>();
/** Set in a key that is only a hash, and not a position's number. The exact table stores no such position. */
export const UNNUMBERED: u64 = 1 << 63;

const IMPLIED_BITS: u64 = 12;
const SCRAMBLED: u64 = ((<u64>1) << NUMBER_BITS) - 1;
const EXACT_DATA_BITS: u64 = 24;
const ESTIMATE_DATA_BITS: u64 = 28;
const MAX_STORED = 127;
const MAX_WORTH: u32 = 15;

/** Mixes a number's low NUMBER_BITS, one to one, so that similar positions spread over the buckets. */
export function scramble(number: u64): u64 {
  const product = (number * MIX_A) & SCRAMBLED;
  return (number & ~SCRAMBLED) | (product ^ (product >> (NUMBER_BITS / 2)));
}

/** Linear hashing, which allows any number of buckets: an index past the last bucket drops its top bit. */
function sharedBucket(probe: Probe, key: u64): usize {
  const index = <u32>(key ^ ((key >> NUMBER_BITS) << IMPLIED_BITS)) & probe.bucketMask;
  return (
    probe.buckets + BUCKET_BYTES * <usize>select<u32>(index, index & (probe.bucketMask >> 1), index < probe.bucketCount)
  );
}

export function bucketOf(searcher: Searcher, node: usize): usize {
  const probe = searcher.probe;
  const key = info(node).key;
  const near = changetype<usize>(searcher) + NEAR_TABLE + BUCKET_BYTES * (<usize>key % NEAR_BUCKETS);
  return select<usize>(near, sharedBucket(probe, key), info(node).seeds <= probe.nearSeeds);
}

function matching(slot: usize, tag: u64, dataBits: u64, otherwise: u64): u64 {
  const entry = atomic.load<u64>(slot);
  return select<u64>(entry, otherwise, entry !== 0 && entry >> dataBits === tag);
}

/** The bits below the tag of the entry with this tag. If there is none it is 0, which means no bound and no pit. */
function find(bucket: usize, tag: u64, dataBits: u64): u32 {
  let entry = matching(bucket, tag, dataBits, 0);
  entry = matching(bucket + 8, tag, dataBits, entry);
  entry = matching(bucket + 16, tag, dataBits, entry);
  entry = matching(bucket + 24, tag, dataBits, entry);
  return <u32>entry & ((1 << (<u32>dataBits)) - 1);
}

/** Overwrites the entry with this tag or, if there is none, the entry of least worth. */
function put(bucket: usize, tag: u64, dataBits: u64, data: u32, worthMask: u32): void {
  assert(<u64>data >> dataBits === 0);
  let victim = bucket;
  let minWorth = INFINITE;
  for (let slot = bucket; slot < bucket + BUCKET_BYTES; slot += 8) {
    const entry = atomic.load<u64>(slot);
    const worth = select<i32>(-1, <i32>(<u32>entry & worthMask), entry >> dataBits === tag);
    victim = select<usize>(slot, victim, worth < minWorth);
    minWorth = min(worth, minWorth);
  }
  atomic.store<u64>(victim, (tag << dataBits) | <u64>data);
}

function exactTag(key: u64): u64 {
  return (key & SCRAMBLED) >> IMPLIED_BITS;
}

export function findExact(bucket: usize, node: usize): u32 {
  const key = info(node).key;
  return key >= UNNUMBERED ? 0 : find(bucket, exactTag(key), EXACT_DATA_BITS);
}

export function exactLower(data: u32): i32 {
  return select<i32>(<i32>(data >> 16) - 128, -INFINITE, data >> 16 !== 0);
}

export function exactUpper(data: u32): i32 {
  const stored = <i32>((data >> 8) & 0xff);
  return select<i32>(MAX_STORED - stored, INFINITE, stored !== 0);
}

/** Pits are stored inverted, so that an empty entry has NO_PIT. */
export function exactPit(data: u32): u32 {
  return ~(data >> 4) & NO_PIT;
}

/** A logarithm of the nodes that an entry took: two steps for each three doublings. */
function worthOf(work: u32): u32 {
  return min(MAX_WORTH, (2 * (33 - clz(work))) / 3);
}

/**
 * Ages a bucket as a new entry arrives. One entry is picked at random, and if its worth exceeds the new one's by n,
 * it loses one with a chance of 1 in 2^n. So an entry stays until about as much work has passed through its bucket as
 * it took. The random bits come from the key.
 */
function age(bucket: usize, key: u64, worth: u32): void {
  const dice = <u32>(key >> 24);
  const slot = bucket + sizeof<u64>() * (dice % BUCKET_ENTRIES);
  const entry = atomic.load<u64>(slot);
  const lead = <i32>(<u32>entry & MAX_WORTH) - <i32>worth;
  if (lead > 0 && <i32>ctz(dice / BUCKET_ENTRIES) >= lead) atomic.store<u64>(slot, entry - 1);
}

/** Adds a proven bound to a node's entry. A bound that does not fit its byte is weakened, never wrapped. */
export function recordExact(searcher: Searcher, node: usize, bound: i32, isLower: bool, pit: u32, work: u32): void {
  const key = info(node).key;
  if (key >= UNNUMBERED) return;
  const bucket = bucketOf(searcher, node);
  const known = findExact(bucket, node);
  const stored = <u32>min(max(isLower ? bound + 128 : MAX_STORED - bound, 0), 0xff);
  const lower = max(known >> 16, isLower ? stored : 0);
  const upper = max((known >> 8) & 0xff, isLower ? 0 : stored);
  if (exactLower(lower << 16) > exactUpper(upper << 8)) searcher.probe.boundsCrossed = true;
  const worth = max(known & MAX_WORTH, worthOf(work));
  // The stored pit must achieve the stored lower bound, so only a move that reaches that bound replaces it.
  const move = isLower && stored === lower ? pit : exactPit(known);
  const data = (lower << 16) | (upper << 8) | ((~move & NO_PIT) << 4) | worth;
  if (known === 0) age(bucket, key, worth);
  put(bucket, exactTag(key), EXACT_DATA_BITS, data, MAX_WORTH);
}

/**
 * Rehashes the exact table's buckets from `first` to `end`, as it grows from `count` buckets, a power of two.
 * An entry whose key has the bit `count` set moves to the bucket that is `count` further on.
 */
export function rehashBuckets(buckets: usize, count: u32, first: u32, end: u32): void {
  for (let slot = buckets + BUCKET_BYTES * first; slot < buckets + BUCKET_BYTES * end; slot += 8) {
    const entry = load<u64>(slot);
    const moves = (((entry >> EXACT_DATA_BITS) << IMPLIED_BITS) & <u64>count) !== 0;
    store<u64>(slot + BUCKET_BYTES * count, select<u64>(entry, 0, moves));
    store<u64>(slot, select<u64>(0, entry, moves));
  }
}

export function findEstimate(bucket: usize, node: usize): u32 {
  return find(bucket, info(node).key >> ESTIMATE_DATA_BITS, ESTIMATE_DATA_BITS);
}

/** The entry's value, if it is the wanted sort of bound and was searched to at least `depth`. */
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

export function recordEstimate(bucket: usize, node: usize, bound: i32, isLower: bool, pit: u32): void {
  const hint = isLower ? pit : estimatePit(findEstimate(bucket, node));
  const data =
    ((<u32>(bound & 0x7fff)) << 13) | ((<u32>isLower) << 12) | ((~hint & NO_PIT) << 8) | <u32>info(node).depth;
  put(bucket, info(node).key >> ESTIMATE_DATA_BITS, ESTIMATE_DATA_BITS, data, 0xff);
}
