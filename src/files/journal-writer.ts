import { appendFileSync, closeSync, fsyncSync, openSync } from "node:fs";
import { VERSION } from "#embedded";
import type { JournalRecord } from "../engine/store/journal.js";
import { type RuleValues, rulesKey, ruleValuesOf } from "../game/rules.js";
import { withChecksum } from "./checksum.js";
import { JOURNAL_FORMAT, JOURNAL_VERSION } from "./journal-format.js";

/** Adds records to a journal's file. Each call is one write at the file's end, so processes can share it. */
export class JournalWriter {
  private hasHeader = false;

  /** `isTorn` says that the file does not end at the end of a line. */
  constructor(
    readonly path: string,
    private readonly rules: RuleValues,
    private readonly isTorn = false,
  ) {}

  append(records: readonly JournalRecord[]): void {
    const header = {
      format: JOURNAL_FORMAT,
      version: JOURNAL_VERSION,
      writtenBy: VERSION,
      rules: ruleValuesOf(this.rules),
    };
    const start = this.hasHeader ? "" : `${this.isTorn ? "\n" : ""}${withChecksum(header)}\n`;
    const lines = records.map((record) => `${withChecksum(record, rulesKey(this.rules))}\n`);
    appendFileSync(this.path, start + lines.join(""));
    this.hasHeader = true;
  }

  /** Waits until what it has written is on the disk. */
  sync(): void {
    if (!this.hasHeader) return;
    const file = openSync(this.path, "a");
    try {
      fsyncSync(file);
    } catch (error) {
      // Some files cannot be synced, and their records are written all the same.
      if (!/^E(INVAL|NOTSUP)$/.test(String((error as NodeJS.ErrnoException).code))) throw error;
    } finally {
      closeSync(file);
    }
  }
}
