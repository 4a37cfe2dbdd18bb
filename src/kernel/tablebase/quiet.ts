// A layer's second half: the quiet moves, which only push seeds along the mover's row and so stay in the layer.
//
// They tie two blocks together. With `a` a row of the fuller side and `b` one of the other:
//
//   V[b][a] ≥ -V[a][b'] for each quiet move b → b'        V[a][b] ≥ -V[b][a'] for each quiet move a → a'
//
// The rows b are taken from the furthest pushed to the least, up to sixteen equally pushed ones at a time, as those
// cannot depend on each other. The first rule then runs along a, on a transposed copy of V[a][b]; the second runs
// across the sixteen rows. Both are vector maxima.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import {
  blockAt,
  FILLED_A_UNIT,
  HIGHEST,
  LOWEST,
  onlyFirst,
  RAISED_A_UNIT,
  raise,
  roundUp,
  rowsOf,
} from "./endgame-table";
import { firstRow, nextRow, rankOf } from "./numbering";
import { TILE_BYTES, transpose } from "./transpose";

const GROUP: usize = 16;
/** The rows a that the second rule takes in one step. */
const SPAN: usize = 1024;
/** Four tiles along a share the copy's cache lines, so they are transposed together. */
const BAND: usize = 4 * GROUP;

// The stages of a pair, in order. GROUP_ROWS and GROUP_COLUMNS take turns until every row b is done.
const LIST_A = 0;
const LIST_B = 1;
const COPY = 2;
const GROUP_ROWS = 3;
const GROUP_COLUMNS = 4;
const COPY_BACK = 5;
const DONE = 6;

/** More than the steps that a row of a table layer can still be pushed. */
const MAX_SLACK: usize = 2048;

@unmanaged
class QuietMove {
  from: usize;
  to: usize;
  /** The other row's pit that has to be empty for the move to be quiet, or `pits` if there is none. */
  guard: usize;
}
const MOVE_BYTES: usize = offsetof<QuietMove>();

/** The sizes of the pair, and where its parts of the scratch space lie. */
@unmanaged
class Pair {
  aSeeds: i32;
  bSeeds: i32;
  aRows: usize;
  /** `aRows`, rounded up. */
  stride: usize;
  /** [b][a]: the transposed copy of V[a][b]. */
  copy: usize;
  /** [guard][a]: a lane mask that is on for the rows a in which that pit is empty. */
  guards: usize;
  /** [a]: vectors over the group's rows b, of V[a][b] and of V[b][a]. */
  mine: usize;
  theirs: usize;
  /** [b]: the row, and the next b that is pushed as far. */
  bRows: usize;
  chain: usize;
  moves: usize;
  movesEnd: usize;

  stage: i32;
  /** The next row of the stage. */
  cursor: usize;
  /** The group in hand: how far its rows can be pushed, the next such row, its size, and the next move to apply. */
  slack: usize;
  nextB: usize;
  lanes: usize;
  nextMove: usize;
}
const BOARDS: usize = 128;
const GROUP_RANKS: usize = 256;
const GROUP_GUARDS: usize = GROUP_RANKS + 4 * GROUP;
const TILE: usize = GROUP_GUARDS + GROUP * ROW;
const SPARE: usize = TILE + TILE_BYTES;
const ONE_ROW_MOVES: usize = SPARE + TILE_BYTES;
const CHAIN_HEADS: usize = ONE_ROW_MOVES + 256;
const PARTS: usize = CHAIN_HEADS + 4 * MAX_SLACK;
const END_OF_CHAIN: usize = usize.MAX_VALUE;
if (offsetof<Pair>() > BOARDS || BOARDS + 2 * BOARD > GROUP_RANKS) ERROR("Pair outgrew its place");

/** Lays out the scratch space at `scratch`, whose header must exist, and returns its size. */
export function layOutPair(scratch: usize, aSeeds: i32, bSeeds: i32): usize {
  const pair = changetype<Pair>(scratch);
  const bRows = rowsOf(bSeeds);
  pair.aSeeds = aSeeds;
  pair.bSeeds = bSeeds;
  pair.aRows = rowsOf(aSeeds);
  pair.stride = roundUp(pair.aRows);
  pair.copy = scratch + PARTS;
  pair.guards = pair.copy + bRows * pair.stride;
  pair.mine = pair.guards + (rules().pits + 1) * pair.stride;
  pair.theirs = pair.mine + GROUP * pair.stride;
  pair.bRows = pair.theirs + GROUP * pair.stride;
  pair.chain = pair.bRows + ROW * bRows;
  pair.moves = pair.chain + 4 * bRows;
  return roundUp(pair.moves + MOVE_BYTES * pair.aRows * <usize>min<u32>(aSeeds, rules().pits) - scratch);
}

function at(pair: Pair, offset: usize): usize {
  return changetype<usize>(pair) + offset;
}

/** Appends the quiet moves of the own row of the pair's first board, which has this rank. Returns the list's end. */
function listQuietMoves(pair: Pair, rank: usize, end: usize): usize {
  const board = at(pair, BOARDS);
  const pits = <usize>rules().pits;
  for (let pit: usize = 0; pit < pits; pit++) {
    const hand = <usize>seedsAt(board, pit);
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

/** Writes one row's lane of each guard's lane mask, which lie `stride` apart. */
function writeGuards(lane: usize, stride: usize, row: usize): void {
  for (let pit: usize = 0; pit <= rules().pits; pit++) {
    store<i8>(lane + pit * stride, select<i8>(HIGHEST, LOWEST, seedsAt(row, pit) === 0));
  }
}

function enter(pair: Pair, stage: i32): void {
  pair.stage = stage;
  pair.cursor = 0;
}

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

function listRowB(pair: Pair): usize {
  const board = at(pair, BOARDS);
  const pits = <usize>rules().pits;
  const b = pair.cursor++;
  let slack: usize = 0;
  for (let pit: usize = 0; pit < pits; pit++) slack += seedsAt(board, pit) * (pits - 1 - pit);
  memory.copy(pair.bRows + ROW * b, board, ROW);
  store<usize>(pair.chain + 4 * b, load<usize>(at(pair, CHAIN_HEADS) + 4 * slack));
  store<usize>(at(pair, CHAIN_HEADS) + 4 * slack, b);
  nextRow(board);
  if (pair.cursor === rowsOf(pair.bSeeds)) enter(pair, COPY);
  return 1;
}

/** Copies the next band of V[a][b] to the transposed copy or, once that is finished, back. */
function transposeBand(pair: Pair, back: bool): usize {
  const block = blockAt(pair.aSeeds, pair.bSeeds);
  const bRows = rowsOf(pair.bSeeds);
  const stride = pair.stride;
  const tile = at(pair, TILE);
  const aStart = pair.cursor;
  const aEnd = min(pair.aRows, aStart + BAND);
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
  return 1 + (BAND * bRows) / RAISED_A_UNIT;
}

/** The first rule, for one row b. Also makes b the given lane of the group. */
function finishRow(pair: Pair, b: usize, lane: usize): void {
  const entries = blockAt(pair.bSeeds, pair.aSeeds) + b * pair.aRows;
  const aRows = pair.aRows;
  memory.copy(at(pair, BOARDS), pair.bRows + ROW * b, ROW);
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

/** Takes the next group of rows b, and applies the first rule to them. */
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
  return 1 + (pair.lanes * pair.aRows) / FILLED_A_UNIT;
}

/** Reads the group's rows of the matrix at `rows`, which lie `stride` apart, as a vector for each a of the span. */
function readColumns(pair: Pair, columns: usize, rows: usize, stride: usize, aEnd: usize): void {
  const aStart = pair.cursor;
  for (let lane: usize = 0; lane < pair.lanes; lane++) {
    const row = rows + stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a = aStart; a < aEnd; a += 16) v128.store(columns + 16 * (a + lane), v128.load(row + a));
  }
  for (let a = aStart; a < aEnd; a += 16) transpose(columns + 16 * a, at(pair, SPARE));
}

/** The second rule, for the group and the next span of rows a. A quiet move leads to a lower a, which is already read. */
function finishColumns(pair: Pair): usize {
  const mine = pair.mine;
  const theirs = pair.theirs;
  const movesEnd = pair.movesEnd;
  const aStart = pair.cursor;
  const aEnd = min(pair.aRows, aStart + SPAN);
  readColumns(pair, mine, pair.copy, pair.stride, aEnd);
  readColumns(pair, theirs, blockAt(pair.bSeeds, pair.aSeeds), pair.aRows, aEnd);
  let address = pair.nextMove;
  for (; address < movesEnd && aEnd > changetype<QuietMove>(address).from; address += MOVE_BYTES) {
    const move = changetype<QuietMove>(address);
    const guard = v128.load(at(pair, GROUP_GUARDS) + GROUP * move.guard);
    raise(mine + 16 * move.from, i8x16.min_s(i8x16.neg(v128.load(theirs + 16 * move.to)), guard));
  }
  for (let a = aStart; a < aEnd; a += 16) transpose(mine + 16 * a, at(pair, SPARE));
  for (let lane: usize = 0; lane < pair.lanes; lane++) {
    const row = pair.copy + pair.stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a = aStart; a < aEnd; a += 16) v128.store(row + a, v128.load(mine + 16 * (a + lane)));
  }
  pair.nextMove = address;
  pair.cursor = aEnd;
  if (aEnd === pair.aRows) enter(pair, GROUP_ROWS);
  return 1 + (GROUP * (aEnd - aStart)) / RAISED_A_UNIT;
}

/** Begins to finish the blocks (aSeeds, bSeeds) and (bSeeds, aSeeds), whose banking moves are filled in. */
export function beginQuiet(scratch: usize, aSeeds: i32, bSeeds: i32): void {
  const pair = changetype<Pair>(scratch);
  layOutPair(scratch, aSeeds, bSeeds);
  // The lanes past the last row a are off under every guard.
  for (let guardEnd = pair.guards + pair.aRows; guardEnd <= pair.mine; guardEnd += pair.stride) {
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
      return transposeBand(pair, pair.stage === COPY_BACK);
    case GROUP_ROWS:
      return finishRows(pair);
    case GROUP_COLUMNS:
      return finishColumns(pair);
    default:
      return 0;
  }
}
