// Gives each position a number of its own, by the combinatorial number system. The number is the position's index in
// the endgame table, which thus stores no keys, and its key in the transposition table, which thus has no false hits.
// Stores are left out: they do not change what is still to be won. The layers are numbered fewest seeds first.
//
//   row            one side's pits
//   rank           a row's index among all rows with as many seeds: Σ C(p[i] + i, i + 1) over all pits i but the last,
//                  where p[i] is the seeds in pits 0 to i and C is the binomial coefficient
//   block (s, t)   the positions with s seeds in the mover's row and t in the other: a matrix indexed by
//                  [own row's rank][other row's rank], and then padding
//   layer n        the positions with n seeds in the pits: the blocks (0, n), (1, n-1), … (n, 0)
//
// The rows of 3 pits with 2 seeds, with the store to the right, have these ranks:
//
//   row    002   011   101   020   110   200
//   rank    0     1     2     3     4     5
//
// Pushing seeds towards the store lowers a row's rank, so a move that banks nothing always leads to a lower rank.

import { ROW, seedsAt } from "../board";
import { BLOCKS, RANKS, ROW_COUNTS } from "../memory";
import { rules } from "../rules";

/** Lets a vector that runs past a block's last row touch no other block. */
export const BLOCK_PADDING: u64 = 16;
/** The limit is that a row's seeds are summed in a byte, and that the layer after the last needs a start too. */
export const MAX_NUMBERED_SEEDS = 254;
/** The bytes of one pit's table in RANKS, which holds that pit's term of the rank for each p[i]. */
const RANK_TABLE: usize = 256 * 8;

/** The number of rows with this many seeds. */
export function rowCount(seeds: i32): u64 {
  return load<u64>(8 * <usize>seeds, ROW_COUNTS);
}

/** The number of the first position of block (own, other). */
export function blockStart(own: i32, other: i32): u64 {
  return load<u64>(8 * <usize>((own << 8) + other), BLOCKS);
}

export function layerStart(seeds: i32): f64 {
  return <f64>blockStart(0, seeds);
}

/** Numbers every position of up to `maxSeeds`. Call once, after `setRules`. */
export function numberPositions(maxSeeds: i32): void {
  assert(maxSeeds <= MAX_NUMBERED_SEEDS);
  // Pascal's rule, a pit at a time: there are C(p + i, i + 1) rows of i + 1 pits with fewer than p seeds.
  for (let seeds = 0; seeds <= maxSeeds; seeds++) store<u64>(8 * <usize>seeds, 1, ROW_COUNTS);
  for (let pit: usize = 0; pit < rules().pits - 1; pit++) {
    let fewer: u64 = 0;
    for (let seeds = 0; seeds <= maxSeeds; seeds++) {
      store<u64>(pit * RANK_TABLE + 8 * <usize>seeds, fewer, RANKS);
      fewer += rowCount(seeds);
      store<u64>(8 * <usize>seeds, fewer, ROW_COUNTS);
    }
  }
  let start: u64 = 0;
  for (let seeds = 0; seeds <= maxSeeds; seeds++) {
    for (let own = 0; own <= seeds; own++) {
      store<u64>(8 * <usize>((own << 8) + seeds - own), start, BLOCKS);
      start += rowCount(own) * rowCount(seeds - own) + BLOCK_PADDING;
    }
  }
  store<u64>(8 * <usize>(maxSeeds + 1), start, BLOCKS);
}

/** Multiplying eight pits by this gives their prefix sums: byte i becomes the seeds in pits 0 to i. */
const EACH_BYTE: u64 = 0x0101010101010101;

function rankTerm(sums: u64, pit: usize, firstPit: usize): u64 {
  return load<u64>(RANKS + (firstPit + pit) * RANK_TABLE + 8 * <usize>(<u8>(sums >> (8 * <u64>pit))));
}

/** Sums the terms of six pits. It needs no pit count, as the tables of the last pit and those past it hold zeros. */
function sixRankTerms(sums: u64, firstPit: usize): u64 {
  const early = rankTerm(sums, 0, firstPit) + rankTerm(sums, 1, firstPit);
  const middle = rankTerm(sums, 2, firstPit) + rankTerm(sums, 3, firstPit);
  return early + middle + rankTerm(sums, 4, firstPit) + rankTerm(sums, 5, firstPit);
}

export function rankOf(row: usize): u64 {
  const sums = load<u64>(row) * EACH_BYTE;
  const rank = sixRankTerms(sums, 0);
  if (!WIDE) return rank;
  const later = (load<u64>(row, 8) + (sums >> 56)) * EACH_BYTE;
  return rank + rankTerm(sums, 6, 0) + rankTerm(sums, 7, 0) + sixRankTerms(later, 8);
}

/** The seeds in a row that has at most 255. */
export function seedsIn(row: usize): i32 {
  return <i32>(((WIDE ? load<u64>(row) + load<u64>(row, 8) : load<u64>(row)) * EACH_BYTE) >> 56);
}

export function numberOf(board: usize): u64 {
  const other = seedsIn(board + ROW);
  const block = blockStart(seedsIn(board), other);
  return block + rankOf(board) * rowCount(other) + rankOf(board + ROW);
}

/** Writes the row of rank 0. */
export function firstRow(row: usize, seeds: i32): void {
  memory.fill(row, 0, ROW);
  store<u8>(row + rules().pits - 1, seeds);
}

/** Steps a row to the next rank. The last row is left as it is. */
export function nextRow(row: usize): void {
  for (let pit: usize = 1; pit < rules().pits; pit++) {
    if (seedsAt(row, pit) === 0) continue;
    const first = seedsAt(row, 0);
    store<u8>(row, 0);
    store<u8>(row + pit - 1, first + 1);
    store<u8>(row + pit, seedsAt(row, pit) - 1);
    return;
  }
}
