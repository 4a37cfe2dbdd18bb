// The memory layout of the two-player search. All of its state is here and none on the call stack, so that a search can
// pause after any node and go on in a later call.
//
//   probe      one null-window search: is the root's gain at least `beta`? All threads share it
//   searcher   one thread's part in a probe: its counters, its near table and a stack of frames
//   frame      one ply of that thread's path: a node's children, its agenda and its best result so far
//   agenda     the children that have to be searched, as a list of addresses in search order
//   node       a board and its NodeInfo
//
// A probe is "exact" if it searches to the end of the game, and an "estimate" if it stops at a depth and evaluates.
// A "near table" is a small transposition table for positions just above the endgame table (transpositions.ts).

import { BOARD, ROW } from "../board";
import { VALUE_SCRATCH_BYTES } from "./value-network";

/** The depth of an exact probe. Such a probe counts in seeds, and an estimate in 1/ESTIMATE_UNIT of a seed. */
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
  /** Its key in the transposition table. */
  key: u64;
  /** The address of its endgame table entry, or else of its bucket in a transposition table. */
  entry: usize;
  /** The seeds in the pits. */
  seeds: i32;
  /** What the move that led here banked, in the search's unit. */
  gain: i32;
  /** Its place in the move order: the highest is searched first. */
  priority: i32;
  /** The depth left, in half moves. */
  depth: i32;
  /** The move that led here. */
  pit: u8;
  /** Whether the player who made that move is to move again. */
  again: bool;
}

export const SEARCH_NODE: usize = BOARD + 32;
if (BOARD + offsetof<NodeInfo>() > SEARCH_NODE) ERROR("NodeInfo outgrew its node");

export function info(node: usize): NodeInfo {
  return changetype<NodeInfo>(node + BOARD);
}

/** The beta to search `child` with, to learn whether the move to it reaches its parent's `beta`. */
export function betaFor(child: usize, beta: i32): i32 {
  return select<i32>(beta - info(child).gain, info(child).gain - beta + 1, info(child).again);
}

/** One probe: is the value of the root at least `beta`? The root node follows at ROOT. */
@unmanaged
export class Probe {
  /** Set by the searcher that answers first, which also writes `bound` and `pit`. */
  isAnswered: i32;
  bound: i32;
  pit: u32;
  beta: i32;
  isExact: bool;
  /** Whether more than one thread runs it. */
  isShared: bool;
  /** LINEAR, NETWORK or STORES. An exact probe uses it only to order moves. */
  evaluation: u8;
  /** Whether it uses futility pruning, which only an estimate by the network does. */
  prunes: bool;
  /** Set on a contradiction: a proven lower bound on a position exceeds a proven upper bound. */
  boundsCrossed: bool;
  /** The endgame table is complete up to this many seeds. */
  tableSeeds: i32;
  /** Positions with more seeds have numbers too long for the exact transposition table, and are not stored. */
  numberedSeeds: i32;
  /** Positions with at most this many seeds go in their thread's near table. */
  nearSeeds: i32;
  /** The address of the shared transposition table. */
  buckets: usize;
  bucketCount: u32;
  /** One less than the power of two at or above `bucketCount`. */
  bucketMask: u32;
}

export const ROOT: usize = 64;
/** u32[BUSY_SLOTS]: a hash set of the nodes that some thread is searching, so that the others can put them off. */
export const BUSY: usize = 256;
export const BUSY_SLOTS: usize = 4096;
export const PROBE_BYTES: usize = BUSY + 4 * BUSY_SLOTS;
if (offsetof<Probe>() > ROOT || ROOT + SEARCH_NODE > BUSY) ERROR("Probe outgrew its place");

/** One ply of a searcher's path. In memory it is followed by MOVE_BOUNDS, AGENDA and CHILDREN. */
@unmanaged
export class Frame {
  /** The searcher's node count when this node was opened. */
  nodesBefore: f64;
  best: i32;
  bestPit: u32;
  /** The rest of the agenda runs from `next` to `end`. From `deferred` on are the children that were put off. */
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
  /** Frames below this address are in progress, and a search that resumes does not expand their nodes again. */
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
