// The fixed start of the memory, which all threads share. The engine lays out everything past the first megabyte.
// The kernel has no data segment and no mutable global, so a thread can join a running search at any time.

import { BOARD } from "./board";

const KIB: usize = 1024;
const HANDS: usize = 256;

/** The halt flag, which the engine raises to call its helper threads back. */
export const HALT: usize = 64;
export const CLEARING: usize = 96;
export const RULES: usize = 128;
/** 256 bytes for passing boards in and out. */
export const EXCHANGE: usize = 256;
export const ENDGAME_TABLE: usize = 512;
export const PASS: usize = KIB;
/** What a search changes lies below this. The rest are tables that are filled once. */
export const CHANGING_BYTES: usize = 2 * KIB;
/** A board with every bit set in the lanes that are no pit. */
export const PADDING_LANES: usize = CHANGING_BYTES;
/** u8[lane][lane]: the steps from one cell to another in sowing order. */
export const DISTANCES: usize = 3 * KIB;
/** For each byte, the places of its set bits, as eight u16. */
export const PIT_LISTS: usize = 4 * KIB;
export const FACING: usize = 8 * KIB;
export const LAST_SEED: usize = FACING + HANDS * BOARD;
export const LANDINGS: usize = LAST_SEED + 2 * HANDS * BOARD;
export const LAPS: usize = LANDINGS + 2 * HANDS * BOARD;
/** Two sets of weights: one guesses a position's value, the other orders moves. */
export const VALUE_WEIGHTS: usize = LAPS + HANDS * BOARD * BOARD;
export const ORDER_WEIGHTS: usize = VALUE_WEIGHTS + 4 * HANDS * BOARD;
export const ROW_COUNTS: usize = ORDER_WEIGHTS + 4 * HANDS * BOARD;
export const RANKS: usize = ROW_COUNTS + 8 * HANDS;
export const BLOCKS: usize = RANKS + (8 * HANDS * BOARD) / 2;
export const RESERVED: usize = BLOCKS + 8 * HANDS * HANDS;
if (RESERVED > KIB * KIB) ERROR("the fixed part outgrew its megabyte");
