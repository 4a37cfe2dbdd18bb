import type { SavedWork } from "../engine/control.js";
import { Journal, type JournalRecord } from "../engine/store/journal.js";

/** A journal has a total time only if its records without a time hold less than this share of its nodes. */
const MAX_UNTIMED_SHARE = 0.01;

/** A journal whose new records go to a file, with the time that they took. */
export class KeptJournal {
  readonly journal: Journal;

  private readonly held: JournalRecord[] = [];
  private readonly dueAt: number;
  private readonly inFile = { nodes: 0, untimedNodes: 0, seconds: 0 };
  private nodesBeforeRequest = 0;
  /** When the work on the next records began. */
  private since = 0;
  private isWritable = true;

  /** `write` says whether it worked, and is not called again once it has failed. Records are held back until `delayMs` has passed. */
  constructor(
    earlier: readonly JournalRecord[],
    private readonly write: (records: readonly JournalRecord[]) => boolean,
    private readonly delayMs = 0,
  ) {
    this.journal = new Journal(earlier, (records) => {
      this.held.push(...records);
      this.flush();
    });
    this.dueAt = performance.now() + delayMs;
    this.count(earlier);
  }

  beginRequest(): void {
    this.since = performance.now();
    this.nodesBeforeRequest = this.inFile.nodes;
  }

  /** Writes the records that are due, and says what the file holds. */
  endRequest(): Partial<SavedWork> & { heldSeconds?: number } {
    this.flush();
    const { nodes, untimedNodes, seconds } = this.inFile;
    const savedNodes = nodes - this.nodesBeforeRequest;
    const held = savedNodes === 0 && this.isWritable ? { heldSeconds: this.delayMs / 1000 } : {};
    if (nodes === 0) return held;
    const saved = { ...held, savedNodes, journalNodes: nodes };
    const isTimed = untimedNodes < MAX_UNTIMED_SHARE * nodes;
    return isTimed ? { ...saved, journalSeconds: Math.round(1000 * seconds) / 1000 } : saved;
  }

  private flush(): void {
    const now = performance.now();
    if (this.held.length === 0 || now < this.dueAt) return;
    const records = this.held.splice(0);
    // The first record with nodes gets the time of all those that are written with it.
    for (const record of records.filter(({ nodes }) => nodes !== undefined)) {
      record.seconds = Math.round(now - this.since) / 1000;
      this.since = now;
    }
    this.isWritable &&= this.write(records);
    if (this.isWritable) this.count(records);
  }

  private count(records: readonly JournalRecord[]): void {
    for (const { nodes = 0, seconds } of records) {
      this.inFile.nodes += nodes;
      if (seconds === undefined) this.inFile.untimedNodes += nodes;
      else this.inFile.seconds += seconds;
    }
  }
}
