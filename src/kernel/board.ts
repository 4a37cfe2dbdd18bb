// The packed board: one byte for each pit, seen from the mover's side, so that a SIMD instruction acts on many pits at
// once. A lane is one of those bytes, and N is the pits a side. Stores can exceed 255, so they are separate integers.
//
//   lane    0 … N-1    …   ROW-1   |   ROW … ROW+N-1     …   2·ROW-1
//           own pits   0   BANKED  |   opponent's pits   0   STORE
//
// ROW is 8 in the narrow build (one vector a board) and 16 in the wide build (one vector a row).
// BANKED collects the seeds that a move sows into the store, and is 0 between moves.
// STORE is always 0. A lap (the sowing of one pit's seeds) that ends in the store is said to land in this lane. So the
// lane where a lap landed tells what happened: 0 is the store, 1 a pit that was empty, and more is what a relay lifts.

export const ROW: usize = WIDE ? 16 : 8;
export const BOARD: usize = 2 * ROW;
export const BANKED: usize = ROW - 1;
export const STORE: usize = BOARD - 1;
export const MAX_IN_PIT: u32 = 255;

/** The bits of `occupied` that belong to each row. */
export const OWN_PITS: u32 = (1 << (<u32>BANKED)) - 1;
export const OPPONENT_PITS: u32 = OWN_PITS << (<u32>ROW);

export function seedsAt(board: usize, lane: usize): u32 {
  return load<u8>(board + lane);
}

export function copyBoard(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  if (WIDE) v128.store(to, v128.load(from, 16), 16);
}

/** Zeroes BANKED by writing the whole vector. Loading a vector just after a one-byte write stalls the processor. */
export function clearBanked(board: usize): void {
  v128.store(board, i8x16.replace_lane(v128.load(board), <u8>BANKED, 0));
}

/** Swaps the rows, so that the board is seen from the other player's side. */
export function flipBoard(board: usize): void {
  const first = v128.load(board);
  if (WIDE) {
    v128.store(board, v128.load(board, 16));
    v128.store(board, first, 16);
  } else {
    v128.store(board, i32x4.shuffle(first, first, 2, 3, 0, 1));
  }
}

export function sameBoard(a: usize, b: usize): bool {
  let difference = v128.xor(v128.load(a), v128.load(b));
  if (WIDE) difference = v128.or(difference, v128.xor(v128.load(a, 16), v128.load(b, 16)));
  return !v128.any_true(difference);
}

/** One bit for each lane that holds exactly `seeds`. */
export function lanesHolding(board: usize, seeds: u32): u32 {
  const wanted = i8x16.splat(<i8>seeds);
  const low = <u32>i8x16.bitmask(i8x16.eq(v128.load(board), wanted));
  return WIDE ? low | ((<u32>i8x16.bitmask(i8x16.eq(v128.load(board, 16), wanted))) << 16) : low;
}

/** One bit for each lane that holds seeds. Mask it with OWN_PITS or OPPONENT_PITS. */
export function occupied(board: usize): u32 {
  return ~lanesHolding(board, 0);
}

export function loadRow(row: usize): v128 {
  return WIDE ? v128.load(row) : v128.load64_zero(row);
}

/** The seeds in the row that starts at `row`. The sum may exceed 255. */
export function rowSeeds(row: usize): i32 {
  const pits = loadRow(row);
  const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(pits));
  const low = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
  return WIDE ? low + i32x4.extract_lane(sums, 2) + i32x4.extract_lane(sums, 3) : low;
}

// Odd constants with well-spread bits.
export const MIX_A: u64 = 0x9e3779b97f4a7c15;
const MIX_B: u64 = 0xc2b2ae3d27d4eb4f;

function mix(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * MIX_A;
  return product ^ (product >> 32);
}

/** Two boards can have the same hash, so it may choose a slot but must never identify a board in a proof. */
export function hashBoard(board: usize): u64 {
  let hash = mix(mix(0, load<u64>(board)), load<u64>(board, 8));
  if (WIDE) hash = mix(mix(hash, load<u64>(board, 16)), load<u64>(board, 24));
  hash *= MIX_B;
  return hash ^ (hash >> 29);
}
