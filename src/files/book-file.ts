// A book's file: a line of JSON, and then its body (src/engine/store/book.ts) in gzip.

import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { Book, type BookEntry, packBook } from "../engine/store/book.js";
import type { RuleValues } from "../game/rules.js";

export const BOOK_VERSION = 2;

export interface BookHeader {
  version: number;
  rules: RuleValues;
  pits: number;
  /** The book is of use to a search that starts with at least so many seeds in the pits, and at most so many in all. */
  seeds: [min: number, max: number];
}

export function formatBook(header: Omit<BookHeader, "version">, entries: readonly BookEntry[]): Buffer {
  const line = `${JSON.stringify({ format: "mancala-book", ...header, version: BOOK_VERSION })}\n`;
  return Buffer.concat([Buffer.from(line), gzipSync(packBook(entries), { level: 9 })]);
}

export function openBook(path: string): { header: BookHeader; book: Book } {
  const bytes = readFileSync(path);
  const end = bytes.indexOf("\n");
  const header: BookHeader = JSON.parse(bytes.toString("utf8", 0, end));
  const body = gunzipSync(bytes.subarray(end + 1));
  if (header.version !== 1) return { header, book: new Book(body, header.pits) };
  // Format 1 has only exact values, and lacks the last column but one: the gap between the bounds.
  const rows = body.length / (2 * header.pits + 2);
  return {
    header,
    book: new Book(Buffer.concat([body.subarray(0, -rows), Buffer.alloc(rows), body.subarray(-rows)]), header.pits),
  };
}
