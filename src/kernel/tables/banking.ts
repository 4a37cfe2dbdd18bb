// Single sowing, first half: the moves that bank something, and so lead to a layer that is already built.
//
// What such a move does to the own row does not depend on the other row, and what it does to the other row depends
// only on its "kind": how many seeds it drops there, and how it ends. So the own rows' moves are listed once, a strip
// of other rows is worked out once for each kind, and each move then raises a whole strip of entries at a time.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, laneOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import { blockAt, FILLED_A_UNIT, HIGHEST, LOWEST, RAISED_A_UNIT, raise, roundUp, rowsOf } from "./endgame-table";
import { firstRow, nextRow, rankOf, seedsIn } from "./numbering";

const STRIP: usize = 128;
/** Moves applied to sixteen rows of a strip before the next sixteen, so that both ends of the copying stay cached. */
const CHUNK: usize = 1024;
/** Table layers have at most 120 seeds, which allows fewer kinds and fewer drops than these. */
const MOST_KINDS: usize = 256;
const MOST_DROPPED: usize = 128;
const ENDINGS: usize = ROW + 1;

@unmanaged
class Kind {
  stop: usize;
  banked: i32;
  /** The seeds left in the own row. */
  kept: i32;
  dropped: i32;
}
// A kind is followed by the row of seeds that it drops and, for each other row of the strip: the address of its
// successors, the seeds gained, and a lane mask that is off where the move is not of this kind.
const DROPS: usize = 16;
const SOURCES: usize = 64;
const GAINS: usize = SOURCES + 4 * STRIP;
const MASKS: usize = GAINS + STRIP;
const KIND_BYTES: usize = MASKS + STRIP;
if (offsetof<Kind>() > DROPS) ERROR("Kind outgrew its place");

@unmanaged
class BankingMove {
  /** The address of the own row's entries. */
  entries: usize;
  /** What to add to a kind's source addresses. */
  offset: usize;
  kind: usize;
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
  /** The rank of the strip's first row, and the next move to apply to it. */
  strip: usize;
  nextMove: usize;
}
const BOARDS: usize = 64;
const KIND_INDEX: usize = 256;
const KINDS: usize = KIND_INDEX + 4 * MOST_DROPPED * ENDINGS;
const MOVES: usize = KINDS + MOST_KINDS * KIND_BYTES;

if (offsetof<Banking>() > BOARDS || BOARDS + 3 * BOARD > KIND_INDEX) ERROR("Banking outgrew its place");

export function bankingBytes(own: i32): usize {
  return roundUp(MOVES + MOVE_BYTES * rowsOf(own) * <usize>min<u32>(own, rules().pits));
}

function kindOf(scratch: usize, sown: usize, stop: usize, banked: i32): usize {
  const dropped = seedsIn(sown + ROW);
  const ending = stop === STORE ? 0 : facingOf(stop) === STORE ? 1 : 2 + laneOf(stop);
  const slot = scratch + KIND_INDEX + 4 * (<usize>dropped * ENDINGS + ending);
  if (load<usize>(slot) === 0) {
    const address = changetype<Banking>(scratch).kindsEnd;
    assert(scratch + MOVES > address && MOST_DROPPED > <usize>dropped);
    changetype<Banking>(scratch).kindsEnd += KIND_BYTES;
    const kind = changetype<Kind>(address);
    kind.stop = stop;
    kind.banked = banked;
    kind.kept = seedsIn(sown);
    kind.dropped = dropped;
    memory.copy(address + DROPS, sown + ROW, ROW);
    store<usize>(slot, address);
  }
  return load<usize>(slot);
}

/** Sets the next own row's entries to LOWEST, and lists its moves that may bank something. */
function listMoves(block: Banking): void {
  const scratch = changetype<usize>(block);
  const board = scratch + BOARDS;
  const sown = board + BOARD;
  const entries = blockAt(block.own, block.other) + block.listed * rowsOf(block.other);
  memory.fill(entries, <u8>LOWEST, rowsOf(block.other));
  for (let pit: usize = 0; pit < rules().pits; pit++) {
    if (seedsAt(board, pit) === 0) continue;
    const sowing = sow(sown, board, pit);
    const stop = sownStop(sowing);
    if (sownSeeds(sowing) === 0 && facingOf(stop) === STORE) continue;
    if (lastSeedBanked(stop, 1)) store<u8>(sown + laneOf(stop), 0);
    const move = changetype<BankingMove>(block.movesEnd);
    move.entries = entries;
    move.kind = kindOf(scratch, sown, stop, sownSeeds(sowing));
    const stride = stop === STORE ? rowsOf(block.other + changetype<Kind>(move.kind).dropped) : 1;
    move.offset = <usize>rankOf(sown) * stride;
    block.movesEnd += MOVE_BYTES;
  }
  nextRow(board);
  block.listed++;
}

/** Works out, for one other row of the strip, where a move of this kind leads. `after` is a scratch board. */
function aim(address: usize, lane: usize, row: usize, after: usize): void {
  const kind = changetype<Kind>(address);
  v128.store(after, i8x16.add(v128.load(row), v128.load(address, DROPS)));
  const facing = facingOf(kind.stop);
  const captured = facing === STORE ? 0 : seedsAt(after, facing - ROW);
  if (facing !== STORE) store<u8>(after + facing - ROW, 0);
  const gain = kind.banked + <i32>(captured + lastSeedBanked(kind.stop, captured));
  const rank = <usize>rankOf(after);
  const other = seedsIn(after);
  const source =
    kind.stop === STORE ? blockAt(kind.kept, other) + rank : blockAt(other, kind.kept) + rank * rowsOf(kind.kept);
  store<usize>(address + 4 * lane, source, SOURCES);
  store<i8>(address + lane, gain, GAINS);
  // A capture of nothing stays in this layer, and is left to the second half.
  store<i8>(address + lane, gain > 0 ? HIGHEST : LOWEST, MASKS);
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
    } else if (changetype<Kind>(kind).dropped === 0) {
      values = i8x16.add(gains, v128.load(load<usize>(sources) + move.offset));
    } else {
      values = i8x16.add(gains, gather(sources, move.offset));
    }
    raise(move.entries + rank, i8x16.min_s(values, v128.load(kind + lane, MASKS)));
  }
}

/** Aims every kind at the next strip of other rows, which has `lanes` of them. */
function aimStrip(block: Banking, lanes: usize): void {
  const kinds = changetype<usize>(block) + KINDS;
  const kindsEnd = block.kindsEnd;
  const row = changetype<usize>(block) + BOARDS;
  if (block.strip === 0) firstRow(row, block.other);
  for (let lane: usize = 0; lane < lanes; lane++, nextRow(row)) {
    for (let kind = kinds; kind < kindsEnd; kind += KIND_BYTES) aim(kind, lane, row, row + 2 * BOARD);
  }
  for (let kind = kinds; kind < kindsEnd && lanes < STRIP; kind += KIND_BYTES) {
    memory.fill(kind + SOURCES + 4 * lanes, 0, 4 * (STRIP - lanes));
    memory.fill(kind + MASKS + lanes, <u8>LOWEST, STRIP - lanes);
  }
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
  firstRow(scratch + BOARDS, own);
}

/** Does one own row's listing, or one chunk of moves on one strip. Returns the units of work, or 0 once it is done. */
export function stepBanking(scratch: usize): usize {
  const block = changetype<Banking>(scratch);
  const rows = rowsOf(block.other);
  if (block.listed < rowsOf(block.own)) {
    listMoves(block);
    return 1 + rows / FILLED_A_UNIT;
  }
  if (block.strip >= rows) return 0;

  const lanes = min(STRIP, rows - block.strip);
  const first = block.nextMove;
  const end = min(block.movesEnd, first + CHUNK * MOVE_BYTES);
  if (first === scratch + MOVES) aimStrip(block, lanes);
  for (let lane: usize = 0; lane < lanes; lane += 16) raiseVector(first, end, lane, block.strip + lane);
  block.nextMove = end < block.movesEnd ? end : scratch + MOVES;
  if (end === block.movesEnd) block.strip += STRIP;
  return lanes + (((end - first) / MOVE_BYTES) * lanes) / RAISED_A_UNIT;
}
