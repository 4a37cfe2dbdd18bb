// A layer's first half: the moves that bank something, and so lead to a layer that is already built.
//
// The own rows' moves are listed once, each with its kind (kinds.ts). A strip of other rows is worked out once for each
// kind, and each move then raises a whole strip of entries at a time.
//
// After such a move the opponent is to play, so its successors lie in a column: [other row][own row]. The moves of a
// kind are taken a band at a time, those whose columns are sixteen neighbours, and the band is turned on its side once.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, isRelay, laneOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import { blockAt, LOWEST, onlyFirst, RAISED_A_UNIT, raise, roundUp, rowsOf, WRAPAROUNDS_A_UNIT } from "./endgame-table";
import {
  aim,
  ENDINGS,
  GAINS,
  KIND_BYTES,
  KIND_NUMBERS,
  Kind,
  kindNumber,
  MASKS,
  MAX_KINDS,
  SOURCES,
  STRIP,
  switchOff,
  WRAPAROUNDS,
  writeKind,
} from "./kinds";
import { firstRow, nextRow, rankOf, seedsIn } from "./numbering";
import { TILE_BYTES, transposeFrom } from "./transpose";
import { playWraparounds, WRAPAROUND_SCRATCH } from "./wraparound";

const BAND: usize = 16;
const CACHE_LINE: usize = 64;
/** A move may wrap around on every row of the strip, which takes far longer. */
const RELAY_CHUNK: usize = 128;

@unmanaged
class BankingMove {
  /** The address of the own row's entries. */
  entries: usize;
  /** That of the own row after it. */
  rank: usize;
  kind: usize;
  /** The address of its pit, in a copy of the own row. */
  choice: usize;
  /** The next move of its band, or 0. */
  next: usize;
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
  bandsEnd: usize;
  /** The rank of the strip's first row, the next kind and band to apply to it, and the next move to play its wraparounds. */
  strip: usize;
  nextKind: usize;
  nextBand: usize;
  nextMove: usize;
  /** Keeps the loads that only warm the cache from being optimised away. */
  warmed: u32;
}
const BOARDS: usize = 64;
const KIND_INDEX: usize = 256;
const KINDS: usize = (KIND_INDEX + 4 * KIND_NUMBERS + 63) & ~63;
const STRIP_ROWS: usize = KINDS + MAX_KINDS * KIND_BYTES;
/** The band in hand: a tile for each sixteen rows of the strip, and a spare. */
const TILES: usize = STRIP_ROWS + STRIP * ROW;
const WRAPAROUND_SPACE: usize = TILES + BAND * STRIP + TILE_BYTES;
const MOVES: usize = WRAPAROUND_SPACE + WRAPAROUND_SCRATCH;

if (offsetof<Banking>() > BOARDS || BOARDS + 4 * BOARD > KIND_INDEX) ERROR("Banking outgrew its place");

/** Aligned, since a wraparound finds its row from the address of its pit. */
function ownRowsOffset(own: i32): usize {
  return roundUp(MOVES + MOVE_BYTES * rowsOf(own) * <usize>min<u32>(own, rules().pits));
}

function bandsOf(seeds: i32): usize {
  return rowsOf(seeds) / BAND + 1;
}

function bandsOffset(own: i32): usize {
  return roundUp(ownRowsOffset(own) + ROW * rowsOf(own));
}

/** A kind that drops so many seeds keeps no more than the rest. */
export function bankingBytes(own: i32): usize {
  let bands: usize = 0;
  for (let kept = 0; kept <= own; kept++) bands += (ENDINGS + 1) * bandsOf(kept);
  return roundUp(bandsOffset(own) + sizeof<usize>() * bands);
}

function kindOf(scratch: usize, sown: usize, sowing: i32): usize {
  const slot = scratch + KIND_INDEX + 4 * kindNumber(sown, sowing);
  if (load<usize>(slot) === 0) {
    const block = changetype<Banking>(scratch);
    const address = block.kindsEnd;
    const kind = changetype<Kind>(address);
    assert(scratch + STRIP_ROWS > address);
    block.kindsEnd += KIND_BYTES;
    writeKind(kind, sown, sowing);
    kind.bands = block.bandsEnd;
    block.bandsEnd += sizeof<usize>() * bandsOf(kind.kept);
    assert(scratch + bankingBytes(block.own) >= block.bandsEnd);
    memory.fill(kind.bands, 0, block.bandsEnd - kind.bands);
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
    move.rank = <usize>rankOf(sown);
    if (!kind.goesRound) {
      const band = kind.bands + sizeof<usize>() * (move.rank / BAND);
      move.next = load<usize>(band);
      store<usize>(band, block.movesEnd);
    }
    block.movesEnd += MOVE_BYTES;
  }
  nextRow(board);
  block.listed++;
}

/** The moves' entries lie rows apart, so their cache misses are made to overlap first. */
function warmEntries(block: Banking, firstMove: usize, lanes: usize): void {
  let warmed: u32 = 0;
  for (let address = firstMove; address !== 0; address = changetype<BankingMove>(address).next) {
    const entries = changetype<BankingMove>(address).entries + block.strip;
    for (let lane: usize = 0; lane < lanes + CACHE_LINE; lane += CACHE_LINE)
      warmed ^= load<u8>(entries + min(lane, lanes));
  }
  block.warmed = warmed;
}

/** Applies the moves of one band, after which the opponent is to play, to the strip. Returns how many they are. */
function raiseBand(block: Banking, kind: usize, firstMove: usize, lanes: usize): usize {
  const tiles = changetype<usize>(block) + TILES;
  const firstRank = changetype<BankingMove>(firstMove).rank & ~(BAND - 1);
  warmEntries(block, firstMove, lanes);
  for (let lane: usize = 0; lane < lanes; lane += 16) {
    transposeFrom(tiles + BAND * lane, tiles + BAND * STRIP, kind + SOURCES + sizeof<usize>() * lane, firstRank);
  }
  let moves: usize = 0;
  for (let address = firstMove; address !== 0; address = changetype<BankingMove>(address).next, moves++) {
    const move = changetype<BankingMove>(address);
    const entries = move.entries + block.strip;
    const column = tiles + 16 * (move.rank % BAND);
    for (let lane: usize = 0; lane < lanes; lane += 16) {
      const values = i8x16.sub(v128.load(kind + lane, GAINS), v128.load(column + BAND * lane));
      raise(entries + lane, i8x16.min_s(values, v128.load(kind + lane, MASKS)));
    }
  }
  return moves;
}

/** The same for the few moves that go all the way round to the store, and keep the turn. */
function raiseRounds(block: Banking, kind: usize, firstMove: usize, lanes: usize): usize {
  const rows = rowsOf(block.other + changetype<Kind>(kind).dropped);
  let moves: usize = 0;
  for (let address = firstMove; address !== 0; address = changetype<BankingMove>(address).next, moves++) {
    const move = changetype<BankingMove>(address);
    for (let lane: usize = 0; lane < lanes; lane++) {
      const successor = load<i8>(load<usize>(kind + sizeof<usize>() * lane, SOURCES) + move.rank * rows);
      const value = min<i32>(<i32>load<i8>(kind + lane, GAINS) + successor, load<i8>(kind + lane, MASKS));
      const entry = move.entries + block.strip + lane;
      store<i8>(entry, max<i32>(load<i8>(entry), value));
    }
  }
  return moves;
}

/** Aims every kind at the next strip of other rows, which has `lanes` of them. */
function aimStrip(block: Banking, lanes: usize): void {
  const kinds = changetype<usize>(block) + KINDS;
  const kindsEnd = block.kindsEnd;
  const row = changetype<usize>(block) + BOARDS;
  if (block.strip === 0) firstRow(row, block.other);
  for (let kind = kinds; kind < kindsEnd; kind += KIND_BYTES) {
    changetype<Kind>(kind).wraparounds = 0;
    for (let lane = lanes; lane < STRIP; lane++) switchOff(changetype<Kind>(kind), lane);
  }
  for (let lane: usize = 0; lane < lanes; lane++, nextRow(row)) {
    memory.copy(changetype<usize>(block) + STRIP_ROWS + ROW * lane, row, ROW);
    for (let kind = kinds; kind < kindsEnd; kind += KIND_BYTES) aim(changetype<Kind>(kind), lane, row, row + 2 * BOARD);
  }
}

/** Plays out these moves on the rows of the strip that they wrap around on. Returns how many that is. */
function raiseWraparounds(block: Banking, firstMove: usize, movesEnd: usize): usize {
  const scratch = changetype<usize>(block);
  let played: usize = 0;
  for (let address = firstMove; address < movesEnd; address += MOVE_BYTES) {
    const move = changetype<BankingMove>(address);
    const count = changetype<Kind>(move.kind).wraparounds;
    if (count === 0) continue;
    const entries = move.entries + block.strip;
    playWraparounds(
      scratch + WRAPAROUND_SPACE,
      move.choice,
      scratch + STRIP_ROWS,
      move.kind + WRAPAROUNDS,
      count,
      entries,
    );
    played += count;
  }
  return played;
}

/** Returns how many moves the band had. */
function raiseNextBand(block: Banking, lanes: usize): usize {
  const address = block.nextKind;
  const kind = changetype<Kind>(address);
  const firstMove = load<usize>(kind.bands + sizeof<usize>() * block.nextBand);
  if (++block.nextBand === bandsOf(kind.kept)) {
    block.nextKind += KIND_BYTES;
    block.nextBand = 0;
  }
  if (firstMove === 0) return 0;
  return kind.stop === STORE
    ? raiseRounds(block, address, firstMove, lanes)
    : raiseBand(block, address, firstMove, lanes);
}

/** Begins to set each entry of a block to the best of its banking moves, or to LOWEST if it has none. */
export function beginBanking(scratch: usize, own: i32, other: i32): void {
  const block = changetype<Banking>(scratch);
  memory.fill(scratch, 0, KINDS);
  block.own = own;
  block.other = other;
  block.kindsEnd = scratch + KINDS;
  block.movesEnd = scratch + MOVES;
  block.bandsEnd = scratch + bandsOffset(own);
  block.ownRows = scratch + ownRowsOffset(own);
  firstRow(scratch + BOARDS, own);
}

/** Does one own row's listing, or one band of moves or one chunk of wraparounds on one strip. Returns the units of work, or 0 once it is done. */
export function stepBanking(scratch: usize): usize {
  const block = changetype<Banking>(scratch);
  const rows = rowsOf(block.other);
  if (block.listed < rowsOf(block.own)) {
    listMoves(block);
    return 1 + rows / RAISED_A_UNIT;
  }
  if (block.strip >= rows) return 0;

  const lanes = min(STRIP, rows - block.strip);
  if (block.nextKind === 0) {
    aimStrip(block, lanes);
    block.nextKind = scratch + KINDS;
    block.nextMove = scratch + MOVES;
    return lanes;
  }
  if (block.nextKind < block.kindsEnd) return 1 + (raiseNextBand(block, lanes) * lanes) / RAISED_A_UNIT;

  const first = block.nextMove;
  block.nextMove = isRelay() ? min(block.movesEnd, first + RELAY_CHUNK * MOVE_BYTES) : block.movesEnd;
  const wraparounds = isRelay() ? raiseWraparounds(block, first, block.nextMove) : 0;
  if (block.nextMove === block.movesEnd) {
    block.strip += STRIP;
    block.nextKind = 0;
  }
  return 1 + wraparounds / WRAPAROUNDS_A_UNIT;
}
