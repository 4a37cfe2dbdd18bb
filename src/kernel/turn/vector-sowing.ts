// Vector sowing: the hot loop of one turn's search under relay sowing. It plays 16 moves at once with SIMD, one in
// each byte of a vector. All 16 go round the board in lockstep, a pit at a time, so sowing needs no table and no branch
// on the seeds. planes.ts has the layout: a column is one move with its board, a plane is one field of all the columns,
// a group is 16 columns, and a sheet is a longer list of them. A hand is the seeds that a move has lifted and not sown.
//
// At each pit, every move sows one seed (`sowCells`):
//
//   hand, pit before    after
//      3, 2              2, 3     the move goes on
//      1, 2              3, 0     its last seed fell in an occupied pit, so it lifts them all (a relay)
//      1, 0              0, 1     its last seed fell in an empty pit, so the move is over
//      0, 2             -1, 3     the move was over already
//
// A move that is over is not masked out. Its hand counts down below 0, so it never lifts again, and at the store it
// tells how far back the move ended. The pits after that point get seeds that they should not. That does no harm, as a
// capture reads only the opponent's pits, and a move that ends in the own row has already passed them all.
//
// At the store, stream compaction separates the moves by their hands (`partitionAtStore`), to keep the vectors full:
//
//   2 or more   banks a seed and goes on       to the ONWARD sheet, for another round of the board
//   1           ends in the store              to the AGAIN sheet, to become a child node
//   0 or less   ended in a pit (turn over)     discarded, once its score and capture are noted
//
// `sowByVectors` takes every move of a batch of nodes as far as the store, then sows rounds until ONWARD is empty.
// `stackSown` turns AGAIN into nodes. No line is recorded here. The few moves whose score may make a best line are
// marked in WANTED, as are those that `wantEndings` picks, and forward.ts sows them again as whole boards.

import { OPPONENT_PITS, OWN_PITS, occupied, STORE } from "../board";
import { isOver } from "../game-over";
import { facingOf, lapOf, lastSeedBanked, rules } from "../rules";
import { listPits, wantedAt } from "./batch";
import {
  columnNumbers,
  dealColumns,
  FIRST_CELL,
  firstColumns,
  GROUP,
  groupNodes,
  HAND,
  PARENT,
  PIT,
  packingOf,
  readBoard,
  SCORE,
  turnBack,
} from "./planes";
import {
  ACTIVE_GROUP,
  AGAIN,
  AGAIN_COLUMNS,
  AGAIN_PITS,
  at,
  BATCH,
  CHOICES,
  FINAL_SCORES,
  MOVES,
  ONWARD,
  PARENTS,
  PITCH,
  trail,
  WALK_NODE,
  WANTED,
  Walker,
} from "./state";

/**
 * The most seeds for vector sowing. A negative hand wraps to a byte above this, so it is never taken for a real one:
 * it counts down for at most one round of 15 pits a side, to -30, which is the byte 226.
 */
export const MAX_VECTOR_SEEDS = 220;
/** The fewest pits a side for vector sowing. The test in `wantEndings` does not hold for shorter rows. */
export const MIN_VECTOR_PITS: u32 = 4;
/** A floor (the lowest score of interest) that no move reaches, so that none is marked WANTED for its score. */
export const NO_FLOOR = 255;

/**
 * Sows 16 moves through consecutive pits, and returns their new hands. It reads the pits' planes from `from` to `end`,
 * `step` apart, and writes them to a group's planes from `to` on.
 */
function sowCells(to: usize, from: usize, end: usize, step: usize, hands: v128): v128 {
  const one = i8x16.splat(1);
  for (; from < end; from += step, to += GROUP) {
    const seeds = i8x16.add(v128.load(from), one);
    // `lifted` is the pit's seeds where the last seed fell in an occupied pit, and 0 elsewhere. Where it is not 0, the
    // XOR empties the pit and the OR refills the empty hand.
    const lifted = v128.and(v128.andnot(seeds, i8x16.eq(seeds, one)), i8x16.eq(hands, one));
    v128.store(to, v128.xor(seeds, lifted));
    hands = v128.or(i8x16.sub(hands, one), lifted);
  }
  return hands;
}

/**
 * The seeds that each move of a group captures, given its hand on reaching the store. A move that ended in the own pit
 * facing the opponent's pit `p`, counted from 0, has a hand of `-p`. Any other move captures nothing.
 */
function captures(group: usize, hands: v128): v128 {
  // Any stop in the own row tells what the capture rule is.
  const stop = lapOf(0, 1);
  const none = i8x16.splat(0);
  if (facingOf(stop) === STORE) return none;
  const pits = <usize>rules().pits;
  const theirs = group + (FIRST_CELL + pits) * GROUP;
  const facing = i8x16.neg(hands);
  let taken = none;
  for (let cell = theirs; cell < theirs + pits * GROUP; cell += GROUP) {
    taken = v128.or(taken, v128.and(v128.load(cell), i8x16.eq(hands, none)));
    hands = i8x16.add(hands, i8x16.splat(1));
  }
  const ifEmpty = i8x16.splat(<i8>lastSeedBanked(stop, 0));
  const lastSeed = v128.bitselect(ifEmpty, i8x16.splat(<i8>lastSeedBanked(stop, 1)), i8x16.eq(taken, none));
  return i8x16.add(taken, v128.and(lastSeed, i8x16.lt_u(facing, i8x16.splat(<i8>pits))));
}

/** Marks the moves in the `chosen` columns of a group as WANTED. */
function markWanted(walker: Walker, group: usize, chosen: u32): void {
  for (; chosen !== 0; chosen &= chosen - 1) {
    const column = group + <usize>ctz(chosen);
    const wanted = wantedAt(walker, load<u8>(column, PARENT * GROUP));
    store<u16>(wanted, <u32>load<u16>(wanted) | (1 << (<u32>load<u8>(column, PIT * GROUP))));
    walker.wantsMoves = true;
  }
}

/**
 * Sows the store for the active group, whose `hands` have just passed the mover's last pit. Of the columns in the mask
 * `legal`, it appends those that go on to ONWARD and those that end in the store to AGAIN.
 */
function partitionAtStore(walker: Walker, hands: v128, legal: u32): void {
  const group = at(walker, ACTIVE_GROUP);
  const handsAfter = i8x16.sub(hands, i8x16.splat(1));
  // `reachesStore` is -1 where the hand still had a seed, and 0 elsewhere, so subtracting it banks that seed.
  const reachesStore = i8x16.eq(i8x16.min_u(handsAfter, i8x16.splat(<i8>MAX_VECTOR_SEEDS)), handsAfter);
  const scores = i8x16.sub(v128.load(group, SCORE * GROUP), reachesStore);
  v128.store(group, scores, SCORE * GROUP);
  v128.store(group, handsAfter, HAND * GROUP);
  const again = legal & <u32>i8x16.bitmask(i8x16.eq(hands, i8x16.splat(1)));
  const onward = legal & <u32>i8x16.bitmask(reachesStore) & ~again;

  if (walker.tallies || walker.wantedFloor < NO_FLOOR) {
    const finals = i8x16.add(scores, captures(group, hands));
    const reachesFloor = <u32>i8x16.bitmask(i8x16.ge_u(finals, i8x16.splat(<i8>walker.wantedFloor)));
    markWanted(walker, group, legal & ~onward & reachesFloor);
    v128.store(walker.finalsEnd, i8x16.swizzle(finals, packingOf(legal & ~onward & ~again)));
    walker.finalsEnd += <usize>popcnt(legal & ~onward & ~again);
  }
  const onwardEnd = walker.onwardEnd;
  const againEnd = walker.againEnd;
  walker.onwardEnd = onwardEnd + <usize>popcnt(onward);
  walker.againEnd = againEnd + <usize>popcnt(again);
  dealColumns(group, onward, onwardEnd, again, againEnd);
}

/**
 * Sows every move of up to 16 nodes from its pit to the store. `count` nodes of the batch are left, and the first of
 * them, at `nodes`, is number `parent`. Each step of the loop plays the same pit in all 16 nodes.
 */
function startMoves(walker: Walker, nodes: usize, count: usize, parent: usize): void {
  const pits = <usize>rules().pits;
  const group = at(walker, ACTIVE_GROUP);
  const own = group + FIRST_CELL * GROUP;
  const parents = at(walker, PARENTS);
  groupNodes(group, nodes);
  for (let pit: usize = 0; pit < pits; pit++) v128.store(parents + pit * GROUP, v128.load(own + pit * GROUP));
  v128.store(group, i8x16.add(columnNumbers(), i8x16.splat(<i8>parent)), PARENT * GROUP);
  const scores = v128.load(group, SCORE * GROUP);
  const present = <u32>i8x16.bitmask(firstColumns(count));
  // Up to the store a move changes no pit before its own, so with the last pit first those planes need no restoring.
  for (let pit = pits; pit-- > 0; ) {
    const hands = v128.load(parents + pit * GROUP);
    const legal = present & ~(<u32>i8x16.bitmask(i8x16.eq(hands, i8x16.splat(0))));
    v128.store(group, i8x16.splat(<i8>pit), PIT * GROUP);
    v128.store(group, scores, SCORE * GROUP);
    v128.store(own + pit * GROUP, i8x16.splat(0));
    const next = (pit + 1) * GROUP;
    partitionAtStore(walker, sowCells(own + next, parents + next, parents + pits * GROUP, GROUP, hands), legal);
  }
}

/**
 * Sows every ONWARD move once round the board: the opponent's row, the mover's row and the store. The moves that still
 * go on are written back to the front of the same sheet, over columns that have been read.
 */
function sowRound(walker: Walker): void {
  const pits = <usize>rules().pits;
  const group = at(walker, ACTIVE_GROUP);
  const end = walker.onwardEnd;
  walker.onwardEnd = at(walker, ONWARD);
  for (let column = at(walker, ONWARD); column < end; column += GROUP) {
    v128.store(group, v128.load(column, PARENT * PITCH), PARENT * GROUP);
    v128.store(group, v128.load(column, PIT * PITCH), PIT * GROUP);
    v128.store(group, v128.load(column, SCORE * PITCH), SCORE * GROUP);
    const own = column + FIRST_CELL * PITCH;
    const theirs = own + pits * PITCH;
    let hands = v128.load(column, HAND * PITCH);
    hands = sowCells(group + (FIRST_CELL + pits) * GROUP, theirs, theirs + pits * PITCH, PITCH, hands);
    hands = sowCells(group + FIRST_CELL * GROUP, own, theirs, PITCH, hands);
    partitionAtStore(walker, hands, <u32>i8x16.bitmask(firstColumns(end - column)));
  }
}

/**
 * Pushes column number `column` of AGAIN on the stack as a node, and returns the new top. If its move leaves the
 * mover no choice, it appends the score to FINAL_SCORES instead. `first` is the batch's first node.
 */
function stackColumn(walker: Walker, first: usize, column: usize, top: usize): usize {
  const cell = at(walker, AGAIN) + column;
  const score = load<u8>(cell, SCORE * PITCH);
  readBoard(top, at(walker, MOVES), column);
  trail(top).choice = first + <usize>load<u8>(cell, PARENT * PITCH) * WALK_NODE + load<u8>(cell, PIT * PITCH);
  trail(top).score = score;
  if (!isOver(top)) return top + WALK_NODE;
  store<u8>(walker.finalsEnd++, score);
  return top;
}

/** Pushes the AGAIN moves of a batch of `count` nodes, ordered by parent and then by pit. Returns the new top. */
function stackInOrder(walker: Walker, first: usize, count: usize, top: usize): usize {
  const sheet = at(walker, AGAIN);
  const againPits = at(walker, AGAIN_PITS);
  const againColumns = at(walker, AGAIN_COLUMNS);
  for (let offset: usize = 0; offset < 2 * BATCH; offset += 16) v128.store(againPits + offset, i8x16.splat(0));
  for (let column = sheet, end = walker.againEnd; column < end; column++) {
    const parent = <usize>load<u8>(column, PARENT * PITCH);
    const pit = <u32>load<u8>(column, PIT * PITCH);
    store<u16>(againPits + 2 * parent, <u32>load<u16>(againPits + 2 * parent) | (1 << pit));
    store<u16>(againColumns + 2 * (parent * 16 + <usize>pit), column - sheet);
  }
  let choicesEnd = at(walker, CHOICES);
  for (let parent: usize = 0; parent < count; parent++) {
    choicesEnd = listPits(choicesEnd, load<u16>(againPits + 2 * parent), parent * 16);
  }
  for (let entry = at(walker, CHOICES); entry < choicesEnd; entry += 2) {
    top = stackColumn(walker, first, load<u16>(againColumns + 2 * <usize>load<u16>(entry)), top);
  }
  return top;
}

/**
 * Pushes the AGAIN moves of the batch from `first` to `end` on the stack at `top`, and returns the new top. With
 * `inOrder` they are pushed in the numerical order of their lines, which takes a tenth longer.
 */
export function stackSown(walker: Walker, first: usize, end: usize, top: usize, inOrder: bool): usize {
  const columns = walker.againEnd - at(walker, AGAIN);
  turnBack(at(walker, MOVES), at(walker, AGAIN), columns);
  if (inOrder) return stackInOrder(walker, first, (end - first) / WALK_NODE, top);
  for (let column: usize = 0; column < columns; column++) top = stackColumn(walker, first, column, top);
  return top;
}

/**
 * Sows every move of the nodes from `first` to `end`. The moves that end in the store are left in AGAIN, and those that
 * score `floor` or more are marked WANTED. With `tallies`, FINAL_SCORES gets the score of each move that ends the turn.
 */
export function sowByVectors(walker: Walker, first: usize, end: usize, floor: i32, tallies: bool): void {
  const count = (end - first) / WALK_NODE;
  for (let offset: usize = 0; offset < 2 * BATCH; offset += 16) v128.store(at(walker, WANTED) + offset, i8x16.splat(0));
  walker.wantedFloor = min(floor, NO_FLOOR);
  walker.wantsMoves = false;
  walker.tallies = tallies;
  walker.onwardEnd = at(walker, ONWARD);
  walker.againEnd = at(walker, AGAIN);
  walker.finalsEnd = at(walker, FINAL_SCORES);
  for (let parent: usize = 0; parent < count; parent += GROUP) {
    startMoves(walker, first + parent * WALK_NODE, count - parent, parent);
  }
  while (walker.onwardEnd > at(walker, ONWARD)) sowRound(walker);
}

/**
 * Marks as WANTED all the moves of each node from which a move may end the game. Of any two neighbouring pits that a
 * move sows into, one keeps a seed. So a move can empty a row only if that row has at most one non-empty pit, or is the
 * mover's and has all its seeds in its last two pits. A move that crosses a row of four or more leaves seeds in at least
 * two of its pits, and a capture takes only one.
 */
export function wantEndings(walker: Walker, first: usize, end: usize): void {
  const earlyPits = (1 << (rules().pits - 2)) - 1;
  for (let node = first, parent: usize = 0; node < end; node += WALK_NODE, parent++) {
    const lanes = occupied(node);
    if (min(popcnt(lanes & OWN_PITS), popcnt(lanes & OPPONENT_PITS)) > 1 && (lanes & earlyPits) !== 0) continue;
    store<u16>(wantedAt(walker, parent), OWN_PITS);
    walker.wantsMoves = true;
  }
}
