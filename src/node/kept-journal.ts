import type { SavedWork } from "../engine/storage.js";
import { Journal, type JournalRecord } from "../engine/store/journal.js";

/** A journal whose new records go to a file, with the time that they took. */
export class KeptJournal {
  readonly journal: Journal;
  /** When the work on the next records began. */
  since = performance.now();

  private readonly held: JournalRecord[] = [];
  private readonly dueAt: number;
  private readonly inFile = { nodes: 0, seconds: 0 };
  /** A journal that was begun without times gets none, as their sum would be too low. */
  private readonly isTimed: boolean;
  private isWritable = true;

  /** `write` says whether it worked, and is not called again once it has failed. Nothing is written for `delayMs`. */
  constructor(
    earlier: readonly JournalRecord[],
    private readonly write: (records: readonly JournalRecord[]) => boolean,
    delayMs = 0,
  ) {
    this.journal = new Journal(earlier, (records) => {
      this.held.push(...records);
      this.flush();
    });
    this.dueAt = this.since + delayMs;
    this.count(earlier);
    this.isTimed = this.inFile.nodes === 0 || earlier.some(({ seconds }) => seconds !== undefined);
  }

  /** The work that the file records, over all runs. */
  get saved(): SavedWork | undefined {
    const { nodes, seconds } = this.inFile;
    if (nodes === 0) return undefined;
    return { journalNodes: nodes, ...(this.isTimed && { journalSeconds: Math.round(1000 * seconds) / 1000 }) };
  }

  flush(): void {
    const now = performance.now();
    if (this.held.length === 0 || now < this.dueAt) return;
    const records = this.held.splice(0);
    const last = records.findLast(({ nodes }) => nodes !== undefined);
    if (last && this.isTimed) {
      last.seconds = Math.round(now - this.since) / 1000;
      this.since = now;
    }
    this.isWritable &&= this.write(records);
    if (this.isWritable) this.count(records);
  }

  private count(records: readonly JournalRecord[]): void {
    for (const { nodes = 0, seconds = 0 } of records) {
      this.inFile.nodes += nodes;
      this.inFile.seconds += seconds;
    }
  }
}
