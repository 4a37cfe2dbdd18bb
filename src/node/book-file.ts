// A book's file: a line of JSON, and then its body (src/engine/proof/book.ts) in gzip.

import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { Book, type BookEntry, packBook } from "../engine/proof/book.js";
import { gameKey, type RuleValues } from "../game/rules.js";
import { packageFile } from "./package-files.js";

export const BOOK_FORMAT = "mancala-book";
export const BOOK_VERSION = 1;

export interface BookHeader {
  format: typeof BOOK_FORMAT;
  version: number;
  rules: RuleValues;
  pits: number;
  /** The book is of use to a search that starts with at least so many seeds in the pits, and at most so many in all. */
  seeds: [least: number, most: number];
}

export function bookPath(rules: RuleValues, pits: number): string {
  return packageFile("book", `${gameKey(rules, pits)}.book`);
}

export function formatBook(header: Omit<BookHeader, "format" | "version">, entries: readonly BookEntry[]): Buffer {
  const line = `${JSON.stringify({ format: BOOK_FORMAT, version: BOOK_VERSION, ...header })}\n`;
  return Buffer.concat([Buffer.from(line), gzipSync(packBook(entries), { level: 9 })]);
}

/** A book's header, and its body as it is stored. */
export function readBookFile(path: string): { header: BookHeader; body: Buffer } {
  const bytes = readFileSync(path);
  const end = bytes.indexOf("\n");
  return { header: JSON.parse(bytes.toString("utf8", 0, end)), body: bytes.subarray(end + 1) };
}

export function openBook(path: string): { header: BookHeader; book: Book } {
  const { header, body } = readBookFile(path);
  return { header, book: new Book(gunzipSync(body), header.pits) };
}
