// A kind of banking move: all that it does to the other row, whatever the own row was. That is how many seeds it drops
// there, and how it ends. A kind is aimed at a strip of other rows, and then serves every move of that kind.
//
// A relay that is carried on round to the own row depends on both rows after all. Such a move "wraps around" on that other
// row, and is played out by itself.

import { BOARD, ROW, STORE, seedsAt } from "../board";
import { facingOf, isRelay, laneOf, lapOf, lastSeedBanked, rules } from "../rules";
import { sow, sownSeeds, sownStop } from "../sowing";
import { blockAt, HIGHEST, LOWEST, rowsOf } from "./endgame-table";
import { rankOf, seedsIn } from "./numbering";

export const STRIP: usize = 256;

@unmanaged
export class Kind {
  stop: usize;
  banked: i32;
  /** The seeds left in the own row. */
  kept: i32;
  dropped: i32;
  /** Whether it wraps around on every row. */
  goesRound: bool;
  /** The number of rows of the strip that it wraps around on. */
  wraparounds: usize;
  /** For each sixteen ranks of the own row after the move, the first of a list of the moves that leave such a row. */
  bands: usize;
}
// A kind is followed by the row of seeds that it drops and, for each other row of the strip: the address of its
// successors, the seeds gained, and a lane mask that is off where they do not apply. Last are the lanes that it wraps around on.
const DROPS: usize = 32;
export const SOURCES: usize = 64;
export const GAINS: usize = SOURCES + 4 * STRIP;
export const MASKS: usize = GAINS + STRIP;
export const WRAPAROUNDS: usize = MASKS + STRIP;
export const KIND_BYTES: usize = WRAPAROUNDS + STRIP;
if (offsetof<Kind>() > DROPS) ERROR("Kind outgrew its place");

/** Table layers have at most 120 seeds, which allows fewer kinds and fewer drops than these. */
export const MAX_KINDS: usize = 256;
const MAX_DROPPED: usize = 128;
export const ENDINGS: usize = ROW + 2;
export const KIND_NUMBERS: usize = MAX_DROPPED * ENDINGS + 1;

// What follows is told of a move by its sowing on a board whose other row was empty, and by that board after it.

function goesRound(sown: usize, sowing: i32): bool {
  const endsInOtherRow = sownStop(sowing) !== STORE && laneOf(sownStop(sowing)) >= ROW;
  return isRelay() && (sownSeeds(sowing) > 1 || (seedsIn(sown + ROW) > 0 && !endsInOtherRow));
}

/** The same for two moves of a block just when they are of one kind. */
export function kindNumber(sown: usize, sowing: i32): usize {
  if (goesRound(sown, sowing)) return KIND_NUMBERS - 1;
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
  kind.goesRound = goesRound(sown, sowing);
  memory.copy(changetype<usize>(kind) + DROPS, sown + ROW, ROW);
}

export function switchOff(kind: Kind, lane: usize): void {
  store<usize>(changetype<usize>(kind) + 4 * lane, 0, SOURCES);
  store<i8>(changetype<usize>(kind) + lane, LOWEST, MASKS);
}

/** Writes the other row as the move leaves it to `after`, which has room for two boards. False if the move wraps around. */
function dropSeeds(kind: Kind, row: usize, after: usize): bool {
  if (kind.goesRound) return false;
  if (!isRelay() || kind.dropped === 0) {
    v128.store(after, i8x16.add(v128.load(row), v128.load(changetype<usize>(kind), DROPS)));
    return true;
  }
  // The last pit, alone in its row, brings the same hand across.
  const probe = after + BOARD;
  memory.fill(probe, 0, ROW);
  memory.copy(probe + ROW, row, ROW);
  store<u8>(probe + rules().pits - 1, kind.dropped + 1);
  const banked = sownSeeds(sow(probe, probe, rules().pits - 1));
  memory.copy(after, probe + ROW, ROW);
  return banked === 1 && seedsIn(probe) === 0;
}

/** Works out, for one other row of the strip, where a move of this kind leads. `after` has room for two boards. */
export function aim(kind: Kind, lane: usize, row: usize, after: usize): void {
  const address = changetype<usize>(kind);
  if (!dropSeeds(kind, row, after)) {
    store<u8>(address + kind.wraparounds++, lane, WRAPAROUNDS);
    switchOff(kind, lane);
    return;
  }
  // A last seed in the other row captures, if at all, by what it finds there.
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
  store<usize>(address + 4 * lane, source, SOURCES);
  store<i8>(address + lane, gain, GAINS);
  // A capture of nothing stays in this layer, and is left to the second half.
  store<i8>(address + lane, gain > 0 ? HIGHEST : LOWEST, MASKS);
}
