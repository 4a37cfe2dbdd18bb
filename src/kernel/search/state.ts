// What a two-player search keeps in memory: the probe, shared by all threads, and a searcher for each.

import { BOARD, ROW } from "../board";
import { VALUE_SCRATCH_BYTES } from "./value-network";

/** The depth of a search that goes to the end of the game. Its values are in seeds; any other's in ESTIMATE_UNIT. */
export const EXACT = 1 << 20;
export const INFINITE = 30_000;
export const NO_PIT: u32 = 15;

// The evaluations. Under STORES the seeds in the pits are worth nothing to either side.
export const LINEAR = 0;
export const NETWORK = 1;
export const STORES = 2;

/** A node is a board, seen by the player to move on it, and then these fields. */
@unmanaged
export class NodeInfo {
  /** What the transposition table knows it by. */
  key: u64;
  /** Its endgame table entry, or its bucket in the transposition table. */
  entry: usize;
  /** In the pits. */
  seeds: i32;
  /** What the move that led here banked, in the search's unit. */
  gain: i32;
  priority: i32;
  depth: i32;
  pit: u8;
  /** Whether the player who made that move is to move again. */
  again: bool;
}

export const SEARCH_NODE: usize = BOARD + 32;
if (BOARD + offsetof<NodeInfo>() > SEARCH_NODE) ERROR("NodeInfo outgrew its node");

export function info(node: usize): NodeInfo {
  return changetype<NodeInfo>(node + BOARD);
}

/** The probe of a child that says whether the move to it reaches `beta`. */
export function betaFor(child: usize, beta: i32): i32 {
  return select<i32>(beta - info(child).gain, info(child).gain - beta + 1, info(child).again);
}

/** One probe: is the value of the root at least `beta`? The root node follows at ROOT. */
@unmanaged
export class Probe {
  /** Raised by the searcher that answers first. */
  isAnswered: i32;
  bound: i32;
  pit: u32;
  beta: i32;
  isExact: bool;
  isShared: bool;
  /** LINEAR, NETWORK or STORES. An exact probe uses it only to order moves. */
  evaluation: u8;
  /** Whether it is an estimate by the network, which leaves out the moves that look hopeless. */
  prunes: bool;
  /** Set when a position is proven to be worth more than it is proven to be worth at most. */
  boundsCrossed: bool;
  /** The endgame table is complete up to this many seeds. */
  tableSeeds: i32;
  /** Positions with more seeds have no number, and so no place in the table of exact bounds. */
  numberedSeeds: i32;
  /** Positions with no more seeds go in their thread's near table. */
  nearSeeds: i32;
  buckets: usize;
  bucketCount: u32;
  /** One less than the power of two at or above the count. */
  bucketMask: u32;
}

export const ROOT: usize = 64;
/** u32[]: hashes of the nodes that some thread is inside. */
export const BUSY: usize = 256;
export const BUSY_SLOTS: usize = 4096;
export const PROBE_BYTES: usize = BUSY + 4 * BUSY_SLOTS;
if (offsetof<Probe>() > ROOT || ROOT + SEARCH_NODE > BUSY) ERROR("Probe outgrew its place");

/** One ply of a searcher's path. All that the search needs to go on from there is in here, not on the call stack. */
@unmanaged
export class Frame {
  nodesBefore: f64;
  best: i32;
  bestPit: u32;
  /** The children still to search are the addresses from `next` to `end`. Those from `deferred` on were put off. */
  next: usize;
  deferred: usize;
  end: usize;
  /** Whether the child at `next` is being searched again, to its full depth. */
  isVerifying: bool;
}

/** i16[pit]: the bound on each move that is finished. */
export const MOVE_BOUNDS: usize = 32;
export const AGENDA: usize = MOVE_BOUNDS + 2 * ROW;
/** The agenda has room for each move twice, as one that is put off goes to its end. */
export const CHILDREN: usize = AGENDA + 2 * sizeof<usize>() * ROW;
export const FRAME: usize = CHILDREN + (ROW - 1) * SEARCH_NODE;
if (offsetof<Frame>() > MOVE_BOUNDS) ERROR("Frame outgrew its place");

@unmanaged
export class Searcher {
  nodes: f64;
  pauseAt: f64;
  probe: Probe;
  /** Frames below this address are in progress. */
  openEnd: usize;
  framesEnd: usize;
  /** Keeps the loads that only warm the cache from being optimised away. */
  warmed: u32;
}

// A searcher is followed by scratch space for the value network, by its near table, and then by its frames.
export const NETWORK_SCRATCH: usize = 64;
export const NEAR_TABLE: usize = 384;
export const NEAR_BUCKETS: usize = 1 << 13;
export const FRAMES: usize = NEAR_TABLE + 32 * NEAR_BUCKETS;
if (offsetof<Searcher>() > NETWORK_SCRATCH || NETWORK_SCRATCH + VALUE_SCRATCH_BYTES > NEAR_TABLE)
  ERROR("Searcher outgrew its place");
