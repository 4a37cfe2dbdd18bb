// The leaves that an unfinished `verify` has searched again, kept in the cache folder so that the next can go on.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import type { JournalFile } from "./journal-reader.js";
import { reasonOf } from "./system-errors.js";

const VERSION = 1;
const FILE = v.object({ version: v.literal(VERSION), leaves: v.array(v.number()) });

export class CheckedLeaves {
  /** Their places among the journal's leaves. */
  readonly places = new Set<number>();

  private path: string | undefined;

  /** Without a folder nothing is kept. The file is named for all that the journal holds, so any change starts afresh. */
  constructor(
    journal: JournalFile,
    folder: string | undefined,
    private readonly onNote?: (note: string) => void,
  ) {
    if (folder === undefined) return;
    this.path = join(folder, "checks", `${createHash("sha256").update(JSON.stringify(journal)).digest("hex")}.json`);
    try {
      for (const place of v.parse(FILE, JSON.parse(readFileSync(this.path, "utf8"))).leaves) this.places.add(place);
    } catch {
      // With no usable file, every leaf is searched.
    }
  }

  save(): void {
    if (this.path === undefined || this.places.size === 0) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(this.path, JSON.stringify({ version: VERSION, leaves: [...this.places] }));
    } catch (error) {
      this.onNote?.(`how far this check gets cannot be kept: ${reasonOf(error)}`);
      this.path = undefined;
    }
  }

  /** A check that has its verdict is made from nothing the next time. */
  discard(): void {
    if (this.path !== undefined && existsSync(this.path)) rmSync(this.path, { force: true });
  }
}
