// The proven bounds that the package ships: the books of book/, and the journals of results/ packed as books.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { BookEntry } from "../engine/store/book.js";
import { boundsFromMoves, edgesOf, nodeAt } from "../engine/store/bounds.js";
import { Journal, withinSeeds } from "../engine/store/journal.js";
import { openBook } from "../files/book-file.js";
import { readUsableJournal } from "../files/journal-reader.js";
import { pitCount } from "../game/position.js";
import { gameKey } from "../game/rules.js";

export interface ShippedBook {
  game: string;
  /** It is used for a position with at least `inPits` seeds in its pits, and from `min` to `max` in all. */
  seeds: { inPits: number; min: number; max: number };
  entries: BookEntry[];
}

/** Throws if an entry contradicts the entries after its moves. */
export function bookAt(path: string): ShippedBook {
  const { header, book } = openBook(path);
  const entries = book.records();
  for (const entry of entries) {
    const edges = edgesOf(header.rules, nodeAt(entry));
    const all = boundsFromMoves(edges, (child) => withinSeeds(child, book.find(child.position)));
    const own = edges.filter(({ pit }) => pit === (entry.pit ?? pit));
    const isReached =
      own.length > 0 &&
      boundsFromMoves(own, (child) => withinSeeds(child, book.find(child.position))).upper >= entry.lower;
    if (all.lower > entry.upper || !isReached) throw new Error(`${path}: ${entry.position} contradicts its moves`);
  }
  const [inPits, max] = header.seeds;
  return { game: gameKey(header.rules, header.pits), seeds: { inPits, min: 0, max }, entries };
}

/** Throws unless every line is whole and every step follows from the rules. A journal of a first turn gives no book. */
export async function proofAt(path: string): Promise<ShippedBook | undefined> {
  const { rules, records, damaged, unreadable } = await readUsableJournal(path);
  const [bad] = [...damaged, ...unreadable];
  if (!rules || bad !== undefined) throw new Error(`${path}: line ${bad ?? 1} is damaged`);
  const bounds = records.map(({ record }) => record).filter(({ kind }) => kind === "leaf" || kind === "step");
  const journal = new Journal(bounds);
  const nodes = [...new Set(bounds.map(({ position }) => position))].map((position) => nodeAt({ position }));
  const [start] = nodes.sort((a, b) => b.seeds - a.seeds);
  if (!start) return undefined;
  const entries = nodes.map((node) => ({ position: node.key, ...journal.known(node) }));
  return {
    game: gameKey(rules, pitCount(start.position)),
    seeds: { inPits: 0, min: start.seeds, max: start.seeds },
    entries,
  };
}

export async function shippedBooks(): Promise<ShippedBook[]> {
  const paths = (folder: string, ending: string): string[] =>
    readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
  const proofs = await Promise.all(paths("results", ".jsonl").map(proofAt));
  return [...paths("book", ".book").map(bookAt), ...proofs.flatMap((proof) => proof ?? [])];
}
