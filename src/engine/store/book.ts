// A book: proven bounds, packed for shipping. Its body is a table with a row for each position, sorted:
//
//   | own pits … | opponent's pits … | lower bound + 128 | upper bound − lower bound | a pit that achieves the lower bound, or 0 |
//
// The leading pits that a row shares with the row above are written as SAME, and the table is stored a column at a
// time. Both leave long runs for the compressor.

import { formatPosition, parsePosition } from "../../game/notation.js";
import { type Position, rowOf } from "../../game/position.js";
import type { BoundRecord, Bounds } from "./bounds.js";

const SAME = 255;
const VALUE_OFFSET = 128;

export type BookEntry = Bounds & { position: string };

function pitsOf(position: Position): number[] {
  return [...rowOf(position, "south"), ...rowOf(position, "north")];
}

function compare(a: ArrayLike<number>, b: readonly number[]): number {
  const index = b.findIndex((seeds, at) => seeds !== a[at]);
  return index < 0 ? 0 : (a[index] ?? 0) - (b[index] ?? 0);
}

export function packBook(entries: readonly BookEntry[]): Uint8Array {
  const rows = entries.map(({ position, lower, upper, pit = 0 }) => [
    ...pitsOf(parsePosition(position)),
    lower + VALUE_OFFSET,
    upper - lower,
    pit,
  ]);
  rows.sort(compare);
  const body = new Uint8Array(rows.length * (rows[0]?.length ?? 0));
  for (const [index, row] of rows.entries()) {
    const shared = row.findIndex((cell, column) => cell !== rows[index - 1]?.[column]);
    for (const [column, cell] of row.entries()) body[column * rows.length + index] = column < shared ? SAME : cell;
  }
  return body;
}

export class Book {
  readonly size: number;

  private readonly width: number;
  private readonly rows: Uint8Array;

  constructor(
    body: Uint8Array,
    private readonly pits: number,
  ) {
    const width = 2 * pits + 3;
    const size = body.length / width;
    const rows = new Uint8Array(body.length);
    for (let column = 0; column < width; column++) {
      for (let index = 0, above = 0; index < size; index++) {
        const cell = body[column * size + index] ?? 0;
        above = cell === SAME ? above : cell;
        rows[index * width + column] = above;
      }
    }
    [this.width, this.size, this.rows] = [width, size, rows];
  }

  /** The bounds on a position with South to move, if it is in the book. */
  find(position: Position): Bounds | undefined {
    const wanted = pitsOf(position);
    for (let low = 0, high = this.size; low < high; ) {
      const middle = (low + high) >> 1;
      const order = compare(this.rowAt(middle), wanted);
      if (order === 0) return this.boundsAt(middle);
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** The book's entries, as the leaves of a journal. */
  records(): (BoundRecord & Bounds)[] {
    const { pits } = this;
    return Array.from({ length: this.size }, (_, index) => {
      const row = this.rowAt(index);
      const position = formatPosition([...row.subarray(0, pits), 0, ...row.subarray(pits, 2 * pits), 0]);
      return { kind: "leaf", position, ...this.boundsAt(index) };
    });
  }

  private rowAt(index: number): Uint8Array {
    return this.rows.subarray(index * this.width, (index + 1) * this.width);
  }

  private boundsAt(index: number): Bounds {
    const [stored = 0, gap = 0, pit] = this.rowAt(index).subarray(-3);
    return { lower: stored - VALUE_OFFSET, upper: stored - VALUE_OFFSET + gap, pit: pit || undefined };
  }
}
