// Reads a journal: JSON Lines, with a header wherever a run began. docs/internals/formats.md has the format.

import { open } from "node:fs/promises";
import type { JournalRecord } from "../engine/store/journal.js";
import { Verifier } from "../engine/store/verify.js";
import { InputError, quoted } from "../game/errors.js";
import { type RuleValues, rulesKey, statedOptions } from "../game/rules.js";
import { reasonOf } from "../node/system-errors.js";
import { counted } from "../text/narration.js";
import { checksumHolds } from "./checksum.js";
import { JOURNAL_FORMAT, JOURNAL_VERSION } from "./journal-format.js";
import { checked, STORED_RECORD, STORED_RULES } from "./schemas.js";

const HEADER_START = `{"format":"${JOURNAL_FORMAT}"`;
/** Matches the start of a record or header. It cannot match inside one. */
const LINE_START = /(?=\{"(?:format|kind)":)/;
const MAX_NOTES = 5;

export interface JournalFile {
  /** Absent if the file is empty. */
  rules?: RuleValues;
  records: { line: number; record: JournalRecord }[];
  /** Whether it ends in the middle of a line. */
  isTorn: boolean;
  /** The lines that were left out: whole ones that fail their checksums, and those that cannot be read at all. */
  damaged: number[];
  unreadable: number[];
}

function parsed(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The rules of a header, which has to be one that this version reads. */
export function readHeader(
  header: Record<string, unknown>,
  newest: number,
  refuse: (why: string) => Error,
): RuleValues {
  if (!Number.isInteger(header.version) || Number(header.version) < 1 || Number(header.version) > newest) {
    throw refuse(
      `is in format ${quoted(header.version)}, and this version reads formats up to ${newest}; update mancala-solve`,
    );
  }
  return checked(STORED_RULES, header.rules, (fault) => refuse(`has rules that this version does not know (${fault})`));
}

export async function readJournal(path: string, onNote?: (note: string) => void): Promise<JournalFile> {
  const name = `the journal ${quoted(path, 200)}`;
  const refuse = (why: string): InputError => new InputError("option", `${name} ${why}`);
  const journal: JournalFile = { records: [], isTorn: false, damaged: [], unreadable: [] };
  let line = 0;
  let hasChecksums = false;
  /** A line that was cut short. If a header follows it, a later run has already told of it. */
  let torn: number | undefined;
  const tellOfTorn = (): void => {
    if (torn !== undefined) onNote?.(`line ${torn} of ${name} is cut short or damaged, and is dropped`);
  };

  function take(text: string): void {
    const data = parsed(text);
    const isHeader = data?.format === JOURNAL_FORMAT;
    const mayBeTornHeader = !data && HEADER_START.startsWith(text.slice(0, HEADER_START.length));
    if (!journal.rules && !isHeader && !mayBeTornHeader)
      throw refuse("does not begin as a journal does, so it is left alone");
    if (!isHeader) tellOfTorn();
    torn = data ? undefined : line;
    // A newer format is named as such, whatever its checksums are like.
    const rules = data && isHeader ? readHeader(data, JOURNAL_VERSION, refuse) : undefined;
    if (rules) hasChecksums = data?.version !== 1 || "crc" in data;
    if (!data) {
      journal.unreadable.push(line);
    } else if (!(checksumHolds(text, rules || !journal.rules ? "" : rulesKey(journal.rules)) ?? !hasChecksums)) {
      if (!journal.rules) throw refuse(`has a damaged header at line ${line}, so it is left alone`);
      journal.damaged.push(line);
      if (journal.damaged.length <= MAX_NOTES) onNote?.(`line ${line} of ${name} fails its checksum, and is dropped`);
    } else if (rules) {
      if (rulesKey(rules) !== rulesKey(journal.rules ?? rules)) throw refuse(`changes its rules at line ${line}`);
      journal.rules = rules;
    } else {
      journal.records.push({
        line,
        record: checked(STORED_RECORD, data, (fault) => refuse(`has a bad record at line ${line} (${fault})`)),
      });
    }
  }

  try {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      journal.isTorn = size > 0 && (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() !== "\n";
      for await (const text of size > 0 ? file.readLines({ start: 0, autoClose: false }) : []) {
        line++;
        // If a process died in the middle of a line, another's next record follows on the same line.
        for (const piece of parsed(text) ? [text] : text.trim().split(LINE_START)) if (piece !== "") take(piece);
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    throw error instanceof InputError
      ? error
      : Object.assign(refuse(`cannot be read: ${reasonOf(error)}`), { cause: error });
  }
  tellOfTorn();
  return journal;
}

function wordsOf(rules: RuleValues): string {
  return statedOptions(rules)
    .map((name) => rules[name])
    .join(", ");
}

/** Reads a journal for a search by the rules `wanted` to resume. It believes the leaves, and checks all that needs no search. */
export async function readUsableJournal(
  path: string,
  onNote?: (note: string) => void,
  wanted?: RuleValues,
): Promise<JournalFile> {
  const journal = await readJournal(path, onNote);
  const { rules } = journal;
  if (!rules) return journal;
  const refuse = (why: string): InputError => new InputError("option", `the journal ${quoted(path, 200)} ${why}`);
  if (wanted && rulesKey(rules) !== rulesKey(wanted))
    throw refuse(`is of other rules: ${wordsOf(rules)}, not ${wordsOf(wanted)}`);
  const { length } = journal.records;
  const hasLostLines = journal.damaged.length + journal.unreadable.length > 0;
  // A step that rested on a lost line is dropped too, and so are the steps that rested on that one.
  for (let before = 0; before !== journal.records.length; ) {
    before = journal.records.length;
    const verifier = new Verifier(
      rules,
      journal.records.map(({ record }) => record),
    );
    journal.records = journal.records.filter(({ line, record }) => {
      const fault = verifier.checkAgainstOthers(record) ?? verifier.checkByRules(record);
      if (fault && !(hasLostLines && record.kind === "step")) throw refuse(`is wrong at line ${line}: ${fault}`);
      return !fault;
    });
  }
  const dropped = length - journal.records.length;
  if (dropped > 0)
    onNote?.(
      `${counted(dropped, "step")} of the journal ${quoted(path, 200)} rested on a lost line, and will have to be proven again`,
    );
  return journal;
}
