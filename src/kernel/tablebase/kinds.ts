// Sorts a block's banking moves (see build.ts) into "kinds", so that their effect on the opponent's row is worked out
// once for each kind and not once for each move. Two moves are of one kind if they drop as many seeds in the other row
// and end alike: in the store, in the other row, in the own row where nothing can be captured, or in the same own pit
// where something can. On 4 pits, with the store to the right, these two are of one kind:
//
//   own row   0 0 4 0 → 0 0 0 1      Each banks one seed, drops 1 1 0 0 in the other row
//   own row   1 0 0 3 → 1 0 0 0      and ends there. They differ only in the own row that they leave.
//
// A "strip" is up to STRIP other rows of consecutive ranks, and a row's index in it is its "lane". To "aim" a kind at
// a strip is to tabulate, for each lane, what such a move banks and where its successors lie in the endgame table.
//
// The exception is a relay that is carried on round to the own row, whose result depends on both rows. Such a move
// "wraps around" on that other row. Aiming only lists those lanes, and wraparound.ts plays them out.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, isRelay, laneOf, lapOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import { blockAt, HIGHEST, LOWEST, rowsOf } from "./endgame-table";
import { rankOf, seedsIn } from "./numbering";

export const STRIP: usize = 256;

@unmanaged
export class Kind {
  /** Where the last seed lands if the other row is empty, as a stop (see rules.ts). */
  stop: usize;
  /** The seeds sown into the store, without any capture. */
  banked: i32;
  /** The seeds left in the own row. */
  kept: i32;
  /** The seeds sown into the other row. */
  dropped: i32;
  /** Whether its moves wrap around whatever the other row holds. All such moves are of one kind. */
  alwaysWraps: bool;
  /** The length of the list at WRAPAROUNDS. */
  wraparounds: usize;
  /** The address of an array with the first move of each of its bands (see banking.ts), or 0 for an empty band. */
  bands: usize;
}
// In memory a kind is followed by these arrays. `aim` fills all but the first.
//   DROPS         u8[pit]: the seeds that it drops in each pit of the other row
//   SUCCESSORS       usize[lane]: the address of the successor's entry, if the own row after the move has rank 0
//   GAINS         i8[lane]: the seeds banked, with any capture
//   MASKS         i8[lane]: a lane mask that is off where the move banks nothing or wraps around, and past the last row
//   WRAPAROUNDS   u8[]: the lanes on which it wraps around
const DROPS: usize = 32;
export const SUCCESSORS: usize = 64;
export const GAINS: usize = SUCCESSORS + 4 * STRIP;
export const MASKS: usize = GAINS + STRIP;
export const WRAPAROUNDS: usize = MASKS + STRIP;
export const KIND_BYTES: usize = WRAPAROUNDS + STRIP;
if (offsetof<Kind>() > DROPS) ERROR("Kind outgrew its place");

/** A layer has at most 120 seeds, so a block has fewer kinds than this, and a move drops fewer than MAX_DROPPED. */
export const MAX_KINDS: usize = 256;
const MAX_DROPPED: usize = 128;
/**
 * The ways that a move can end: 0 in the store, 1 in the other row, 2 in an own pit that cannot capture, and
 * 3 + pit in one that can.
 */
export const ENDINGS: usize = ROW + 2;
export const KIND_NUMBERS: usize = MAX_DROPPED * ENDINGS + 1;

// The next three functions take a move as it is sown against an empty other row: `sowing` is what `sow` returned, and
// `sown` is the board after it.

function alwaysWraps(sown: usize, sowing: i32): bool {
  const endsInOtherRow = sownStop(sowing) !== STORE && laneOf(sownStop(sowing)) >= ROW;
  return isRelay() && (sownSeeds(sowing) > 1 || (seedsIn(sown + ROW) > 0 && !endsInOtherRow));
}

/** A number below KIND_NUMBERS. Two moves of a block have the same one if and only if they are of one kind. */
export function kindNumber(sown: usize, sowing: i32): usize {
  if (alwaysWraps(sown, sowing)) return KIND_NUMBERS - 1;
  const stop = sownStop(sowing);
  const ending = stop === STORE ? 0 : laneOf(stop) >= ROW ? 1 : facingOf(stop) === STORE ? 2 : 3 + laneOf(stop);
  assert(MAX_DROPPED > <usize>seedsIn(sown + ROW));
  return <usize>seedsIn(sown + ROW) * ENDINGS + ending;
}

export function writeKind(kind: Kind, sown: usize, sowing: i32): void {
  kind.stop = sownStop(sowing);
  kind.banked = sownSeeds(sowing);
  kind.kept = seedsIn(sown);
  kind.dropped = seedsIn(sown + ROW);
  kind.alwaysWraps = alwaysWraps(sown, sowing);
  memory.copy(changetype<usize>(kind) + DROPS, sown + ROW, ROW);
}

/** Masks a lane off. The vector loops still read from its source, so that is set to a harmless address. */
export function switchOff(kind: Kind, lane: usize): void {
  store<usize>(changetype<usize>(kind) + 4 * lane, 0, SUCCESSORS);
  store<i8>(changetype<usize>(kind) + lane, LOWEST, MASKS);
}

/**
 * Writes to `after` the other row `row` as the move's sowing leaves it. Returns false if the move wraps around.
 * `after` has room for two boards.
 */
function dropSeeds(kind: Kind, row: usize, after: usize): bool {
  if (kind.alwaysWraps) return false;
  if (!isRelay() || kind.dropped === 0) {
    v128.store(after, i8x16.add(v128.load(row), v128.load(changetype<usize>(kind), DROPS)));
    return true;
  }
  // A relay goes on within the other row. It is sown from a stand-in own row, whose last pit carries as many across,
  // and one more for the store.
  const board = after + BOARD;
  memory.fill(board, 0, ROW);
  memory.copy(board + ROW, row, ROW);
  store<u8>(board + rules().pits - 1, kind.dropped + 1);
  const banked = sownSeeds(sow(board, board, rules().pits - 1));
  memory.copy(after, board + ROW, ROW);
  return banked === 1 && seedsIn(board) === 0;
}

/** Fills in one lane of the kind's arrays, for the other row at `row`. `after` is scratch space for two boards. */
export function aim(kind: Kind, lane: usize, row: usize, after: usize): void {
  const address = changetype<usize>(kind);
  if (!dropSeeds(kind, row, after)) {
    store<u8>(address + kind.wraparounds++, lane, WRAPAROUNDS);
    switchOff(kind, lane);
    return;
  }
  // If the last seed lands in the other row, whether it captures depends on the seeds in that pit.
  const landing = laneOf(kind.stop);
  const stop = landing >= ROW && landing !== STORE ? lapOf(landing, seedsAt(after, landing - ROW)) : kind.stop;
  const facing = facingOf(stop);
  const captured = facing === STORE ? 0 : seedsAt(after, facing - ROW);
  if (facing !== STORE) store<u8>(after + facing - ROW, 0);
  const gain = kind.banked + <i32>(captured + lastSeedBanked(stop, captured));
  const rank = <usize>rankOf(after);
  const other = seedsIn(after);
  const source =
    kind.stop === STORE ? blockAt(kind.kept, other) + rank : blockAt(other, kind.kept) + rank * rowsOf(kind.kept);
  store<usize>(address + 4 * lane, source, SUCCESSORS);
  store<i8>(address + lane, gain, GAINS);
  // A move that banks nothing against this row is quiet, and is left to quiet.ts.
  store<i8>(address + lane, gain > 0 ? HIGHEST : LOWEST, MASKS);
}
