import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Book } from "../engine/proof/book.js";
import { Journal, type JournalRecord } from "../engine/proof/journal.js";
import type { Storage } from "../engine/storage.js";
import { InputError, quoted } from "../game/errors.js";
import type { Position } from "../game/position.js";
import { type RuleValues, rulesKey } from "../game/rules.js";
import type { Opening } from "../library/pool.js";
import { cacheFolder } from "./cache-folder.js";
import { embedded } from "./host.js";
import type { JournalFile } from "./journal-reader.js";
import { JOURNAL_VERSION, JournalWriter } from "./journal-writer.js";
import { reasonOf } from "./system-errors.js";
import { CACHE_CAP, storeWithoutFolder, TableFiles } from "./table-files.js";

/** Shorter work is done again sooner than its journal would be missed. */
const LEAST_JOURNALED_MS = 3000;

interface Opened {
  records: JournalRecord[];
  writer: JournalWriter;
}

/** Keeps journals and endgame tables in files, and opens the books that the package ships. */
export class FileStorage implements Storage {
  readonly layers: Storage["layers"];

  /** Where journals go unless the user names a file, if anywhere. */
  private readonly folder: string | undefined;
  /** The user's journal. It is read once for all the positions of a file. */
  private named: { rules: string; journal: Journal } | undefined;
  private flushHeld: (() => void) | undefined;
  /** Those that have written since the last sync. */
  private readonly unsynced = new Set<JournalWriter>();

  constructor(private readonly options: Opening) {
    const { journal, cache, cacheDir, onNote, isBuilding } = options;
    if (journal !== undefined && (typeof journal !== "string" || journal === "")) {
      throw new InputError("option", `journal must be the path of a file, not ${quoted(journal)}`);
    }
    if (cache === false) return;
    this.folder = cacheFolder(cacheDir);
    const cap = isBuilding ? undefined : CACHE_CAP;
    this.layers = this.folder === undefined ? storeWithoutFolder(onNote) : new TableFiles(this.folder, onNote, cap);
  }

  get keepsAll(): boolean {
    return this.options.journal !== undefined;
  }

  async journalFor(rules: RuleValues, subject: string): Promise<Journal> {
    const { folder } = this;
    const path = this.options.journal;
    if (path === undefined) return folder === undefined ? new Journal() : this.openCached(folder, rules, subject);
    if (this.named?.rules !== rulesKey(rules))
      this.named = { rules: rulesKey(rules), journal: await this.openNamed(path, rules) };
    return this.named.journal;
  }

  async bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined> {
    return this.options.cache === false ? undefined : embedded.bookFor(rules, position);
  }

  flush(): void {
    this.flushHeld?.();
  }

  sync(): void {
    for (const writer of this.unsynced) {
      try {
        writer.sync();
      } catch {
        // Some files cannot be synced, and the records are written either way.
      }
    }
    this.unsynced.clear();
  }

  private async read(path: string, rules: RuleValues): Promise<Opened> {
    let file: JournalFile = { records: [], isTorn: false };
    if (existsSync(path))
      file = await (await import("./journal-reader.js")).readUsableJournal(path, this.options.onNote, rules);
    return { records: file.records.map(({ record }) => record), writer: new JournalWriter(path, rules, file.isTorn) };
  }

  /** A journal that cannot be written gets one note, and the search goes on without it. */
  private keeper(path: string, writer: JournalWriter): (records: readonly JournalRecord[]) => void {
    let hasFailed = false;
    return (records) => {
      try {
        if (hasFailed) return;
        if (path !== this.options.journal) mkdirSync(dirname(path), { recursive: true });
        writer.append(records);
        this.unsynced.add(writer);
      } catch (error) {
        hasFailed = true;
        this.options.onNote?.(
          `the journal ${quoted(path, 200)} cannot be written: ${reasonOf(error)}; the work from here on is not kept`,
        );
      }
    };
  }

  private async openNamed(path: string, rules: RuleValues): Promise<Journal> {
    const { records, writer } = await this.read(path, rules);
    try {
      // Now, so that a night's work is not begun with nowhere to keep it. One that holds work may need no more.
      if (records.length === 0) writer.append([]);
    } catch (error) {
      throw new InputError("option", `the journal ${quoted(path, 200)} cannot be written: ${reasonOf(error)}`);
    }
    return new Journal(records, this.keeper(path, writer));
  }

  /** Sets a damaged journal of the cache folder aside, so that the question's work can be kept again. */
  private replace(path: string, rules: RuleValues, { message }: InputError): Opened | undefined {
    try {
      renameSync(path, `${path}.damaged`);
    } catch {
      this.options.onNote?.(message);
      return undefined;
    }
    this.options.onNote?.(`${message}; it is renamed to end in .damaged, and a new one is begun`);
    return { records: [], writer: new JournalWriter(path, rules) };
  }

  /** Records are kept by position, so two subjects that share a file do no harm. */
  private async openCached(folder: string, rules: RuleValues, subject: string): Promise<Journal> {
    const path = join(
      folder,
      "journals",
      `v${JOURNAL_VERSION}-${rulesKey(rules)}-${crc32(subject).toString(16)}.jsonl`,
    );
    const opened = await this.read(path, rules).catch((error: InputError) => this.replace(path, rules, error));
    if (!opened) return new Journal();
    const { records, writer } = opened;
    const keep = this.keeper(path, writer);
    const held: JournalRecord[] = [];
    const due = performance.now() + (records.length > 0 ? 0 : LEAST_JOURNALED_MS);
    const flush = (): void => {
      if (held.length > 0 && performance.now() >= due) keep(held.splice(0));
    };
    this.flushHeld = flush;
    return new Journal(records, (news) => {
      held.push(...news);
      flush();
    });
  }
}
