// The endgame table (a tablebase), and the vector helpers that its builder uses. The table has a signed byte, an
// "entry", at each position's number (numbering.ts): what the mover will still bank, less what the opponent will.
// Positions with an empty row have entries too, so a look-up need not test whether the game is over or a player passes.

import { ENDGAME_TABLE, PASS } from "../memory";
import { blockStart, numberOf, rowCount } from "./numbering";

// A "lane mask" is HIGHEST in the lanes that are on and LOWEST in those that are off. Taking the minimum with it turns
// the lanes that are off to LOWEST, which is below every value, so that `raise` leaves their entries as they are.
export const LOWEST: i8 = -128;
export const HIGHEST: i8 = 127;

/** Keeps every value strictly between LOWEST and HIGHEST. */
export const MAX_TABLE_SEEDS = 120;

// A builder counts its work in units, each about the time that it takes to play out the moves of one position.
// One unit covers this many entries in the first update of quiet.ts, in the other vector loops, and in wraparound.ts.
export const QUIET_A_UNIT: usize = 256;
export const RAISED_A_UNIT: usize = 128;
export const WRAPAROUNDS_A_UNIT: usize = 4;

@unmanaged
export class EndgameTable {
  start: usize;
  /** The layer being built, and the next of its pairs of blocks to hand out. */
  layer: i32;
  nextPair: i32;
}

if (ENDGAME_TABLE + offsetof<EndgameTable>() > PASS) ERROR("EndgameTable outgrew its place");

export function endgameTable(): EndgameTable {
  return changetype<EndgameTable>(ENDGAME_TABLE);
}

export function setEndgameTable(start: usize): void {
  endgameTable().start = start;
}

export function entryAt(number: u64): usize {
  return endgameTable().start + <usize>number;
}

/** The address of a position's value. */
export function entryOf(board: usize): usize {
  return entryAt(numberOf(board));
}

/** The number of different rows with this many seeds. */
export function rowsOf(seeds: i32): usize {
  return <usize>rowCount(seeds);
}

/** The address of the block with `own` seeds in the mover's row and `other` in the opponent's. */
export function blockAt(own: i32, other: i32): usize {
  return endgameTable().start + <usize>blockStart(own, other);
}

/** Sets each of sixteen entries to the greater of itself and its lane of `values`. */
export function raise(entries: usize, values: v128): void {
  v128.store(entries, i8x16.max_s(v128.load(entries), values));
}

/** A lane mask with only the first `lanes` on. */
export function onlyFirst(lanes: usize): v128 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.xor(i8x16.lt_u(places, i8x16.splat(<i8>min<usize>(lanes, 16))), i8x16.splat(LOWEST));
}

export function roundUp(bytes: usize): usize {
  return (bytes + 63) & ~63;
}
