// Lists and removes the journals of the cache folder.

import { rmSync } from "node:fs";
import { parsePosition } from "../game/notation.js";
import { pitCount } from "../game/position.js";
import type { RuleValues } from "../game/rules.js";
import { journalsIn } from "./cache-folder.js";
import { readJournal } from "./journal-reader.js";
import { selectorOf, type TableSelection, tableFilesFor } from "./tables.js";

/** A journal that cannot be read has no `rules` or `pits`, and only a selection of everything includes it. */
export interface StoredJournal {
  file: string;
  bytes: number;
  rules?: RuleValues;
  pits?: number;
}

export async function listJournals(selection: TableSelection): Promise<StoredJournal[]> {
  const journals: StoredJournal[] = [];
  for (const { path: file, bytes } of await journalsIn((await tableFilesFor(selection)).folder)) {
    const { rules, records: [first] = [] } = (await readJournal(file).catch(() => undefined)) ?? {};
    const pits = first && pitCount(parsePosition(first.record.position));
    journals.push({ file, bytes, rules, pits });
  }
  return journals.filter(selectorOf(selection));
}

/** Returns what it removed. */
export async function removeJournals(selection: TableSelection): Promise<StoredJournal[]> {
  const journals = await listJournals(selection);
  for (const { file } of journals) rmSync(file, { force: true });
  return journals;
}
