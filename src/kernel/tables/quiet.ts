// Single sowing, second half: the quiet moves, which only push seeds along the mover's row and so stay in the layer.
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
import { sow, sownStop } from "../sowing";
import { blockAt, HIGHEST, LOWEST, onlyFirst, raise, roundUp, rowsOf } from "./endgame-table";
import { firstRow, nextRow, rankOf } from "./numbering";
import { TILE_BYTES, transpose } from "./transpose";

const GROUP: usize = 16;
/** More than the steps that a row of a table layer can still be pushed. */
const MOST_SLACK: usize = 2048;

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
}
const BOARDS: usize = 64;
const GROUP_RANKS: usize = 256;
const GROUP_GUARDS: usize = GROUP_RANKS + 4 * GROUP;
const TILE: usize = GROUP_GUARDS + GROUP * ROW;
const SPARE: usize = TILE + TILE_BYTES;
const ONE_ROW_MOVES: usize = SPARE + TILE_BYTES;
const CHAIN_HEADS: usize = ONE_ROW_MOVES + 256;
const PARTS: usize = CHAIN_HEADS + 4 * MOST_SLACK;
const END_OF_CHAIN: usize = usize.MAX_VALUE;
if (offsetof<Pair>() > BOARDS) ERROR("Pair outgrew its place");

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
    if (hand === 0 || pit + hand >= pits) continue;
    const stop = sownStop(sow(board + BOARD, board, pit));
    if (lastSeedBanked(stop, 0)) continue;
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

function listRows(pair: Pair): void {
  const board = at(pair, BOARDS);
  const pits = <usize>rules().pits;
  memory.fill(board, 0, BOARD);
  memory.fill(pair.guards, <u8>LOWEST, pair.mine - pair.guards);
  firstRow(board, pair.aSeeds);
  pair.movesEnd = pair.moves;
  for (let a: usize = 0; a < pair.aRows; a++, nextRow(board)) {
    writeGuards(pair.guards + a, pair.stride, board);
    pair.movesEnd = listQuietMoves(pair, a, pair.movesEnd);
  }

  memory.fill(at(pair, CHAIN_HEADS), 0xff, 4 * MOST_SLACK);
  firstRow(board, pair.bSeeds);
  for (let b: usize = 0; b < rowsOf(pair.bSeeds); b++, nextRow(board)) {
    let slack: usize = 0;
    for (let pit: usize = 0; pit < pits; pit++) slack += seedsAt(board, pit) * (pits - 1 - pit);
    memory.copy(pair.bRows + ROW * b, board, ROW);
    store<usize>(pair.chain + 4 * b, load<usize>(at(pair, CHAIN_HEADS) + 4 * slack));
    store<usize>(at(pair, CHAIN_HEADS) + 4 * slack, b);
  }
}

/** Copies V[a][b] to the transposed copy or, once that is finished, back. */
function transposeBlock(pair: Pair, back: bool): void {
  const block = blockAt(pair.aSeeds, pair.bSeeds);
  const bRows = rowsOf(pair.bSeeds);
  const stride = pair.stride;
  const tile = at(pair, TILE);
  // Four tiles along a share the copy's cache lines, so they are done together.
  for (let aStart: usize = 0; aStart < pair.aRows; aStart += 4 * GROUP) {
    for (let b: usize = 0; b < bRows; b += GROUP) {
      const bLanes = min(GROUP, bRows - b);
      const mask = onlyFirst(bLanes);
      for (let a = aStart; a < min(pair.aRows, aStart + 4 * GROUP); a += GROUP) {
        const aLanes = min(GROUP, pair.aRows - a);
        const entries = block + a * bRows + b;
        const copy = pair.copy + b * stride + a;
        if (back) {
          for (let i: usize = 0; i < bLanes; i++) v128.store(tile + 16 * i, v128.load(copy + i * stride));
          transpose(tile, at(pair, SPARE));
          for (let i: usize = 0; i < aLanes; i++)
            raise(entries + i * bRows, i8x16.min_s(v128.load(tile + 16 * i), mask));
        } else {
          for (let i: usize = 0; i < aLanes; i++) v128.store(tile + 16 * i, v128.load(entries + i * bRows));
          transpose(tile, at(pair, SPARE));
          for (let i: usize = 0; i < bLanes; i++) v128.store(copy + i * stride, v128.load(tile + 16 * i));
        }
      }
    }
  }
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

/** Reads the group's rows of the matrix at `rows`, which lie `stride` apart, as a vector for each a. */
function readColumns(pair: Pair, columns: usize, rows: usize, stride: usize, lanes: usize): void {
  const aRows = pair.aRows;
  for (let lane: usize = 0; lane < lanes; lane++) {
    const row = rows + stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a: usize = 0; a < aRows; a += 16) v128.store(columns + 16 * (a + lane), v128.load(row + a));
  }
  for (let a: usize = 0; a < aRows; a += 16) transpose(columns + 16 * a, at(pair, SPARE));
}

/** The second rule, for a group of rows b whose V[b][a] is finished. */
function finishColumns(pair: Pair, lanes: usize): void {
  const mine = pair.mine;
  const theirs = pair.theirs;
  const aRows = pair.aRows;
  const movesEnd = pair.movesEnd;
  readColumns(pair, mine, pair.copy, pair.stride, lanes);
  readColumns(pair, theirs, blockAt(pair.bSeeds, pair.aSeeds), aRows, lanes);
  for (let address = pair.moves; address < movesEnd; address += MOVE_BYTES) {
    const move = changetype<QuietMove>(address);
    const guard = v128.load(at(pair, GROUP_GUARDS) + GROUP * move.guard);
    raise(mine + 16 * move.from, i8x16.min_s(i8x16.neg(v128.load(theirs + 16 * move.to)), guard));
  }
  for (let a: usize = 0; a < aRows; a += 16) transpose(mine + 16 * a, at(pair, SPARE));
  for (let lane: usize = 0; lane < lanes; lane++) {
    const row = pair.copy + pair.stride * load<usize>(at(pair, GROUP_RANKS) + 4 * lane);
    for (let a: usize = 0; a < aRows; a += 16) v128.store(row + a, v128.load(mine + 16 * (a + lane)));
  }
}

/** Finishes the blocks (aSeeds, bSeeds) and (bSeeds, aSeeds), whose banking moves are filled in. */
export function addQuietMoves(scratch: usize, aSeeds: i32, bSeeds: i32): void {
  const pair = changetype<Pair>(scratch);
  layOutPair(scratch, aSeeds, bSeeds);
  listRows(pair);
  transposeBlock(pair, false);
  for (let slack: usize = 0; slack <= <usize>bSeeds * (rules().pits - 1); slack++) {
    let b = load<usize>(at(pair, CHAIN_HEADS) + 4 * slack);
    while (b !== END_OF_CHAIN) {
      let lanes: usize = 0;
      for (; lanes < GROUP && b !== END_OF_CHAIN; b = load<usize>(pair.chain + 4 * b)) finishRow(pair, b, lanes++);
      finishColumns(pair, lanes);
    }
  }
  if (aSeeds !== bSeeds) transposeBlock(pair, true);
}
