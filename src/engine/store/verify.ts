// The checks of a journal that need no search.

import { InputError } from "../../game/errors.js";
import type { RuleValues } from "../../game/rules.js";
import { Contradiction } from "../contradiction.js";
import { type Bounds, boundsAfter, edgesOf, type Node, nodeAt, stateAt } from "./bounds.js";
import { type JournalRecord, tightened, withinSeeds } from "./journal.js";
import { scoreLine } from "./line.js";
import type { LineRecord, PassRecord } from "./turn-records.js";

/** Why a record does not hold, or nothing if it does. */
export type Fault = string | undefined;

/** Whether a record is the result of a search, and so can be checked only by another. */
export function isLeaf({ kind }: JournalRecord): boolean {
  return kind === "leaf" || kind === "pass" || kind === "count";
}

export class Verifier {
  private readonly bounds = new Map<string, Bounds>();

  constructor(
    private readonly rules: RuleValues,
    records: readonly JournalRecord[],
  ) {
    for (const record of records) {
      if (record.kind !== "leaf" && record.kind !== "step") continue;
      const known = this.known(nodeAt(record));
      this.bounds.set(record.position, tightened(known, record) ?? known);
    }
  }

  /** Checks that a step follows from the bounds after its moves, or that a line can be played. No game repeats a position, so steps cannot form a circle. */
  checkByRules(record: JournalRecord): Fault {
    if (record.kind === "split" || record.kind === "count") return undefined;
    if (record.kind === "line" || record.kind === "pass") return record.line && this.checkLine(record, record.line);
    const { position, lower = Number.NEGATIVE_INFINITY, upper = Number.POSITIVE_INFINITY, pit } = record;
    const node = nodeAt(record);
    const moves = edgesOf(this.rules, node).map((edge) => ({
      ...boundsAfter(edge, (child) => this.known(child)),
      pit: edge.pit,
    }));
    const tried = moves.filter((move) => move.pit === (pit ?? move.pit));
    if (tried.length === 0) return `pit ${pit} of ${position} cannot be played`;
    if (record.kind === "leaf") return undefined;
    if (lower > -node.seeds && tried.every((move) => move.lower < lower)) {
      return `${position} is said to be worth at least ${lower}, but nothing shows that ${pit ? `pit ${pit}` : "any move"} is`;
    }
    const better = moves.find((move) => move.upper > upper);
    return (
      better &&
      `${position} is said to be worth at most ${upper}, but nothing shows that pit ${better.pit} is no better`
    );
  }

  /** Whether a record's bounds cross another's, which shows a fault even where the wrong leaf is not searched. */
  checkAgainstOthers(record: JournalRecord): Fault {
    const { lower = 0, upper = 0 } = this.bounds.get(record.position) ?? {};
    return lower > upper ? `${record.position} is said to be worth at least ${lower} and at most ${upper}` : undefined;
  }

  private known(node: Node): Bounds {
    return withinSeeds(node, this.bounds.get(node.key));
  }

  /** Checks that a shortest-line record's line reaches the goal. Otherwise any short line could be claimed as the shortest. */
  private checkLine(record: LineRecord | PassRecord, line: number[]): Fault {
    try {
      const { score, endsAhead } = scoreLine(stateAt(this.rules, record.position), line);
      if (record.kind === "line" || record.find === "max") return undefined;
      const reaches = score >= record.goal || (record.endingWins && endsAhead);
      return reaches ? undefined : `${line} scores ${score}, short of the goal of ${record.goal}`;
    } catch (error) {
      if (error instanceof Contradiction || error instanceof InputError)
        return `${line} is not a line of ${record.position}`;
      throw error;
    }
  }
}
