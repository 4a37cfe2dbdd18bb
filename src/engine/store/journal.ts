import { Contradiction } from "../contradiction.js";
import type { BoundRecord, Bounds, Node, SplitRecord } from "./bounds.js";
import type { CountRecord, LineRecord, PassRecord } from "./turn-records.js";

type TurnRecord = PassRecord | LineRecord | CountRecord;
/** `seconds` is the time that went into a record's `nodes`. */
export type JournalRecord = (BoundRecord | SplitRecord | TurnRecord) & { seconds?: number };

export interface Split extends SplitRecord {
  /** Counts the journal's splits, from 0. */
  serial: number;
}

const UNKNOWN: Bounds = { lower: Number.NEGATIVE_INFINITY, upper: Number.POSITIVE_INFINITY };

/** `known` with a record's bounds added, or nothing if they add nothing. */
export function tightened(
  known: Bounds,
  { lower = known.lower, upper = known.upper, pit }: Partial<Bounds>,
): Bounds | undefined {
  const raises = lower > known.lower || (lower === known.lower && known.pit === undefined && pit !== undefined);
  if (!raises && upper >= known.upper) return undefined;
  return { ...(raises ? { lower, pit } : known), upper: Math.min(upper, known.upper) };
}

/** The bounds that hold without any search: nobody can gain more than the seeds in the pits. */
export function withinSeeds({ seeds }: Node, { lower, upper, pit }: Bounds = UNKNOWN): Bounds {
  return { lower: Math.max(lower, -seeds), upper: Math.min(upper, seeds), pit: lower >= -seeds ? pit : undefined };
}

/** What has been proven of one game, indexed by position. Each new record is passed to `keep`, which may write it to a file. */
export class Journal {
  /** The nodes that were searched to make its records. */
  nodes = 0;

  private readonly bounds = new Map<string, Bounds>();
  private readonly splits = new Map<string, Split[]>();
  private readonly turns = new Map<string, TurnRecord[]>();
  private readonly recalled = new Set<string>();
  private serial = 0;

  constructor(
    earlier: Iterable<JournalRecord> = [],
    private readonly keep?: (records: readonly JournalRecord[]) => void,
  ) {
    for (const record of earlier) {
      this.index(record);
      this.recalled.add(record.position);
    }
  }

  /** Whether it has any records of earlier runs. */
  get isResumed(): boolean {
    return this.recalled.size > 0;
  }

  /** Whether the records of earlier runs say anything of this position. */
  recalls(position: string): boolean {
    return this.recalled.has(position);
  }

  known(node: Node): Bounds {
    return withinSeeds(node, this.bounds.get(node.key));
  }

  splitsOf({ key }: Node): readonly Split[] {
    return this.splits.get(key) ?? [];
  }

  splitOf(node: Node, beta: number): Split | undefined {
    return this.splitsOf(node).find((split) => split.beta === beta);
  }

  /** The first-turn records of a position. */
  turnsOf(position: string): readonly TurnRecord[] {
    return this.turns.get(position) ?? [];
  }

  /** Adds the records of one piece of work. Its nodes are noted on the last of them. */
  take({ records, nodes }: { records: JournalRecord[]; nodes: number }): void {
    Object.assign(records.at(-1) ?? {}, { nodes });
    this.add(records);
  }

  /** Adds records. Those that say nothing new are not passed to `keep`. */
  add(records: readonly JournalRecord[]): void {
    const news = records.filter((record) => this.index(record));
    if (news.length > 0) this.keep?.(news);
  }

  private index(record: JournalRecord): boolean {
    const { position, nodes = 0 } = record;
    this.nodes += nodes;
    switch (record.kind) {
      case "leaf":
      case "step":
        return this.tighten(record);
      case "split": {
        const splits = this.splits.get(position) ?? [];
        if (splits.some(({ beta }) => beta === record.beta)) return false;
        this.splits.set(position, [...splits, { ...record, serial: this.serial++ }]);
        return true;
      }
      default:
        if (this.turns.get(position)?.push(record) === undefined) this.turns.set(position, [record]);
        return true;
    }
  }

  private tighten(record: BoundRecord): boolean {
    const bounds = tightened(this.bounds.get(record.position) ?? UNKNOWN, record);
    if (!bounds) return false;
    if (bounds.lower > bounds.upper) {
      throw new Contradiction(`${record.position} is worth at least ${bounds.lower} and at most ${bounds.upper}`);
    }
    this.bounds.set(record.position, bounds);
    return true;
  }
}
