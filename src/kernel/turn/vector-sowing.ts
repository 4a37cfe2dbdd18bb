// The hot sowing loop, for relays. It sows 16 moves at once, a cell at a time round the board (planes.ts), so it has
// no branch and no table. At the store the moves are sorted: those that go on are packed together for another round.
//
// A hand that runs out in an empty pit goes on counting down, below 0. So that move lifts nothing more, and at the
// store its hand tells where it stopped. The cells after that one are sown wrongly, but no score depends on them.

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

/** With no more seeds than this, a hand that has counted down below 0 is above every real one. */
export const MAX_VECTOR_SEEDS = 220;
/** `wantEndings` needs rows this long. */
export const MIN_VECTOR_PITS: u32 = 4;
/** A floor that no move reaches. */
export const NO_FLOOR = 255;

/** Sows the cells from `from` to `end`, whose planes lie `step` apart, into a group's at `to`. Returns the hands. */
function sowCells(to: usize, from: usize, end: usize, step: usize, hands: v128): v128 {
  const one = i8x16.splat(1);
  for (; from < end; from += step, to += GROUP) {
    const seeds = i8x16.add(v128.load(from), one);
    const lifted = v128.and(v128.andnot(seeds, i8x16.eq(seeds, one)), i8x16.eq(hands, one));
    v128.store(to, v128.xor(seeds, lifted));
    hands = v128.or(i8x16.sub(hands, one), lifted);
  }
  return hands;
}

/** What the moves of a group capture. One that stopped in the own pit that faces pit `p` has a hand of `-p`. */
function captures(group: usize, hands: v128): v128 {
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

/** Sets the bit of each `chosen` column's move among the wanted ones. */
function want(walker: Walker, group: usize, chosen: u32): void {
  for (; chosen !== 0; chosen &= chosen - 1) {
    const column = group + <usize>ctz(chosen);
    const wanted = wantedAt(walker, load<u8>(column, PARENT * GROUP));
    store<u16>(wanted, <u32>load<u16>(wanted) | (1 << (<u32>load<u8>(column, PIT * GROUP))));
    walker.wantsMoves = true;
  }
}

/** Takes the `legal` moves of the swept group past the store, and sorts them by what happens there. */
function sortAtStore(walker: Walker, hands: v128, legal: u32): void {
  const group = at(walker, ACTIVE_GROUP);
  const handsAfter = i8x16.sub(hands, i8x16.splat(1));
  const arrives = i8x16.eq(i8x16.min_u(handsAfter, i8x16.splat(<i8>MAX_VECTOR_SEEDS)), handsAfter);
  const scores = i8x16.sub(v128.load(group, SCORE * GROUP), arrives);
  v128.store(group, scores, SCORE * GROUP);
  v128.store(group, handsAfter, HAND * GROUP);
  const again = legal & <u32>i8x16.bitmask(i8x16.eq(hands, i8x16.splat(1)));
  const onward = legal & <u32>i8x16.bitmask(arrives) & ~again;

  if (walker.tallies || walker.wantedFloor < NO_FLOOR) {
    const finals = i8x16.add(scores, captures(group, hands));
    want(walker, group, legal & ~onward & <u32>i8x16.bitmask(i8x16.ge_u(finals, i8x16.splat(<i8>walker.wantedFloor))));
    v128.store(walker.finalsEnd, i8x16.swizzle(finals, packingOf(legal & ~onward & ~again)));
    walker.finalsEnd += <usize>popcnt(legal & ~onward & ~again);
  }
  const onwardEnd = walker.onwardEnd;
  const againEnd = walker.againEnd;
  walker.onwardEnd = onwardEnd + <usize>popcnt(onward);
  walker.againEnd = againEnd + <usize>popcnt(again);
  dealColumns(group, onward, onwardEnd, again, againEnd);
}

/** Sows every move of up to 16 nodes as far as the store. The first of them is number `parent` of the batch. */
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
  // From the last pit back, so that the cells before each are still the parents'.
  for (let pit = pits; pit-- > 0; ) {
    const hands = v128.load(parents + pit * GROUP);
    const legal = present & ~(<u32>i8x16.bitmask(i8x16.eq(hands, i8x16.splat(0))));
    v128.store(group, i8x16.splat(<i8>pit), PIT * GROUP);
    v128.store(group, scores, SCORE * GROUP);
    v128.store(own + pit * GROUP, i8x16.splat(0));
    const next = (pit + 1) * GROUP;
    sortAtStore(walker, sowCells(own + next, parents + next, parents + pits * GROUP, GROUP, hands), legal);
  }
}

/** Sows the moves that went past the store once round the board. Those that go on again take their place. */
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
    sortAtStore(walker, hands, <u32>i8x16.bitmask(firstColumns(end - column)));
  }
}

/** Stacks the move in a column of the AGAIN sheet, and returns the new top. A move that ends the game is a final score instead. */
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

/** Stacks the moves of `count` nodes that earn another choice, in the order of their lines. Returns the new top. */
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

/** Stacks at `top` the swept moves that earn another choice, and returns the new top. Putting them in order takes a tenth longer. */
export function stackSown(walker: Walker, first: usize, end: usize, top: usize, inOrder: bool): usize {
  const columns = walker.againEnd - at(walker, AGAIN);
  turnBack(at(walker, MOVES), at(walker, AGAIN), columns);
  if (inOrder) return stackInOrder(walker, first, (end - first) / WALK_NODE, top);
  for (let column: usize = 0; column < columns; column++) top = stackColumn(walker, first, column, top);
  return top;
}

/**
 * Sows every move of the nodes from `first` to `end`, and leaves in the AGAIN sheet those that earn another choice. The
 * moves that score `floor` or more are left WANTED. If it `tallies`, the score of each complete turn is left in FINAL_SCORES.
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
 * Also leaves WANTED every move that may end the game. A move leaves a seed in one of any two pits in a row that it
 * sows, so it can empty a row only if that has one pit with seeds, or is the mover's and has them in its last two.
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
