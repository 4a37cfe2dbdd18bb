// Keeps dist/ usable while it is rebuilt: a running command loads chunks, kernels and its threads' code long after it starts.

import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { filesUnder, hashOf } from "./fingerprint.js";

const DRAFTS = ".drafts";
const RECORD = ".build.json";
const IGNORE_LIST = ".npmignore";
const ENTRY_POINTS = ["browser.js", "index.js", "cli.js"];
/** Longer than any command is likely to run. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

interface BuildRecord {
  fingerprint: string;
  /** Each file's hash, by its name. */
  files: Record<string, string>;
}

function recordIn(dist: string): BuildRecord | undefined {
  try {
    return JSON.parse(readFileSync(join(dist, RECORD), "utf8")) as BuildRecord;
  } catch {
    return undefined;
  }
}

function hashAt(path: string): string | undefined {
  return existsSync(path) ? hashOf(readFileSync(path)) : undefined;
}

function removeIfOld(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && Date.now() - stats.mtimeMs > KEPT_MS) rmSync(path, { recursive: true, force: true });
}

/** Whether `dist` holds the whole build of these sources, with the `extras` that not every build makes. */
export function isUpToDate(dist: string, fingerprint: string, extras: readonly string[] = []): boolean {
  const record = recordIn(dist);
  return (
    record?.fingerprint === fingerprint &&
    extras.every((name) => name in record.files) &&
    Object.entries(record.files).every(([name, hash]) => hashAt(join(dist, name)) === hash)
  );
}

/** Has `make` fill an empty folder, and moves that into `dist`. If `make` fails, `dist` is as it was. */
export async function rebuild(
  dist: string,
  fingerprint: string,
  make: (draft: string) => Promise<void>,
): Promise<void> {
  // Inside dist/, as a rename cannot cross file systems.
  const drafts = join(dist, DRAFTS);
  mkdirSync(drafts, { recursive: true });
  for (const name of readdirSync(drafts)) removeIfOld(join(drafts, name));
  const draft = mkdtempSync(join(drafts, "build-"));
  try {
    await make(draft);
    publish(draft, dist, fingerprint);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** A file at a time, each by a rename, so that none is ever missing or half written. */
function publish(draft: string, dist: string, fingerprint: string): void {
  const names = filesUnder(draft);
  const files = Object.fromEntries(names.map((name) => [name, hashOf(readFileSync(join(draft, name)))]));
  const unshipped = [DRAFTS, RECORD, ...retireAllBut(dist, names)];
  writeFileSync(join(draft, IGNORE_LIST), unshipped.map((name) => `/${name}\n`).join(""));
  writeFileSync(join(draft, RECORD), JSON.stringify({ fingerprint, files } satisfies BuildRecord));

  const changed = names.filter((name) => hashAt(join(dist, name)) !== files[name]);
  // An entry point comes after all that it imports.
  changed.sort((a, b) => ENTRY_POINTS.indexOf(a) - ENTRY_POINTS.indexOf(b));
  for (const name of [...changed, IGNORE_LIST, RECORD]) {
    mkdirSync(dirname(join(dist, name)), { recursive: true });
    renameSync(join(draft, name), join(dist, name));
  }
}

/** Returns the files that only earlier builds made. They stay a while, for the commands that were started from those. */
function retireAllBut(dist: string, current: readonly string[]): string[] {
  const lastBuilt = recordIn(dist)?.files ?? {};
  const retired = filesUnder(dist).filter((name) => !current.includes(name));
  const now = new Date();
  for (const name of retired) {
    if (name in lastBuilt) utimesSync(join(dist, name), now, now);
    else removeIfOld(join(dist, name));
  }
  return retired;
}
