// The leaves that an unfinished `verify` has searched again, kept in the cache folder so that the next can go on.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { reasonOf } from "../node/system-errors.js";
import { checksumHolds, withChecksum } from "./checksum.js";
import type { JournalFile } from "./journal-reader.js";

const VERSION = 2;
const FILE = v.object({ version: v.picklist([1, VERSION]), leaves: v.array(v.number()) });

/**
 * The leaves that a file shows to have been searched. Format 1 has no checksum. Its leaves were searched in order, so only
 * their unbroken run from 0 is believed, which no changed digit can make longer.
 */
function leavesIn(text: string, journalHash: string): number[] {
  const { version, leaves } = v.parse(FILE, JSON.parse(text));
  const holds = checksumHolds(text, journalHash);
  if (version === 1 && holds === undefined) {
    const gap = leaves.sort((a, b) => a - b).findIndex((place, index) => place !== index);
    return gap < 0 ? leaves : leaves.slice(0, gap);
  }
  return holds ? leaves : [];
}

export class CheckedLeaves {
  /** Their places among the journal's leaves. */
  readonly places = new Set<number>();

  private path: string | undefined;
  private readonly hash: string = "";

  /** Without a folder nothing is kept. The file is named for all that the journal holds, so any change starts afresh. */
  constructor(
    { damaged: _damaged, unreadable: _unreadable, ...content }: JournalFile,
    folder: string | undefined,
    private readonly onNote?: (note: string) => void,
  ) {
    if (folder === undefined) return;
    this.hash = createHash("sha256").update(JSON.stringify(content)).digest("hex");
    this.path = join(folder, "checks", `${this.hash}.json`);
    try {
      for (const place of leavesIn(readFileSync(this.path, "utf8"), this.hash)) this.places.add(place);
    } catch {
      // With no usable file, every leaf is searched.
    }
  }

  save(): void {
    if (this.path === undefined || this.places.size === 0) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(this.path, withChecksum({ version: VERSION, leaves: [...this.places] }, this.hash));
    } catch (error) {
      this.onNote?.(`how far this check gets cannot be kept: ${reasonOf(error)}`);
      this.path = undefined;
    }
  }

  /** Deletes the file once `verify` has its verdict, so that the next check starts from the beginning. */
  discard(): void {
    if (this.path !== undefined && existsSync(this.path)) rmSync(this.path, { force: true });
  }
}
