import type { Book } from "../engine/proof/book.js";
import type { JournalRecord } from "../engine/proof/job.js";
import { Journal } from "../engine/proof/journal.js";
import type { Archive } from "../engine/storage.js";
import type { GameState } from "../game/game.js";
import type { Player } from "../game/position.js";
import { type RuleValues, rulesKey } from "../game/rules.js";
import { embedded } from "./host.js";

const MOST_JOURNALS = 64;

/** Keeps the journals of the latest searches in memory, so that asking again goes on from where they stopped. */
export class MemoryArchive implements Archive {
  /** The least recently used comes first. */
  private readonly journals = new Map<string, JournalRecord[]>();

  constructor(private readonly onNote: (note: string) => void) {}

  async journalFor(rules: RuleValues, subject: string): Promise<Journal> {
    const { journals } = this;
    const name = `${rulesKey(rules)} ${subject}`;
    const records = journals.get(name) ?? [];
    journals.delete(name);
    journals.set(name, records);
    for (const oldest of journals.keys()) if (journals.size > MOST_JOURNALS) journals.delete(oldest);
    return new Journal(records, (news) => records.push(...news));
  }

  bookFor(start: GameState<Player | null>): Promise<Book | undefined> {
    return embedded.bookFor(start).catch(() => {
      this.onNote("the opening book could not be downloaded, so the search goes on without it");
      return undefined;
    });
  }

  flush(): void {}
}
