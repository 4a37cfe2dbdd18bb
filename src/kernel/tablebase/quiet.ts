// The second half of building a pair of blocks (see build.ts): raises each entry to the best of its quiet moves. Such a
// move banks nothing. It pushes seeds along the mover's row and ends the turn, so it leads into the pair's other block.
//
// `a` is a row with aSeeds seeds and `b` one with bSeeds, which is no more. So the rows a fill long vectors.
// V[a][b] is the value when the side with row a is to move, and V[b][a] when the side with row b is. Both start as the
// best banking move, and then:
//
//   first update    V[b][a] ≥ -V[a][b']   for each quiet move b → b'
//   second update   V[a][b] ≥ -V[b][a']   for each quiet move a → a'
//
// This is dynamic programming in order of b's "slack": the steps that its seeds could still be pushed towards the last
// pit. A quiet move lowers it, as 2 0 0 1 → 0 1 1 1 does from 6 to 3. So when b's turn comes, V[a][b'] is final for
// every a. The first update then makes V[b][a] final for every a, and from those the second update makes V[a][b] final.
// Rows of equal slack cannot depend on each other, and are taken in "groups" of up to sixteen.
//
// Both updates are vector maxima. The first runs along a, for one b, so V[a][b] is kept in a transposed copy and copied
// back at the end. The second runs across the group, for one a, so the group's values are transposed in 16 × 16
// "tiles". If aSeeds equals bSeeds the two blocks are one. The first update completes it, the second only keeps the
// copy current, and nothing is copied back.
//
// A move that ends in an empty pit may capture, and is then quiet only if the facing pit is empty. That pit is the
// move's "guard", and a lane mask (endgame-table.ts) turns the move off against the rows that have seeds there.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import {
  blockAt,
  HIGHEST,
  LOWEST,
  onlyFirst,
  QUIET_A_UNIT,
  RAISED_A_UNIT,
  raise,
  roundUp,
  rowsOf,
} from "./endgame-table";
import { firstRow, nextRow, rankOf } from "./numbering";
import { TILE_BYTES, transpose } from "./transpose";

const GROUP: usize = 16;
/** How many rows a the second update takes in one step. */
const SPAN: usize = 1024;
/** How many rows a are copied in one step: four tiles, which together fill whole cache lines of the copy. */
const COPY_SPAN: usize = 4 * GROUP;

// The stages of a pair, in order. GROUP_ROWS and GROUP_COLUMNS take turns until every row b is done.
const LIST_A = 0;
const LIST_B = 1;
const COPY = 2;
const GROUP_ROWS = 3;
const GROUP_COLUMNS = 4;
const COPY_BACK = 5;
const DONE = 6;

/** More than the slack of any row b. */
const MAX_SLACK: usize = 2048;

@unmanaged
class QuietMove {
  /** The ranks of the mover's row before and after the move. */
  from: usize;
  to: usize;
  /** The other row's pit that has to be empty for the move to be quiet, or `pits` if there is none. */
  guard: usize;
}
const MOVE_BYTES: usize = offsetof<QuietMove>();

/** The pair's sizes, the addresses of its arrays, and its progress. It lies at the start of the scratch space. */
@unmanaged
class Pair {
  aSeeds: i32;
  bSeeds: i32;
  aRows: usize;
  /** `aRows`, rounded up to whole cache lines: the length of a row of `copy` and of `guards`. */
  stride: usize;
  /** [b][a]: the transposed copy of V[a][b]. */
  copy: usize;
  /** [pit][a]: a lane mask that is on for the rows a in which that pit is empty. */
  guards: usize;
  /** [a]: a vector with a lane for each row b of the group. `aToMove` holds V[a][b], and `bToMove` V[b][a]. */
  aToMove: usize;
  bToMove: usize;
  /** [b]: the pits of row b. */
  bPits: usize;
  /** [b]: the next row with the same slack, or END_OF_CHAIN. These linked lists are a bucket sort by slack. */
  chain: usize;
  /** The quiet moves of every row a, in order of `from`. */
  moves: usize;
  movesEnd: usize;

  stage: i32;
  /** The rank of the next row that the stage works on. */
  cursor: usize;
  /** The next slack whose chain is to be started, and the next row b of the current chain. */
  slack: usize;
  nextB: usize;
  /** The number of rows in the current group, and the next of `moves` to apply to it. */
  lanes: usize;
  nextMove: usize;
}
// Offsets in the scratch space. The arrays whose size depends on the pair start at PARTS.
const BOARDS: usize = 128;
/** usize[lane]: the rank of each row b of the group. */
const GROUP_RANKS: usize = 256;
/** [pit][lane]: a lane mask that is on for the group's rows in which that pit is empty. */
const GROUP_GUARDS: usize = GROUP_RANKS + 4 * GROUP;
const TILE: usize = GROUP_GUARDS + GROUP * ROW;
const SPARE: usize = TILE + TILE_BYTES;
const ONE_ROW_MOVES: usize = SPARE + TILE_BYTES;
/** usize[slack]: the first row b of each chain. */
const CHAIN_HEADS: usize = ONE_ROW_MOVES + 256;
const PARTS: usize = CHAIN_HEADS + 4 * MAX_SLACK;
const END_OF_CHAIN: usize = usize.MAX_VALUE;
if (offsetof<Pair>() > BOARDS || BOARDS + 2 * BOARD > GROUP_RANKS) ERROR("Pair outgrew its place");

/** Writes the pair's sizes and addresses to the Pair at `scratch`. Returns the bytes of scratch space that it needs. */
export function layOutPair(scratch: usize, aSeeds: i32, bSeeds: i32): usize {
  const pair = changetype<Pair>(scratch);
  const bRows = rowsOf(bSeeds);
  pair.aSeeds = aSeeds;
  pair.bSeeds = bSeeds;
  pair.aRows = rowsOf(aSeeds);
  pair.stride = roundUp(pair.aRows);
  pair.copy = scratch + PARTS;
  pair.guards = pair.copy + bRows * pair.stride;
  pair.aToMove = pair.guards + (rules().pits + 1) * pair.stride;
  pair.bToMove = pair.aToMove + GROUP * pair.stride;
  pair.bPits = pair.bToMove + GROUP * pair.stride;
  pair.chain = pair.bPits + ROW * bRows;
  pair.moves = pair.chain + 4 * bRows;
  return roundUp(pair.moves + MOVE_BYTES * pair.aRows * <usize>min<u32>(aSeeds, rules().pits) - scratch);
}

function at(pair: Pair, offset: usize): usize {
  return changetype<usize>(pair) + offset;
}

/** Appends at `end` the quiet moves of the row at BOARDS, whose rank is `rank`. Returns the list's new end. */
function listQuietMoves(pair: Pair, rank: usize, end: usize): usize {
  const board = at(pair, BOARDS);
  const pits = <usize>rules().pits;
  for (let pit: usize = 0; pit < pits; pit++) {
    const hand = <usize>seedsAt(board, pit);
    // A hand of `pits - pit` reaches the store, unless the sowing leaves a seed behind. `sow` settles that.
    if (hand === 0 || pit + hand > pits) continue;
    const sowing = sow(board + BOARD, board, pit);
    const stop = sownStop(sowing);
    if (sownSeeds(sowing) > 0 || lastSeedBanked(stop, 0)) continue;
    const move = changetype<QuietMove>(end);
    move.from = rank;
    move.to = <usize>rankOf(board + BOARD);
    assert(rank > move.to);
    move.guard = facingOf(stop) === STORE ? pits : facingOf(stop) - ROW;
    end += MOVE_BYTES;
  }
  return end;
}

/**
 * Sets one lane of each pit's mask: on if that pit of `row` is empty. The masks lie `stride` apart.
 * The extra mask at index `pits` is always on, for the moves that have no guard.
 */
function writeGuards(lane: usize, stride: usize, row: usize): void {
  for (let pit: usize = 0; pit <= rules().pits; pit++) {
    store<i8>(lane + pit * stride, select<i8>(HIGHEST, LOWEST, seedsAt(row, pit) === 0));
  }
}

function enter(pair: Pair, stage: i32): void {
  pair.stage = stage;
  pair.cursor = 0;
}

/** Lists the quiet moves of the next row a, and writes its lane of the guards' masks. */
function listRowA(pair: Pair): usize {
  const board = at(pair, BOARDS);
  writeGuards(pair.guards + pair.cursor, pair.stride, board);
  pair.movesEnd = listQuietMoves(pair, pair.cursor, pair.movesEnd);
  nextRow(board);
  if (++pair.cursor === pair.aRows) {
    firstRow(board, pair.bSeeds);
    enter(pair, LIST_B);
  }
  return 1;
}

/** Saves the next row b, and links it into the chain for its slack. */
function listRowB(pair: Pair): usize {
  const board = at(pair, BOARDS);
  const pits = <usize>rules().pits;
  const b = pair.cursor++;
  let slack: usize = 0;
  for (let pit: usize = 0; pit < pits; pit++) slack += seedsAt(board, pit) * (pits - 1 - pit);
  memory.copy(pair.bPits + ROW * b, board, ROW);
  store<usize>(pair.chain + 4 * b, load<usize>(at(pair, CHAIN_HEADS) + 4 * slack));
  store<usize>(at(pair, CHAIN_HEADS) + 4 * slack, b);
  nextRow(board);
  if (pair.cursor === rowsOf(pair.bSeeds)) enter(pair, COPY);
  return 1;
}

/** Transposes the next COPY_SPAN rows a of V[a][b] into the copy or, if `back`, from the copy into the table. */
function copySpan(pair: Pair, back: bool): usize {
  const block = blockAt(pair.aSeeds, pair.bSeeds);
  const bRows = rowsOf(pair.bSeeds);
  const stride = pair.stride;
  const tile = at(pair, TILE);
  const aStart = pair.cursor;
  const aEnd = min(pair.aRows, aStart + COPY_SPAN);
  for (let b: usize = 0; b < bRows; b += GROUP) {
    const bLanes = min(GROUP, bRows - b);
    const mask = onlyFirst(bLanes);
    for (let a = aStart; a < aEnd; a += GROUP) {
      const aLanes = min(GROUP, aEnd - a);
      const entries = block + a * bRows + b;
      const copy = pair.copy + b * stride + a;
      if (back) {
        for (let i: usize = 0; i < bLanes; i++) v128.store(tile + 16 * i, v128.load(copy + i * stride));
        transpose(tile, at(pair, SPARE));
        for (let i: usize = 0; i < aLanes; i++) raise(entries + i * bRows, i8x16.min_s(v128.load(tile + 16 * i), mask));
      } else {
        for (let i: usize = 0; i < aLanes; i++) v128.store(tile + 16 * i, v128.load(entries + i * bRows));
        transpose(tile, at(pair, SPARE));
        for (let i: usize = 0; i < bLanes; i++) v128.store(copy + i * stride, v128.load(tile + 16 * i));
      }
    }
  }
  pair.cursor = aEnd;
  if (aEnd === pair.aRows) enter(pair, back ? DONE : GROUP_ROWS);
  return 1 + (COPY_SPAN * bRows) / RAISED_A_UNIT;
}

/** The first update: raises V[b][a], for every a, to the best of row b's quiet moves. Also adds b to the group. */
function finishRow(pair: Pair, b: usize, lane: usize): void {
  const entries = blockAt(pair.bSeeds, pair.aSeeds) + b * pair.aRows;
  const aRows = pair.aRows;
  memory.copy(at(pair, BOARDS), pair.bPits + ROW * b, ROW);
  store<usize>(at(pair, GROUP_RANKS) + 4 * lane, b);
  writeGuards(at(pair, GROUP_GUARDS) + lane, GROUP, at(pair, BOARDS));
  const end = listQuietMoves(pair, b, at(pair, ONE_ROW_MOVES));
  for (let address = at(pair, ONE_ROW_MOVES); address < end; address += MOVE_BYTES) {
    const move = changetype<QuietMove>(address);
    const next = pair.copy + move.to * pair.stride;
    const guard = pair.guards + move.guard * pair.stride;
    for (let a: usize = 0; a < aRows; a += 16) {
      raise(entries + a, i8x16.min_s(i8x16.neg(v128.load(next + a)), v128.load(guard + a)));
    }
  }
}

/** Takes the next group of rows b, least slack first, and applies the first update to each. */
function finishRows(pair: Pair): usize {
  while (pair.nextB === END_OF_CHAIN) {
    if (pair.slack > <usize>pair.bSeeds * (rules().pits - 1)) {
      enter(pair, pair.aSeeds === pair.bSeeds ? DONE : COPY_BACK);
      return 1;
    }
    pair.nextB = load<usize>(at(pair, CHAIN_HEADS) + 4 * pair.slack++);
  }
  for (pair.lanes = 0; pair.lanes < GROUP && pair.nextB !== END_OF_CHAIN; pair.lanes++) {
    finishRow(pair, pair.nextB, pair.lanes);
    pair.nextB = load<usize>(pair.chain + 4 * pair.nextB);
  }
  pair.nextMove = pair.moves;
  enter(pair, GROUP_COLUMNS);
  return 1 + (pair.lanes * pair.aRows) / QUIET_A_UNIT;
}

/**
 * Transposes the group's rows of the [b][a] matrix at `rows`, which lie `stride` apart, into `columns`. That gets one
 * vector for each a from the cursor to `aEnd`, with a lane for each row of the group.
 */
function readColumns(pair: Pair, columns: usize, rows: usize, stride: usize, aEnd: usize): void {
  const aStart = pair.cursor;
  for (let lane: usize = 0; lane < pair.lanes; lane++) {
    const row = rows + stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a = aStart; a < aEnd; a += 16) v128.store(columns + 16 * (a + lane), v128.load(row + a));
  }
  for (let a = aStart; a < aEnd; a += 16) transpose(columns + 16 * a, at(pair, SPARE));
}

/**
 * The second update: raises V[a][b] to the best of row a's quiet moves, for the group's rows b and the next SPAN rows a.
 * A quiet move leads to a lower rank a', so V[b][a'] has already been read into `bToMove`.
 */
function finishColumns(pair: Pair): usize {
  const aToMove = pair.aToMove;
  const bToMove = pair.bToMove;
  const movesEnd = pair.movesEnd;
  const aStart = pair.cursor;
  const aEnd = min(pair.aRows, aStart + SPAN);
  readColumns(pair, aToMove, pair.copy, pair.stride, aEnd);
  readColumns(pair, bToMove, blockAt(pair.bSeeds, pair.aSeeds), pair.aRows, aEnd);
  let address = pair.nextMove;
  for (; address < movesEnd && aEnd > changetype<QuietMove>(address).from; address += MOVE_BYTES) {
    const move = changetype<QuietMove>(address);
    const guard = v128.load(at(pair, GROUP_GUARDS) + GROUP * move.guard);
    raise(aToMove + 16 * move.from, i8x16.min_s(i8x16.neg(v128.load(bToMove + 16 * move.to)), guard));
  }
  for (let a = aStart; a < aEnd; a += 16) transpose(aToMove + 16 * a, at(pair, SPARE));
  for (let lane: usize = 0; lane < pair.lanes; lane++) {
    const row = pair.copy + pair.stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a = aStart; a < aEnd; a += 16) v128.store(row + a, v128.load(aToMove + 16 * (a + lane)));
  }
  pair.nextMove = address;
  pair.cursor = aEnd;
  if (aEnd === pair.aRows) enter(pair, GROUP_ROWS);
  return 1 + (GROUP * (aEnd - aStart)) / RAISED_A_UNIT;
}

/** Begins the quiet moves of the blocks (aSeeds, bSeeds) and (bSeeds, aSeeds), whose banking moves are filled in. */
export function beginQuiet(scratch: usize, aSeeds: i32, bSeeds: i32): void {
  const pair = changetype<Pair>(scratch);
  layOutPair(scratch, aSeeds, bSeeds);
  // The lanes past the last row a are off in every mask, so a vector that overruns a row changes nothing.
  for (let guardEnd = pair.guards + pair.aRows; guardEnd <= pair.aToMove; guardEnd += pair.stride) {
    memory.fill(guardEnd, <u8>LOWEST, pair.stride - pair.aRows);
  }
  memory.fill(at(pair, CHAIN_HEADS), 0xff, 4 * MAX_SLACK);
  memory.fill(at(pair, BOARDS), 0, BOARD);
  firstRow(at(pair, BOARDS), aSeeds);
  pair.movesEnd = pair.moves;
  pair.slack = 0;
  pair.nextB = END_OF_CHAIN;
  enter(pair, LIST_A);
}

/** Takes one short step. Returns its units of work, or 0 once the pair is done. */
export function stepQuiet(scratch: usize): usize {
  const pair = changetype<Pair>(scratch);
  switch (pair.stage) {
    case LIST_A:
      return listRowA(pair);
    case LIST_B:
      return listRowB(pair);
    case COPY:
    case COPY_BACK:
      return copySpan(pair, pair.stage === COPY_BACK);
    case GROUP_ROWS:
      return finishRows(pair);
    case GROUP_COLUMNS:
      return finishColumns(pair);
    default:
      return 0;
  }
}
