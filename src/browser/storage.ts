import type { Storage } from "../engine/storage.js";
import type { Book } from "../engine/store/book.js";
import { Journal, type JournalRecord } from "../engine/store/journal.js";
import type { Position } from "../game/position.js";
import { type RuleValues, rulesKey } from "../game/rules.js";
import { embedded } from "./host.js";
import type { TableCache } from "./table-cache.js";

const MAX_JOURNALS = 64;

/** Keeps tables in Cache Storage, and the journals of the latest searches in memory, so that asking again goes on from where they stopped. */
export class BrowserStorage implements Storage {
  /** The least recently used comes first. */
  private readonly journals = new Map<string, JournalRecord[]>();

  constructor(
    readonly layers: TableCache | undefined,
    private readonly onNote?: (note: string) => void,
  ) {}

  async journalFor(rules: RuleValues, subject: string): Promise<Journal> {
    const { journals } = this;
    const name = `${rulesKey(rules)} ${subject}`;
    const records = journals.get(name) ?? [];
    journals.delete(name);
    journals.set(name, records);
    for (const oldest of journals.keys()) if (journals.size > MAX_JOURNALS) journals.delete(oldest);
    return new Journal(records, (news) => records.push(...news));
  }

  bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined> {
    return embedded.bookFor(rules, position).catch(() => {
      this.onNote?.("the opening book could not be downloaded, so the search goes on without it");
      return undefined;
    });
  }
}
