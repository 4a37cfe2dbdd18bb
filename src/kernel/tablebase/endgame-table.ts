// The endgame table: a signed byte for each numbered position, holding what the mover will still gain on the opponent.
// It has those with an empty row too, so a move needs no look at whether it ends the game or brings a pass.

import { ENDGAME_TABLE, PASS } from "../memory";
import { blockStart, numberOf, rowCount } from "./numbering";

// A lane mask is HIGHEST where it is on and LOWEST where it is off, and is applied by taking the minimum.
// LOWEST is below every value, so raising an entry to it changes nothing.
export const LOWEST: i8 = -128;
export const HIGHEST: i8 = 127;

/** So that every value lies between those. */
export const MAX_TABLE_SEEDS = 120;

// A builder's budget is in units of about the time that playing out one entry takes. So many entries take as long to:
export const FILLED_A_UNIT: usize = 256;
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

export function rowsOf(seeds: i32): usize {
  return <usize>rowCount(seeds);
}

export function blockAt(own: i32, other: i32): usize {
  return endgameTable().start + <usize>blockStart(own, other);
}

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
