import { writeFileSync } from "node:fs";
import { compacted } from "../engine/proof/compact.js";
import { InputError, quoted } from "../game/errors.js";
import { readUsableJournal } from "./journal-reader.js";
import { JournalWriter } from "./journal-writer.js";
import { reasonOf } from "./system-errors.js";

/** It writes a new file, as a search may still be adding to the old one. Gives the records in each. */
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
  try {
    writeFileSync(copy, "", { flag: "wx" });
    new JournalWriter(copy, rules).append(kept);
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === "EEXIST" ? "it exists already" : reasonOf(error);
    throw new InputError("option", `${quoted(copy, 200)} cannot be written: ${why}`);
  }
  return { before: records.length, after: kept.length };
}
