// Checks a journal: its steps and lines by the readable rules, and its leaves by searching them again.

import { InputError } from "../../game/errors.js";
import type { RuleValues } from "../../game/rules.js";
import { Contradiction } from "../contradiction.js";
import {
  type BoundRecord,
  type Bounds,
  betaAfter,
  boundsAfter,
  edgesOf,
  type Node,
  nodeAt,
  stateAt,
} from "./bounds.js";
import type { Job } from "./job.js";
import { type JournalRecord, tightened, withinSeeds } from "./journal.js";
import { compareLines, scoreLine, UNLIMITED } from "./line.js";
import { NO_BUDGET } from "./turn-jobs.js";
import type { CountRecord, LineRecord, PassRecord } from "./turn-records.js";

/** Why a record does not hold, or nothing if it does. */
type Fault = string | undefined;

/** Does a job from nothing that the journal says, and gives its records. */
type Search = (job: Job) => Promise<JournalRecord[]>;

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

  /** What can be checked without a search. No game repeats a position, so steps cannot rest on each other in a circle. */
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

  async checkBySearch(record: JournalRecord, search: Search): Promise<Fault> {
    try {
      if (record.kind === "pass") return await this.checkPass(record, search);
      if (record.kind === "count") return await this.checkCount(record, search);
      return record.kind === "leaf" ? await this.checkLeaf(record, search) : undefined;
    } catch (error) {
      if (error instanceof Contradiction && "part" in record) return error.what;
      throw error;
    }
  }

  private known(node: Node): Bounds {
    return withinSeeds(node, this.bounds.get(node.key));
  }

  private play({ position }: JournalRecord, line: number[]): ReturnType<typeof scoreLine> {
    return scoreLine(stateAt(this.rules, position), line);
  }

  /** A line that fell short of the goal would pass for shorter than any that reaches it. */
  private checkLine(record: LineRecord | PassRecord, line: number[]): Fault {
    try {
      const { score, endsAhead } = this.play(record, line);
      if (record.kind === "line" || record.find === "max") return undefined;
      const reaches = score >= record.goal || (record.endingWins && endsAhead);
      return reaches ? undefined : `${line} scores ${score}, short of the goal of ${record.goal}`;
    } catch (error) {
      if (error instanceof Contradiction || error instanceof InputError)
        return `${line} is not a line of ${record.position}`;
      throw error;
    }
  }

  private async reaches({ key }: Node, beta: number, search: Search): Promise<boolean> {
    const [leaf] = await search({ kind: "probe", rules: this.rules, position: key, beta, budget: NO_BUDGET });
    if (leaf?.kind !== "leaf") throw new Error(`${key} has a line too long to search`);
    return leaf.lower !== undefined;
  }

  private async checkLeaf(record: BoundRecord, search: Search): Promise<Fault> {
    const { position, lower, upper, pit } = record;
    const node = nodeAt(record);
    if (upper !== undefined && (await this.reaches(node, upper + 1, search)))
      return `${position} is worth more than ${upper}`;
    if (lower === undefined) return undefined;
    const edge = edgesOf(this.rules, node).find((other) => other.pit === pit);
    if (!edge) return (await this.reaches(node, lower, search)) ? undefined : `${position} is worth less than ${lower}`;
    const holds = edge.child
      ? (await this.reaches(edge.child, betaAfter(edge, lower), search)) === edge.again
      : edge.gain >= lower;
    return holds ? undefined : `pit ${pit} of ${position} is worth less than ${lower}`;
  }

  /** A pass that nothing cut short claims more than it was asked, so it is run again for all that it claims. */
  private async checkPass(record: PassRecord, search: Search): Promise<Fault> {
    const { position, find, goal, endingWins, floor, part, cutByLimit, cutByGoal } = record;
    const coversAllScores = find === "max" && !cutByLimit && !cutByGoal;
    const least = coversAllScores ? Math.min(floor, goal) : goal;
    const limit = cutByLimit ? record.limit : UNLIMITED;
    const plan = {
      find,
      goal: coversAllScores ? UNLIMITED : goal,
      endingWins,
      limit,
      floor: least,
      back: coversAllScores ? 0 : record.back,
      backScore: record.backScore,
    };
    const rival = record.line && this.play(record, record.line).score >= plan.goal ? record.line : undefined;
    const [again] = await search({ kind: "pass", rules: this.rules, position, budget: NO_BUDGET, plan, part, rival });
    const found = again?.kind === "pass" ? again.line : undefined;
    const isMissed =
      found && (!record.line || compareLines(find, this.play(record, found), this.play(record, record.line)) < 0);
    return isMissed ? `the pass over ${position} misses the line ${found}` : undefined;
  }

  private async checkCount(record: CountRecord, search: Search): Promise<Fault> {
    const { position, goal, endingWins } = record;
    const job = { kind: "count", rules: this.rules, position, goal, endingWins, budget: NO_BUDGET } as const;
    const [again] = await search({ ...job, part: record.part });
    const tally = (count: JournalRecord | undefined): string =>
      JSON.stringify(count?.kind === "count" && [count.wins, count.scores]);
    return tally(again) === tally(record) ? undefined : `the turns of ${position} count otherwise`;
  }
}
