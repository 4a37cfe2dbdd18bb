// Boards turned on their side, so that one vector holds the same pit of 16 boards. Each board is a column of bytes:
//
//   plane   0        1     2       3      4 … N+3    N+4 … 2N+3
//           parent   pit   score   hand   own pits   opponent's pits
//
// A group is 16 columns, with its planes one vector apart. A sheet is any number of them, with its planes PITCH apart.

import { ROW } from "../board";
import { PADDING_LANES, PIT_LISTS } from "../memory";
import { rules } from "../rules";
import { PITCH, trail, WALK_NODE } from "./state";

export const GROUP: usize = 16;

export const PARENT: usize = 0;
export const PIT: usize = 1;
export const SCORE: usize = 2;
export const HAND: usize = 3;
export const FIRST_CELL: usize = 4;

/** Boards are turned this many lanes at a time. */
const BLOCK: usize = 8;

export function columnNumbers(): v128 {
  return i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/** Every bit set in the first `count` columns. */
export function firstColumns(count: usize): v128 {
  return i8x16.gt_s(i8x16.splat(<i8>min(count, GROUP)), columnNumbers());
}

/** The swizzle that moves the columns with a bit in `chosen` to the front, in order. */
export function packingOf(chosen: u32): v128 {
  const low = v128.load(16 * <usize>(chosen & 0xff), PIT_LISTS);
  const high = i16x8.add(v128.load(16 * <usize>(chosen >> 8), PIT_LISTS), i16x8.splat(8));
  const inLow = <usize>popcnt(chosen & 0xff);
  const gap = v128.andnot(i8x16.splat(<i8>(8 - inLow)), firstColumns(inLow));
  return i8x16.swizzle(i8x16.narrow_i16x8_u(low, high), i8x16.add(columnNumbers(), gap));
}

/** Appends the `chosen` columns of a group to a sheet, without their parent and pit. Returns its end, but writes 16. */
export function appendColumns(column: usize, group: usize, chosen: u32): usize {
  const packing = packingOf(chosen);
  const end = group + (FIRST_CELL + 2 * <usize>rules().pits) * GROUP;
  let to = column + SCORE * PITCH;
  let from = group + SCORE * GROUP;
  do {
    v128.store(to, i8x16.swizzle(v128.load(from), packing));
    v128.store(to, i8x16.swizzle(v128.load(from, GROUP), packing), PITCH);
    from += 2 * GROUP;
    to += 2 * PITCH;
  } while (from < end);
  return column + <usize>popcnt(chosen);
}

/** Copies the columns of a group that have a bit in `a` to a sheet at `toA`, and likewise `b`. It writes 16 of each. */
export function dealColumns(group: usize, a: u32, toA: usize, b: u32, toB: usize): void {
  const packingA = packingOf(a);
  const packingB = packingOf(b);
  const end = group + (FIRST_CELL + 2 * <usize>rules().pits) * GROUP;
  do {
    const even = v128.load(group);
    const odd = v128.load(group, GROUP);
    v128.store(toA, i8x16.swizzle(even, packingA));
    v128.store(toA, i8x16.swizzle(odd, packingA), PITCH);
    v128.store(toB, i8x16.swizzle(even, packingB));
    v128.store(toB, i8x16.swizzle(odd, packingB), PITCH);
    group += 2 * GROUP;
    toA += 2 * PITCH;
    toB += 2 * PITCH;
  } while (group < end);
}

// The processor has one instruction for each of these interleavings.

function lowBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/**
 * Riffles 128 bytes three times, as one would a pack of cards, which turns 8 rows of 16 into 16 rows of 8. The vectors
 * come from `from`, `fromStep` apart, and go to `to` side by side.
 */
function riffleThrice(to: usize, from: usize, fromStep: usize): void {
  const half = 4 * fromStep;
  const a0 = lowBytes(v128.load(from), v128.load(from + half));
  const a1 = highBytes(v128.load(from), v128.load(from + half));
  from += fromStep;
  const a2 = lowBytes(v128.load(from), v128.load(from + half));
  const a3 = highBytes(v128.load(from), v128.load(from + half));
  from += fromStep;
  const a4 = lowBytes(v128.load(from), v128.load(from + half));
  const a5 = highBytes(v128.load(from), v128.load(from + half));
  from += fromStep;
  const a6 = lowBytes(v128.load(from), v128.load(from + half));
  const a7 = highBytes(v128.load(from), v128.load(from + half));
  riffleTwice(to, a0, a2, a4, a6);
  riffleTwice(to + 4 * GROUP, a1, a3, a5, a7);
}

function riffleTwice(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(to, lowBytes(lowBytes(a, c), lowBytes(b, d)));
  v128.store(to, highBytes(lowBytes(a, c), lowBytes(b, d)), GROUP);
  v128.store(to, lowBytes(highBytes(a, c), highBytes(b, d)), 2 * GROUP);
  v128.store(to, highBytes(highBytes(a, c), highBytes(b, d)), 3 * GROUP);
}

/** Turns 8 lanes of 16 nodes into 8 planes. That takes a fourth riffle, which is done as they are loaded. */
function turnBlock(planes: usize, lanes: usize): void {
  for (let plane = planes; plane < planes + BLOCK * GROUP; plane += GROUP, lanes += WALK_NODE) {
    v128.store(plane, lowBytes(v128.load64_zero(lanes), v128.load64_zero(lanes, BLOCK * WALK_NODE)));
  }
  riffleThrice(planes, planes, GROUP);
}

/** Fills the scores and cells of a group from 16 nodes. Up to 7 planes past the group are overwritten. */
export function groupNodes(group: usize, nodes: usize): void {
  const pits = <usize>rules().pits;
  for (let column: usize = 0; column < GROUP; column++) {
    store<u8>(group + column, trail(nodes + column * WALK_NODE).score, SCORE * GROUP);
  }
  for (let row: usize = 0; row < 2; row++) {
    for (let pit: usize = 0; pit < pits; pit += BLOCK) {
      turnBlock(group + (FIRST_CELL + row * pits + pit) * GROUP, nodes + row * ROW + pit);
    }
  }
}

/** Turns the cells of a sheet back for `readBoard`. Each block of 8 lanes gets a list of u64, one for each column. */
export function turnBack(blocks: usize, sheet: usize, columns: usize): void {
  const pits = <usize>rules().pits;
  for (let row: usize = 0; row < 2; row++) {
    for (let pit: usize = 0; pit < pits; pit += BLOCK) {
      const to = blocks + (row * ROW + pit) * PITCH;
      const from = sheet + (FIRST_CELL + row * pits + pit) * PITCH;
      for (let column: usize = 0; column < columns; column += GROUP) {
        riffleThrice(to + BLOCK * column, from + column, PITCH);
      }
    }
  }
}

function twoBlocks(first: usize): v128 {
  return v128.load64_lane(first + BLOCK * PITCH, v128.load64_zero(first), 1);
}

/** Writes the board of one column, once its sheet is turned back. */
export function readBoard(to: usize, blocks: usize, column: usize): void {
  const first = blocks + BLOCK * column;
  v128.store(to, v128.andnot(twoBlocks(first), v128.load(PADDING_LANES)));
  if (WIDE) v128.store(to, v128.andnot(twoBlocks(first + ROW * PITCH), v128.load(PADDING_LANES, 16)), 16);
}
