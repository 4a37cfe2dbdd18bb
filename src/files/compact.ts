import { existsSync, renameSync, rmSync } from "node:fs";
import { compacted } from "../engine/store/compact.js";
import { InputError, quoted } from "../game/errors.js";
import { writeError } from "../node/system-errors.js";
import { readUsableJournal } from "./journal-reader.js";
import { JournalWriter } from "./journal-writer.js";

/** It writes a new file, as a search may still be adding to the old one. Gives the usable records in each. */
export async function compactJournal(
  path: string,
  copy: string,
  onNote?: (note: string) => void,
): Promise<{ before: number; after: number }> {
  const { rules, records } = await readUsableJournal(path, onNote);
  if (!rules) throw new InputError("option", `the journal ${quoted(path, 200)} is empty`);
  const kept = compacted(
    rules,
    records.map(({ record }) => record),
  );
  if (existsSync(copy)) throw new InputError("option", `${quoted(copy, 200)} cannot be written: it exists already`);
  // The compacted journal is written to a temporary file and then renamed, so a failure leaves no partial copy.
  const draft = new JournalWriter(`${copy}.${process.pid}.tmp`, rules);
  try {
    draft.append(kept);
    draft.sync();
    renameSync(draft.path, copy);
  } catch (error) {
    if (existsSync(draft.path)) rmSync(draft.path);
    throw writeError(quoted(copy, 200), error);
  }
  return { before: records.length, after: kept.length };
}
