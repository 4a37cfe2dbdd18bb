import { appendFileSync, closeSync, fsyncSync, openSync } from "node:fs";
import type { JournalRecord } from "../engine/proof/journal.js";
import { type RuleValues, ruleValuesOf } from "../game/rules.js";

export const JOURNAL_FORMAT = "mancala-journal";
export const JOURNAL_VERSION = 1;

/** Adds records to a journal's file. Each call is one write at the file's end, so processes can share it. */
export class JournalWriter {
  private hasHeader = false;

  /** `isTorn` says that the file does not end at the end of a line. */
  constructor(
    private readonly path: string,
    private readonly rules: RuleValues,
    private readonly isTorn = false,
  ) {}

  append(records: readonly JournalRecord[]): void {
    const header = { format: JOURNAL_FORMAT, version: JOURNAL_VERSION, rules: ruleValuesOf(this.rules) };
    const lines = [...(this.hasHeader ? [] : [header]), ...records].map((line) => `${JSON.stringify(line)}\n`);
    appendFileSync(this.path, (this.isTorn && !this.hasHeader ? "\n" : "") + lines.join(""));
    this.hasHeader = true;
  }

  /** Waits until what it has written is on the disk. */
  sync(): void {
    if (!this.hasHeader) return;
    const file = openSync(this.path, "a");
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  }
}
