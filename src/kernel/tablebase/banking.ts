// A layer's first half: the moves that bank something, and so lead to a layer that is already built.
//
// The own rows' moves are listed once, each with its kind (kinds.ts). A strip of other rows is worked out once for each
// kind, and each move then raises a whole strip of entries at a time.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, isRelay, laneOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import { blockAt, LOWEST, onlyFirst, RAISED_A_UNIT, raise, roundUp, rowsOf, STRAYS_A_UNIT } from "./endgame-table";
import {
  aim,
  GAINS,
  KIND_BYTES,
  KIND_NUMBERS,
  Kind,
  kindNumber,
  MASKS,
  MOST_KINDS,
  SOURCES,
  STRAYS,
  STRIP,
  switchOff,
  writeKind,
} from "./kinds";
import { firstRow, nextRow, rankOf, seedsIn } from "./numbering";
import { playStrays, STRAY_SCRATCH } from "./strays";

/** Moves applied to sixteen rows of a strip before the next sixteen, so that both ends of the copying stay cached. */
const CHUNK: usize = 1024;
const CACHE_LINE: usize = 64;
/** A move may stray on every row of the strip, which takes far longer. */
const RELAY_CHUNK: usize = 128;

@unmanaged
class BankingMove {
  /** The address of the own row's entries. */
  entries: usize;
  /** What to add to a kind's source addresses. */
  offset: usize;
  kind: usize;
  /** The address of its pit, in a copy of the own row. */
  choice: usize;
}
const MOVE_BYTES: usize = offsetof<BankingMove>();

/** How far the block has got. It heads the scratch space. */
@unmanaged
class Banking {
  own: i32;
  other: i32;
  /** The own rows whose moves are listed. */
  listed: usize;
  movesEnd: usize;
  kindsEnd: usize;
  ownRows: usize;
  /** The rank of the strip's first row, and the next move to apply to it. */
  strip: usize;
  nextMove: usize;
  /** Keeps the loads that only warm the cache from being optimised away. */
  warmed: u32;
}
const BOARDS: usize = 64;
const KIND_INDEX: usize = 256;
const KINDS: usize = (KIND_INDEX + 4 * KIND_NUMBERS + 63) & ~63;
const STRIP_ROWS: usize = KINDS + MOST_KINDS * KIND_BYTES;
const STRAY_SPACE: usize = STRIP_ROWS + STRIP * ROW;
const MOVES: usize = STRAY_SPACE + STRAY_SCRATCH;

if (offsetof<Banking>() > BOARDS || BOARDS + 4 * BOARD > KIND_INDEX) ERROR("Banking outgrew its place");

function ownRowsOffset(own: i32): usize {
  return MOVES + MOVE_BYTES * rowsOf(own) * <usize>min<u32>(own, rules().pits);
}

export function bankingBytes(own: i32): usize {
  return roundUp(ownRowsOffset(own) + ROW * rowsOf(own));
}

function kindOf(scratch: usize, sown: usize, sowing: i32): usize {
  const slot = scratch + KIND_INDEX + 4 * kindNumber(sown, sowing);
  if (load<usize>(slot) === 0) {
    const address = changetype<Banking>(scratch).kindsEnd;
    assert(scratch + STRIP_ROWS > address);
    changetype<Banking>(scratch).kindsEnd += KIND_BYTES;
    writeKind(changetype<Kind>(address), sown, sowing);
    store<usize>(slot, address);
  }
  return load<usize>(slot);
}

/** A move that just reaches the store leaves the other row alone, so it has its successors in a row of their own, in order. */
function raiseRow(entries: usize, other: i32, sown: usize): void {
  const rows = rowsOf(other);
  const successors = blockAt(seedsIn(sown), other) + <usize>rankOf(sown) * rows;
  const gains = i8x16.splat(1);
  const whole = rows & ~15;
  for (let rank: usize = 0; rank < whole; rank += 16)
    raise(entries + rank, i8x16.add(gains, v128.load(successors + rank)));
  raise(entries + whole, i8x16.min_s(i8x16.add(gains, v128.load(successors + whole)), onlyFirst(rows - whole)));
}

/** Sets the next own row's entries to LOWEST, and lists its moves that may bank something. */
function listMoves(block: Banking): void {
  const scratch = changetype<usize>(block);
  const board = scratch + BOARDS;
  const sown = board + BOARD;
  const entries = blockAt(block.own, block.other) + block.listed * rowsOf(block.other);
  memory.fill(entries, <u8>LOWEST, rowsOf(block.other));
  const row = block.ownRows + ROW * block.listed;
  memory.copy(row, board, ROW);
  for (let pit: usize = 0; pit < rules().pits; pit++) {
    if (seedsAt(board, pit) === 0) continue;
    const sowing = sow(sown, board, pit);
    const stop = sownStop(sowing);
    if (sownSeeds(sowing) === 0 && facingOf(stop) === STORE) continue;
    if (stop === STORE && sownSeeds(sowing) === 1) {
      raiseRow(entries, block.other, sown);
      continue;
    }
    if (lastSeedBanked(stop, 1)) store<u8>(sown + laneOf(stop), 0);
    const move = changetype<BankingMove>(block.movesEnd);
    move.entries = entries;
    move.kind = kindOf(scratch, sown, sowing);
    move.choice = row + pit;
    const kind = changetype<Kind>(move.kind);
    const stride = kind.goesRound ? 0 : stop === STORE ? rowsOf(block.other + kind.dropped) : 1;
    move.offset = <usize>rankOf(sown) * stride;
    block.movesEnd += MOVE_BYTES;
  }
  nextRow(board);
  block.listed++;
}

function gather(sources: usize, offset: usize): v128 {
  let low = v128.load8_splat(load<usize>(sources) + offset);
  let high = v128.load8_splat(load<usize>(sources, 32) + offset);
  low = v128.load8_lane(load<usize>(sources, 4) + offset, low, 1);
  high = v128.load8_lane(load<usize>(sources, 36) + offset, high, 1);
  low = v128.load8_lane(load<usize>(sources, 8) + offset, low, 2);
  high = v128.load8_lane(load<usize>(sources, 40) + offset, high, 2);
  low = v128.load8_lane(load<usize>(sources, 12) + offset, low, 3);
  high = v128.load8_lane(load<usize>(sources, 44) + offset, high, 3);
  low = v128.load8_lane(load<usize>(sources, 16) + offset, low, 4);
  high = v128.load8_lane(load<usize>(sources, 48) + offset, high, 4);
  low = v128.load8_lane(load<usize>(sources, 20) + offset, low, 5);
  high = v128.load8_lane(load<usize>(sources, 52) + offset, high, 5);
  low = v128.load8_lane(load<usize>(sources, 24) + offset, low, 6);
  high = v128.load8_lane(load<usize>(sources, 56) + offset, high, 6);
  low = v128.load8_lane(load<usize>(sources, 28) + offset, low, 7);
  high = v128.load8_lane(load<usize>(sources, 60) + offset, high, 7);
  return i64x2.shuffle(low, high, 0, 2);
}

/** Applies moves to the sixteen other rows that begin at `lane` of the strip, and have `rank` on. */
function raiseVector(firstMove: usize, movesEnd: usize, lane: usize, rank: usize): void {
  for (let address = firstMove; address < movesEnd; address += MOVE_BYTES) {
    const move = changetype<BankingMove>(address);
    const kind = move.kind;
    const sources = kind + SOURCES + 4 * lane;
    const gains = v128.load(kind + lane, GAINS);
    let values: v128;
    if (changetype<Kind>(kind).stop !== STORE) {
      values = i8x16.sub(gains, gather(sources, move.offset));
    } else {
      values = i8x16.add(gains, gather(sources, move.offset));
    }
    raise(move.entries + rank, i8x16.min_s(values, v128.load(kind + lane, MASKS)));
  }
}

/** The moves' entries lie a row apart, so their cache misses are made to overlap first. */
function warmEntries(block: Banking, firstMove: usize, movesEnd: usize, lanes: usize): void {
  let warmed: u32 = 0;
  for (let address = firstMove; address < movesEnd; address += MOVE_BYTES) {
    const entries = changetype<BankingMove>(address).entries + block.strip;
    for (let lane: usize = 0; lane < lanes + CACHE_LINE; lane += CACHE_LINE)
      warmed ^= load<u8>(entries + min(lane, lanes));
  }
  block.warmed = warmed;
}

/** Aims every kind at the next strip of other rows, which has `lanes` of them. */
function aimStrip(block: Banking, lanes: usize): void {
  const kinds = changetype<usize>(block) + KINDS;
  const kindsEnd = block.kindsEnd;
  const row = changetype<usize>(block) + BOARDS;
  if (block.strip === 0) firstRow(row, block.other);
  for (let kind = kinds; kind < kindsEnd; kind += KIND_BYTES) {
    changetype<Kind>(kind).strays = 0;
    for (let lane = lanes; lane < STRIP; lane++) switchOff(changetype<Kind>(kind), lane);
  }
  for (let lane: usize = 0; lane < lanes; lane++, nextRow(row)) {
    memory.copy(changetype<usize>(block) + STRIP_ROWS + ROW * lane, row, ROW);
    for (let kind = kinds; kind < kindsEnd; kind += KIND_BYTES) aim(changetype<Kind>(kind), lane, row, row + 2 * BOARD);
  }
}

/** Plays out these moves on the rows of the strip that they stray on. Returns how many that is. */
function raiseStrays(block: Banking, firstMove: usize, movesEnd: usize): usize {
  const scratch = changetype<usize>(block);
  let played: usize = 0;
  for (let address = firstMove; address < movesEnd; address += MOVE_BYTES) {
    const move = changetype<BankingMove>(address);
    const count = changetype<Kind>(move.kind).strays;
    if (count === 0) continue;
    const entries = move.entries + block.strip;
    playStrays(scratch + STRAY_SPACE, move.choice, scratch + STRIP_ROWS, move.kind + STRAYS, count, entries);
    played += count;
  }
  return played;
}

/** Begins to set each entry of a block to the best of its banking moves, or to LOWEST if it has none. */
export function beginBanking(scratch: usize, own: i32, other: i32): void {
  const block = changetype<Banking>(scratch);
  memory.fill(scratch, 0, KINDS);
  block.own = own;
  block.other = other;
  block.kindsEnd = scratch + KINDS;
  block.movesEnd = scratch + MOVES;
  block.nextMove = scratch + MOVES;
  block.ownRows = scratch + ownRowsOffset(own);
  firstRow(scratch + BOARDS, own);
}

/** Does one own row's listing, or one chunk of moves on one strip. Returns the units of work, or 0 once it is done. */
export function stepBanking(scratch: usize): usize {
  const block = changetype<Banking>(scratch);
  const rows = rowsOf(block.other);
  if (block.listed < rowsOf(block.own)) {
    listMoves(block);
    return 1 + rows / RAISED_A_UNIT;
  }
  if (block.strip >= rows) return 0;

  const lanes = min(STRIP, rows - block.strip);
  const first = block.nextMove;
  const end = min(block.movesEnd, first + (isRelay() ? RELAY_CHUNK : CHUNK) * MOVE_BYTES);
  if (first === scratch + MOVES) aimStrip(block, lanes);
  warmEntries(block, first, end, lanes);
  for (let lane: usize = 0; lane < lanes; lane += 16) raiseVector(first, end, lane, block.strip + lane);
  const strays = isRelay() ? raiseStrays(block, first, end) : 0;
  block.nextMove = end < block.movesEnd ? end : scratch + MOVES;
  if (end === block.movesEnd) block.strip += STRIP;
  return lanes + strays / STRAYS_A_UNIT + (((end - first) / MOVE_BYTES) * lanes) / RAISED_A_UNIT;
}
