// The first half of building a block (see build.ts): sets each entry to the best of its banking moves, or to LOWEST if
// it has none. Such a move puts seeds in the store, so its successor is in a lower layer, which is already built.
//
// With V[x][y] for the value when the mover's row is x and the other row is y, a move that turns x, y into x', y' gives
//
//   V[x][y] ≥ gain - V[y'][x']    if it ends the turn
//   V[x][y] ≥ gain + V[x'][y']    if the mover goes again
//
// For example, on 4 pits the move from x = 0 0 4 0 leaves x' = 0 0 0 1, banks 1, and makes y' = y + 1 1 0 0. Its
// successor is at blockAt(seeds of y', seeds of x') + rank(y') × the rows like x' + rank(x'). Only the last term
// depends on which x it was, so the rest is worked out once for all the moves that treat y alike.
//
// This is vectorised over y, sixteen entries at a time. That works because x' is the same for every y against which
// the move banks, while y' and the gain depend only on y and the move's "kind" (kinds.ts): how many seeds it drops in
// the other row, and how it ends.
//
//   1. List the moves of every own row x once, each with its kind and the rank of x'. A move that ends in the store
//      without touching y is applied at once.
//   2. For each "strip" of up to STRIP consecutive rows y, whose indices in it are its "lanes":
//      a. "Aim" every kind at the strip: tabulate y' and the gain for each lane.
//      b. Raise V[x][y] along the strip, for every move.
//      c. Play out the "wraparounds" (wraparound.ts): relays that come round to the own row, so that x' depends on y.
//
// In step 2b a move's successors V[y'][x'] lie down a column, where no vector can load them. So the moves of a kind are
// grouped into "bands" by rank(x') / 16. A band's sixteen columns are transposed once, in 16 × 16 "tiles", and each of
// its moves then reads its own column as whole vectors.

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
  STRIP,
  SUCCESSORS,
  switchOff,
  WRAPAROUNDS,
  writeKind,
} from "./kinds";
import { firstRow, nextRow, rankOf, seedsIn } from "./numbering";
import { TILE_BYTES, transposeFrom } from "./transpose";
import { playWraparounds, WRAPAROUND_SCRATCH } from "./wraparound";

const BAND: usize = 16;
const CACHE_LINE: usize = 64;
/** The moves whose wraparounds are played in one step. Few, as each may wrap around on every row of the strip. */
const RELAY_CHUNK: usize = 128;

@unmanaged
class BankingMove {
  /** The address of V[x][0], where x is the own row before the move. */
  entries: usize;
  /** The rank of x', the own row after the move. */
  rank: usize;
  kind: usize;
  /** The address of its pit, in a copy of the own row. */
  choice: usize;
  /** The next move of its band, or 0. */
  next: usize;
}
const MOVE_BYTES: usize = offsetof<BankingMove>();

/** The progress on one block, with `own` and `other` seeds in its rows. It lies at the start of the scratch space. */
@unmanaged
class Banking {
  own: i32;
  other: i32;
  /** How many own rows have had their moves listed. */
  listed: usize;
  movesEnd: usize;
  kindsEnd: usize;
  /** The address of a copy of each own row, by rank. */
  ownRows: usize;
  bandsEnd: usize;
  /** The rank of the strip's first row. */
  strip: usize;
  /** The kind and the band to apply to the strip next. `nextKind` is 0 until the kinds are aimed at it. */
  nextKind: usize;
  nextBand: usize;
  /** The next move whose wraparounds on the strip are to be played. */
  nextMove: usize;
  /** Keeps the loads that only warm the cache from being optimised away. */
  warmed: u32;
}
// Offsets in the scratch space. After MOVES come the copies of the own rows, and then each kind's array of bands.
const BOARDS: usize = 64;
/** usize[kind number]: the address of that kind, or 0 if no move has had it yet. */
const KIND_INDEX: usize = 256;
const KINDS: usize = (KIND_INDEX + 4 * KIND_NUMBERS + 63) & ~63;
const STRIP_ROWS: usize = KINDS + MAX_KINDS * KIND_BYTES;
/** The current band's transposed columns: a tile for each sixteen lanes of the strip, and a spare tile. */
const TILES: usize = STRIP_ROWS + STRIP * ROW;
const WRAPAROUND_SPACE: usize = TILES + BAND * STRIP + TILE_BYTES;
const MOVES: usize = WRAPAROUND_SPACE + WRAPAROUND_SCRATCH;

if (offsetof<Banking>() > BOARDS || BOARDS + 4 * BOARD > KIND_INDEX) ERROR("Banking outgrew its place");

/** Aligned, so that masking a pit's address gives the start of its row. */
function ownRowsOffset(own: i32): usize {
  return roundUp(MOVES + MOVE_BYTES * rowsOf(own) * <usize>min<u32>(own, rules().pits));
}

function bandsOf(seeds: i32): usize {
  return rowsOf(seeds) / BAND + 1;
}

function bandsOffset(own: i32): usize {
  return roundUp(ownRowsOffset(own) + ROW * rowsOf(own));
}

/**
 * The scratch space that a block needs. At most ENDINGS kinds drop d seeds, and each keeps at most `own` - d. One more
 * is allowed for the kind that always wraps around.
 */
export function bankingBytes(own: i32): usize {
  let bands: usize = 0;
  for (let kept = 0; kept <= own; kept++) bands += (ENDINGS + 1) * bandsOf(kept);
  return roundUp(bandsOffset(own) + sizeof<usize>() * bands);
}

/** The address of a move's kind, which is created if it is new. */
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

/**
 * Applies a move that just reaches the store, against every other row at once. It leaves the other row alone and keeps
 * the turn, so its successors V[x'][y] are consecutive and it needs no kind.
 */
function raiseStoreMove(entries: usize, other: i32, sown: usize): void {
  const rows = rowsOf(other);
  const successors = blockAt(seedsIn(sown), other) + <usize>rankOf(sown) * rows;
  const gains = i8x16.splat(1);
  const whole = rows & ~15;
  for (let rank: usize = 0; rank < whole; rank += 16)
    raise(entries + rank, i8x16.add(gains, v128.load(successors + rank)));
  raise(entries + whole, i8x16.min_s(i8x16.add(gains, v128.load(successors + whole)), onlyFirst(rows - whole)));
}

/** Sets the next own row's entries to LOWEST, and lists or applies its moves that may bank something. */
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
      raiseStoreMove(entries, block.other, sown);
      continue;
    }
    // Where this move counts as banking, the capture takes its last seed, so x' lacks that seed.
    if (lastSeedBanked(stop, 1)) store<u8>(sown + laneOf(stop), 0);
    const move = changetype<BankingMove>(block.movesEnd);
    move.entries = entries;
    move.kind = kindOf(scratch, sown, sowing);
    move.choice = row + pit;
    const kind = changetype<Kind>(move.kind);
    move.rank = <usize>rankOf(sown);
    if (!kind.alwaysWraps) {
      const band = kind.bands + sizeof<usize>() * (move.rank / BAND);
      move.next = load<usize>(band);
      store<usize>(band, block.movesEnd);
    }
    block.movesEnd += MOVE_BYTES;
  }
  nextRow(board);
  block.listed++;
}

/** Prefetches the entries that a band's moves will raise. They lie far apart, and this overlaps their cache misses. */
function warmEntries(block: Banking, firstMove: usize, lanes: usize): void {
  let warmed: u32 = 0;
  for (let address = firstMove; address !== 0; address = changetype<BankingMove>(address).next) {
    const entries = changetype<BankingMove>(address).entries + block.strip;
    for (let lane: usize = 0; lane < lanes + CACHE_LINE; lane += CACHE_LINE)
      warmed ^= load<u8>(entries + min(lane, lanes));
  }
  block.warmed = warmed;
}

/** Applies a band of moves that end the turn to the strip's `lanes` rows. Returns the number of moves. */
function raiseBand(block: Banking, kind: usize, firstMove: usize, lanes: usize): usize {
  const tiles = changetype<usize>(block) + TILES;
  const firstRank = changetype<BankingMove>(firstMove).rank & ~(BAND - 1);
  warmEntries(block, firstMove, lanes);
  for (let lane: usize = 0; lane < lanes; lane += 16) {
    transposeFrom(tiles + BAND * lane, tiles + BAND * STRIP, kind + SUCCESSORS + sizeof<usize>() * lane, firstRank);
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

/** Applies a band of moves that go round the board and end in the store. They are few, so this uses no vectors. */
function raiseBandEndingInStore(block: Banking, kind: usize, firstMove: usize, lanes: usize): usize {
  const rows = rowsOf(block.other + changetype<Kind>(kind).dropped);
  let moves: usize = 0;
  for (let address = firstMove; address !== 0; address = changetype<BankingMove>(address).next, moves++) {
    const move = changetype<BankingMove>(address);
    for (let lane: usize = 0; lane < lanes; lane++) {
      const successor = load<i8>(load<usize>(kind + sizeof<usize>() * lane, SUCCESSORS) + move.rank * rows);
      const value = min<i32>(<i32>load<i8>(kind + lane, GAINS) + successor, load<i8>(kind + lane, MASKS));
      const entry = move.entries + block.strip + lane;
      store<i8>(entry, max<i32>(load<i8>(entry), value));
    }
  }
  return moves;
}

/** Aims every kind at the next strip, which has `lanes` rows, and copies those rows for the wraparounds. */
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

/** Plays out these moves against the strip's rows that they wrap around on. Returns the number of wraparounds. */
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

/** Applies the next band to the strip. Returns the number of its moves. */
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
    ? raiseBandEndingInStore(block, address, firstMove, lanes)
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

/**
 * Takes one short step: lists one own row's moves, aims at one strip, applies one band or plays some wraparounds.
 * Returns its units of work, or 0 once the block is done.
 */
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
