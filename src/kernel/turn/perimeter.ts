// Perimeter search, a form of meet in the middle. A backward pass lists the perimeter: the positions that reach the
// goal within `filterMoves` moves. A forward pass with no more moves than that left drops any position outside it, so
// each side searches only part of the depth. Positions that score below `filterScore` are neither listed nor tested.
//
// The perimeter is kept in a blocked Bloom filter, at about two bytes a position where an exact key would take 16 or
// 32. The filter has false positives but no false negatives. The forward pass uses it only to drop positions, and plays
// out every line that it reports, so a false positive costs only time.

import { MIX_A, ROW } from "../board";
import { copyNode, pass, trail, WALK_NODE, Walker } from "./state";

/** Sets the filter that later passes fill or test. With `moves` at 0, a forward pass does not use it. */
export function setPerimeter(filter: usize, words: u32, moves: i32, minScore: i32): void {
  pass().filter = filter;
  pass().filterWords = words;
  pass().filterMoves = moves;
  pass().filterScore = minScore;
}

// Odd constants with well-spread bits.
const MIX_B: u64 = 0xc2b2ae3d27d4eb4f;
const MIX_C: u64 = 0xd6e8feb86659fd93;

/** Cheaper than `hashBoard`, as the multiplications of the two rows do not wait for each other. */
function hashNode(node: usize): u64 {
  const own = load<u64>(node) + (WIDE ? load<u64>(node, 8) * MIX_C : 0);
  const theirs = load<u64>(node, ROW) + (WIDE ? load<u64>(node, ROW + 8) * MIX_C : 0);
  const hash = ((own * MIX_A) ^ rotl<u64>(theirs * MIX_B, 32)) * MIX_A;
  return hash ^ (hash >> 32);
}

export function hashNodes(first: usize, end: usize): void {
  for (let node = first; node < end; node += WALK_NODE) trail(node).hash = hashNode(node);
}

function wordOf(node: usize, filter: usize, words: u64): usize {
  return filter + 8 * <usize>(((trail(node).hash >> 32) * words) >> 32);
}

/** A position's four filter bits, all in one word so that a lookup is one cache miss. Shift counts wrap at 64. */
function bitsOf(hash: u64): u64 {
  const one: u64 = 1;
  return (one << hash) | (one << (hash >> 6)) | (one << (hash >> 12)) | (one << (hash >> 18));
}

function hasBits(word: u64, hash: u64): bool {
  return <bool>((word >> hash) & (word >> (hash >> 6)) & (word >> (hash >> 12)) & (word >> (hash >> 18)) & 1);
}

/** Prefetches the nodes' filter words. WebAssembly has no prefetch, but a loop of plain loads overlaps cache misses. */
function warmWords(walker: Walker, first: usize, end: usize): void {
  const filter = pass().filter;
  const words = <u64>pass().filterWords;
  let warmed: u64 = 0;
  for (let node = first; node < end; node += WALK_NODE) warmed ^= load<u64>(wordOf(node, filter, words));
  walker.warmed = warmed;
}

/** Adds nodes to the filter. */
export function markNodes(walker: Walker, first: usize, end: usize): void {
  const filter = pass().filter;
  const words = <u64>pass().filterWords;
  hashNodes(first, end);
  warmWords(walker, first, end);
  for (let node = first; node < end; node += WALK_NODE) {
    atomic.or<u64>(wordOf(node, filter, words), bitsOf(trail(node).hash));
  }
}

/** The first of the nodes that has `score` or more, or their end. */
function firstScoring(node: usize, end: usize, score: i32): usize {
  while (node < end && <i32>trail(node).score < score) node += WALK_NODE;
  return node;
}

/** Keeps the nodes that are short of the goal and may still reach it in `movesLeft` moves. Returns their new end. */
export function keepPromising(walker: Walker, first: usize, end: usize, movesLeft: i32): usize {
  const goal = pass().goal;
  const filter = pass().filter;
  const words = <u64>pass().filterWords;
  const filterMoves = pass().filterMoves;
  // Every move before the last banks a seed, so no line needs more moves than it lacks seeds. From `nearScore` up, a
  // node that is not in the filter therefore never reaches the goal, however many moves are left.
  const nearScore = goal - filterMoves;
  const isWithin = movesLeft <= filterMoves;
  // The lowest score at which a node is dropped for not being in the filter.
  const coveredScore = filterMoves === 0 ? goal : isWithin ? pass().filterScore : max(pass().filterScore, nearScore);
  if (movesLeft > 0) first = firstScoring(first, end, min(goal, coveredScore));
  hashNodes(first, end);
  if (isWithin && filterMoves > 0) warmWords(walker, first, end);

  let top = first;
  let cutByGoal = 0;
  for (let node = first; node < end; node += WALK_NODE) {
    const score = <i32>trail(node).score;
    if (
      score >= goal ||
      (score >= coveredScore && !hasBits(load<u64>(wordOf(node, filter, words)), trail(node).hash))
    ) {
      cutByGoal += <i32>(score >= nearScore);
    } else if (movesLeft > 0) {
      copyNode(top, node);
      top += WALK_NODE;
    }
  }
  walker.cutByGoal += cutByGoal;
  walker.cutByLimit += <i32>((end - top) / WALK_NODE) - cutByGoal;
  return top;
}
