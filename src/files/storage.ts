import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Storage } from "../engine/storage.js";
import type { Book } from "../engine/store/book.js";
import { Journal, type JournalRecord } from "../engine/store/journal.js";
import { InputError, quoted } from "../game/errors.js";
import type { Position } from "../game/position.js";
import { type RuleValues, rulesKey } from "../game/rules.js";
import type { Settings } from "../library/settings.js";
import { embedded } from "../node/host.js";
import { writeError } from "../node/system-errors.js";
import { JOURNALS_FOLDER } from "./cache-folder.js";
import { JOURNAL_VERSION } from "./journal-format.js";
import type { JournalFile } from "./journal-reader.js";
import { JournalWriter } from "./journal-writer.js";
import { KeptJournal } from "./kept-journal.js";
import { storeWithoutFolder, TableFiles } from "./table-files.js";

/** A search gets a journal in the cache folder only once it has run this long. */
const MIN_JOURNALED_MS = 3000;

interface Opened {
  records: JournalRecord[];
  writer: JournalWriter;
}

function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Keeps journals and endgame tables in files, and opens the books that the package ships. */
export class FileStorage implements Storage {
  readonly layers: Storage["layers"];
  readonly isDurable = true;

  /** The user's journal. It is read once for all the positions of a file. */
  private named: { rules: string; kept: KeptJournal } | undefined;
  /** The journal of the request in hand, if it has one that is kept. */
  private current: KeptJournal | undefined;
  /** The writers that have written since the last sync. */
  private readonly unsynced = new Set<JournalWriter>();

  /** `folder` is the cache folder, if there is one to use. */
  constructor(
    private readonly options: Settings,
    private readonly folder?: string,
  ) {
    const { journal, cache, onNote } = options;
    if (journal !== undefined && (typeof journal !== "string" || journal === "")) {
      throw new InputError("option", `journal must be the path of a file, not ${quoted(journal)}`);
    }
    if (cache !== false)
      this.layers = folder === undefined ? storeWithoutFolder(onNote) : new TableFiles(folder, onNote);
  }

  get hasNamedJournal(): boolean {
    return this.options.journal !== undefined;
  }

  async journalFor(rules: RuleValues, subject: string): Promise<Journal> {
    const { folder } = this;
    const path = this.options.journal;
    if (path !== undefined) this.current = await this.openNamed(path, rules);
    else if (folder !== undefined) this.current = await this.openCached(folder, rules, subject);
    this.current?.beginRequest();
    return this.current?.journal ?? new Journal();
  }

  async bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined> {
    return this.options.cache === false ? undefined : embedded.bookFor(rules, position);
  }

  endRequest(): ReturnType<KeptJournal["endRequest"]> | undefined {
    const { current } = this;
    this.current = undefined;
    return current?.endRequest();
  }

  sync(): void {
    const writers = [...this.unsynced];
    this.unsynced.clear();
    for (const writer of writers) this.attempt(writer, () => writer.sync());
  }

  private async read(path: string, rules: RuleValues): Promise<Opened> {
    let file: Pick<JournalFile, "records" | "isTorn"> = { records: [], isTorn: false };
    if (existsSync(path))
      file = await (await import("./journal-reader.js")).readUsableJournal(path, this.options.onNote, rules);
    return { records: file.records.map(({ record }) => record), writer: new JournalWriter(path, rules, file.isTorn) };
  }

  /** Says whether the write worked. A failure ends the search if the user named the journal, and is otherwise a note. */
  private attempt({ path }: JournalWriter, write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      const failure = writeError(`the journal ${quoted(path, 200)}`, error);
      if (path === this.options.journal) throw failure;
      this.options.onNote?.(`${failure.message}; the work from here on is not kept`);
      return false;
    }
  }

  private append(writer: JournalWriter, records: readonly JournalRecord[]): boolean {
    return this.attempt(writer, () => {
      if (writer.path !== this.options.journal) mkdirSync(dirname(writer.path), { recursive: true });
      writer.append(records);
      this.unsynced.add(writer);
    });
  }

  private async openNamed(path: string, rules: RuleValues): Promise<KeptJournal> {
    if (this.named?.rules !== rulesKey(rules)) {
      const { records, writer } = await this.read(path, rules);
      // A new journal is written at once, so that a long search does not begin with nowhere to keep its work.
      if (records.length === 0) this.append(writer, []);
      this.named = { rules: rulesKey(rules), kept: new KeptJournal(records, (news) => this.append(writer, news)) };
    }
    return this.named.kept;
  }

  /** Sets a damaged journal of the cache folder aside, so that the question's work can be kept again. One that cannot be read is left alone. */
  private replace(path: string, rules: RuleValues, error: unknown): Opened | undefined {
    if (!(error instanceof InputError)) throw error;
    const { message, cause } = error;
    const isSetAside = cause === undefined && tryRename(path, `${path}.damaged`);
    if (!isSetAside) {
      this.options.onNote?.(message);
      return undefined;
    }
    this.options.onNote?.(`${message}; it is renamed to end in .damaged, and a new one is begun`);
    return { records: [], writer: new JournalWriter(path, rules) };
  }

  /** The file is named by a hash of the subject. Records are kept by position, so a collision does no harm. */
  private async openCached(folder: string, rules: RuleValues, subject: string): Promise<KeptJournal | undefined> {
    const pathIn = (version: number): string =>
      join(folder, JOURNALS_FOLDER, `v${version}-${rulesKey(rules)}-${crc32(subject).toString(16)}.jsonl`);
    // A journal that was begun in format 1 goes on under its old name.
    const path = existsSync(pathIn(1)) ? pathIn(1) : pathIn(JOURNAL_VERSION);
    const opened = await this.read(path, rules).catch((error: unknown) => this.replace(path, rules, error));
    if (!opened) return undefined;
    const { records, writer } = opened;
    const write = (news: readonly JournalRecord[]): boolean => {
      // Searches that store no tables have to keep to the cap too.
      if (!existsSync(path)) new TableFiles(folder).makeRoom().catch(() => {});
      return this.append(writer, news);
    };
    return new KeptJournal(records, write, records.length > 0 ? 0 : MIN_JOURNALED_MS);
  }
}
