// The memory map: fixed addresses in the first megabyte of the memory that all threads share. The engine allocates
// everything past that. The kernel has no data segment and no mutable global, so starting an instance overwrites
// nothing, and a thread can join a running search at any time.

import { BOARD } from "./board";

const KIB: usize = 1024;
/** The number of values that a pit's byte can take, and so of hands (seeds lifted at once). */
const HANDS: usize = 256;

/** A flag that the engine sets to make its helper threads stop. */
export const HALT: usize = 64;
export const CLEARING: usize = 96;
export const RULES: usize = 128;
/** 256 bytes for passing boards in and out. */
export const EXCHANGE: usize = 256;
export const ENDGAME_TABLE: usize = 512;
export const PASS: usize = KIB;
/** Whatever changes during a search lies below this address. Above it are tables that are filled once. */
export const CHANGING_BYTES: usize = 2 * KIB;
/** A mask in the shape of a board: 0xff in each lane that is not a pit, and 0 in the pits. */
export const PADDING_LANES: usize = CHANGING_BYTES;
/** u8[lane][lane]: the steps in sowing order from a pit to another pit or the store. */
export const DISTANCES: usize = 3 * KIB;
/** u16[256][8]: for each 8-bit mask, the indices of its set bits, lowest first. */
export const PIT_LISTS: usize = 4 * KIB;
// The four tables of rules.ts.
export const FACING: usize = 8 * KIB;
export const LAST_SEED: usize = FACING + HANDS * BOARD;
export const LANDINGS: usize = LAST_SEED + 2 * HANDS * BOARD;
export const LAPS: usize = LANDINGS + 2 * HANDS * BOARD;
/** Two sets of linear weights: one estimates a position's value, the other orders moves. */
export const VALUE_WEIGHTS: usize = LAPS + HANDS * BOARD * BOARD;
export const ORDER_WEIGHTS: usize = VALUE_WEIGHTS + 4 * HANDS * BOARD;
// The three tables of tablebase/numbering.ts.
export const ROW_COUNTS: usize = ORDER_WEIGHTS + 4 * HANDS * BOARD;
export const RANKS: usize = ROW_COUNTS + 8 * HANDS;
export const BLOCKS: usize = RANKS + (8 * HANDS * BOARD) / 2;
/** The end of the fixed part. */
export const RESERVED: usize = BLOCKS + 8 * HANDS * HANDS;
if (RESERVED > KIB * KIB) ERROR("the fixed part outgrew its megabyte");
