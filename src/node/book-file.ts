// A book's file: a line of JSON, and then its body (src/engine/proof/book.ts) in gzip.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Book } from "../engine/proof/book.js";
import type { RuleValues } from "../game/rules.js";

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
