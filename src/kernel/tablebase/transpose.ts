// SIMD matrix transpose of a "tile": 16 × 16 bytes, stored as sixteen consecutive vectors. It lets the table builder
// work on a block's columns with vector instructions. One round interleaves the bytes of each vector i with those of
// vector i + 8 (a perfect shuffle), and four rounds transpose the tile.

export const TILE_BYTES: usize = 256;

/** Writes two vectors: a[0], b[0], a[1], b[1], and so on. */
function interleave(to: usize, a: v128, b: v128): void {
  v128.store(to, i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  v128.store(to, i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), 16);
}

/** Two rounds at once for vectors i, i + 4, i + 8 and i + 12, which keeps them in registers in between. */
function interleaveTwice(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  interleave(
    to,
    i8x16.shuffle(a, c, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
    i8x16.shuffle(b, d, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
  );
  interleave(
    to + 32,
    i8x16.shuffle(a, c, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
    i8x16.shuffle(b, d, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
  );
}

/** Two of the four rounds, for a whole tile. */
function halfTranspose(to: usize, from: usize): void {
  for (let at: usize = 0; at < 64; at += 16) {
    const first = from + at;
    interleaveTwice(to + 4 * at, v128.load(first), v128.load(first, 64), v128.load(first, 128), v128.load(first, 192));
  }
}

/** Transposes `tile` in place. `spare` is a tile of scratch space. */
export function transpose(tile: usize, spare: usize): void {
  halfTranspose(spare, tile);
  halfTranspose(tile, spare);
}

/** Transposes sixteen scattered vectors into `tile`. Each lies `offset` past an address in the list at `sources`. */
export function transposeFrom(tile: usize, spare: usize, sources: usize, offset: usize): void {
  for (let at: usize = 0; at < 4; at++) {
    const source = sources + sizeof<usize>() * at;
    interleaveTwice(
      spare + 64 * at,
      v128.load(load<usize>(source) + offset),
      v128.load(load<usize>(source, 4 * sizeof<usize>()) + offset),
      v128.load(load<usize>(source, 8 * sizeof<usize>()) + offset),
      v128.load(load<usize>(source, 12 * sizeof<usize>()) + offset),
    );
  }
  halfTranspose(tile, spare);
}
