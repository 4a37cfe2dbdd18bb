// The perimeter: a Bloom filter of the positions that reach the goal within so many moves.
//
// The filter may claim a position that it was never given, but never denies one that it was. The forward pass only
// uses it to drop positions and plays out every line that it reports, so a false claim costs time and nothing else.
// That lets a position take two bytes where an exact key would take 16 or 32.

import { hashBoard } from "../board";
import { copyNode, pass, trail, WALK_NODE, Walker } from "./state";

/** With 0 `moves` there is no filter. */
export function setPerimeter(filter: usize, words: u32, moves: i32, leastScore: i32): void {
  pass().filter = filter;
  pass().filterWords = words;
  pass().filterMoves = moves;
  pass().filterScore = leastScore;
}

function wordOf(node: usize): usize {
  return pass().filter + 8 * <usize>(((trail(node).hash >> 32) * <u64>pass().filterWords) >> 32);
}

/** Four bits of one word, so that a look-up is one cache miss. Shifts count modulo 64. */
function bitsOf(node: usize): u64 {
  const hash = trail(node).hash;
  const one: u64 = 1;
  return (one << hash) | (one << (hash >> 6)) | (one << (hash >> 12)) | (one << (hash >> 18));
}

export function hashNodes(first: usize, end: usize): void {
  for (let node = first; node < end; node += WALK_NODE) trail(node).hash = hashBoard(node);
}

/** WebAssembly has no prefetch, but a loop of plain loads overlaps its cache misses just as well. */
function warmWords(walker: Walker, first: usize, end: usize): void {
  let warmed: u64 = 0;
  for (let node = first; node < end; node += WALK_NODE) warmed ^= load<u64>(wordOf(node));
  walker.warmed = warmed;
}

/** Adds hashed nodes to the filter. */
export function markNodes(walker: Walker, first: usize, end: usize): void {
  warmWords(walker, first, end);
  for (let node = first; node < end; node += WALK_NODE) {
    atomic.or<u64>(wordOf(node), bitsOf(node));
  }
}

/** Keeps the hashed nodes that may still reach the goal in the moves that are left. Returns their new end. */
export function keepPromising(walker: Walker, first: usize, end: usize, movesLeft: i32): usize {
  const filterMoves = pass().filterMoves;
  if (movesLeft <= filterMoves && filterMoves > 0) warmWords(walker, first, end);

  let top = first;
  let cutByGoal = 0;
  for (let node = first; node < end; node += WALK_NODE) {
    // Every move before the last banks a seed, so no line needs more moves than it lacks seeds.
    const seedsLacking = pass().goal - <i32>trail(node).score;
    const isCovered = min(movesLeft, seedsLacking) <= filterMoves && <i32>trail(node).score >= pass().filterScore;
    const isOutside =
      seedsLacking <= 0 || (filterMoves > 0 && isCovered && (bitsOf(node) & ~load<u64>(wordOf(node))) !== 0);
    if (movesLeft > 0 && !isOutside) {
      copyNode(top, node);
      top += WALK_NODE;
    } else {
      cutByGoal += <i32>(isOutside && seedsLacking <= filterMoves);
    }
  }
  walker.cutByGoal += cutByGoal;
  walker.cutByLimit += <i32>((end - top) / WALK_NODE) - cutByGoal;
  return top;
}
