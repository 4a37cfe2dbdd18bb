// A structure-of-arrays layout for boards, so that one SIMD instruction acts on the same pit of 16 boards. This file
// transposes boards into it and back, and filters them by stream compaction: a swizzle packs the chosen ones together.
//
// A column is one move in progress, with its board. A plane is one byte-sized field of all the columns, and a cell is
// a pit of either row:
//
//   plane                          column 0   column 1   …
//   0          PARENT                  0          1           the node that the move is from, numbered in its batch
//   1          PIT                     5          5           the pit that the move began with, counted from 0
//   2          SCORE                   7          9           the mover's store
//   3          HAND                    2          4           the seeds lifted and not yet sown
//   4 … N+3    from FIRST_CELL         …          …           the mover's N pits
//   N+4 … 2N+3                         …          …           the opponent's N pits
//
// A group is 16 columns, so each of its planes is one vector, and they lie GROUP bytes apart. Sowing works in a group.
// A sheet is a list of many columns, whose planes lie PITCH bytes apart. Moves wait in a sheet between steps.
// In both, a column's address is that of its byte in plane 0. A set of a group's columns is a 16-bit mask.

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

/** Boards are transposed in blocks of this many lanes (board.ts). */
const BLOCK: usize = 8;

export function columnNumbers(): v128 {
  return i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/** A vector with 0xff in the first `count` columns, and 0 in the rest. */
export function firstColumns(count: usize): v128 {
  return i8x16.gt_s(i8x16.splat(<i8>min(count, GROUP)), columnNumbers());
}

/** The swizzle indices that move the `chosen` columns to the front of a vector, in order. */
export function packingOf(chosen: u32): v128 {
  // Look up the indices for each half of the mask, then close the gap between the two lists.
  const low = v128.load(16 * <usize>(chosen & 0xff), PIT_LISTS);
  const high = i16x8.add(v128.load(16 * <usize>(chosen >> 8), PIT_LISTS), i16x8.splat(8));
  const inLow = <usize>popcnt(chosen & 0xff);
  const gap = v128.andnot(i8x16.splat(<i8>(8 - inLow)), firstColumns(inLow));
  return i8x16.swizzle(i8x16.narrow_i16x8_u(low, high), i8x16.add(columnNumbers(), gap));
}

/**
 * Copies the `chosen` columns of a group, without PARENT and PIT, to the end of a sheet at `column`. Returns the new
 * end. It always writes 16 columns, so there is garbage past that end.
 */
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

/**
 * Copies the columns of a group that are in the mask `a` to a sheet at `toA`, and those in `b` to one at `toB`. It
 * always writes 16 columns to each, the chosen ones first.
 */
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

// The transposes are built from these two byte interleavings, as each is a single processor instruction.

function lowBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/**
 * Transposes 8 rows of 16 bytes into 16 rows of 8, by three riffles. A riffle, or perfect shuffle, interleaves the
 * first 64 bytes with the last 64. It reads 8 vectors `fromStep` apart, and writes 128 consecutive bytes at `to`.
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

/** Transposes 8 lanes of 16 nodes into 8 planes. That takes four riffles, and the first is done while loading. */
function transposeBlock(planes: usize, lanes: usize): void {
  for (let plane = planes; plane < planes + BLOCK * GROUP; plane += GROUP, lanes += WALK_NODE) {
    v128.store(plane, lowBytes(v128.load64_zero(lanes), v128.load64_zero(lanes, BLOCK * WALK_NODE)));
  }
  riffleThrice(planes, planes, GROUP);
}

/** Fills a group's SCORE and pit planes from 16 consecutive nodes. Up to 7 planes past the group are overwritten. */
export function groupNodes(group: usize, nodes: usize): void {
  const pits = <usize>rules().pits;
  for (let column: usize = 0; column < GROUP; column++) {
    store<u8>(group + column, trail(nodes + column * WALK_NODE).score, SCORE * GROUP);
  }
  for (let row: usize = 0; row < 2; row++) {
    for (let pit: usize = 0; pit < pits; pit += BLOCK) {
      transposeBlock(group + (FIRST_CELL + row * pits + pit) * GROUP, nodes + row * ROW + pit);
    }
  }
}

/**
 * Transposes the pits of a sheet into the scratch area `blocks`, for `readBoard`. For each block of 8 lanes, that then
 * holds an array of u64, indexed by column.
 */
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

/** Writes the packed board of column number `column` to `to`, from the `blocks` that `turnBack` filled. */
export function readBoard(to: usize, blocks: usize, column: usize): void {
  const first = blocks + BLOCK * column;
  v128.store(to, v128.andnot(twoBlocks(first), v128.load(PADDING_LANES)));
  if (WIDE) v128.store(to, v128.andnot(twoBlocks(first + ROW * PITCH), v128.load(PADDING_LANES, 16)), 16);
}
