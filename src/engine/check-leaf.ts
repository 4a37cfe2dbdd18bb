// Checks a leaf of a journal by searching it again, with nothing that the journal says.

import type { RuleValues } from "../game/rules.js";
import { Contradiction } from "./contradiction.js";
import { type CountJob, NO_BUDGET, type PassJob } from "./schedule/job.js";
import { type BoundRecord, betaAfter, edgesOf, type Node, nodeAt, stateAt } from "./store/bounds.js";
import type { JournalRecord } from "./store/journal.js";
import { compareLines, type Line, scoreLine, UNLIMITED } from "./store/line.js";
import type { CountRecord, PassRecord } from "./store/turn-records.js";
import type { Fault } from "./store/verify.js";

export interface Searches {
  rules: RuleValues;
  /** Whether the node's value is at least `beta`. */
  reaches(node: Node, beta: number): Promise<boolean>;
  walk(job: PassJob | CountJob): Promise<JournalRecord | undefined>;
}

export async function checkLeaf(record: JournalRecord, searches: Searches): Promise<Fault> {
  try {
    if (record.kind === "pass") return await checkPass(record, searches);
    if (record.kind === "count") return await checkCount(record, searches);
    return record.kind === "leaf" ? await checkBounds(record, searches) : undefined;
  } catch (error) {
    // A part that does not fit the tree is the record's fault.
    if (error instanceof Contradiction && "part" in record) return error.what;
    throw error;
  }
}

async function checkBounds({ position, lower, upper, pit }: BoundRecord, { rules, reaches }: Searches): Promise<Fault> {
  const node = nodeAt({ position });
  if (upper !== undefined && (await reaches(node, upper + 1))) return `${position} is worth more than ${upper}`;
  if (lower === undefined) return undefined;
  const edge = edgesOf(rules, node).find((other) => other.pit === pit);
  if (!edge) return (await reaches(node, lower)) ? undefined : `${position} is worth less than ${lower}`;
  const holds = edge.child ? (await reaches(edge.child, betaAfter(edge, lower))) === edge.again : edge.gain >= lower;
  return holds ? undefined : `pit ${pit} of ${position} is worth less than ${lower}`;
}

/** A pass that no limit cut short claims more than it was asked, so it is run again for all that it claims. */
async function checkPass(record: PassRecord, { rules, walk }: Searches): Promise<Fault> {
  const { position, find, endingWins, floor, part, line, cutByLimit, cutByGoal, backScore } = record;
  const play = (moves: number[]): Line => scoreLine(stateAt(rules, position), moves);
  const coversAllScores = find === "max" && !cutByLimit && !cutByGoal;
  const { goal, back } = coversAllScores ? { goal: UNLIMITED, back: 0 } : record;
  const [limit, lowest] = [
    cutByLimit ? record.limit : UNLIMITED,
    coversAllScores ? Math.min(floor, record.goal) : goal,
  ];
  const plan = { find, goal, endingWins, limit, floor: lowest, back, backScore };
  const rival = line && play(line).score >= goal ? line : undefined;
  const again = await walk({ kind: "pass", rules, position, budget: NO_BUDGET, plan, part, rival });
  const found = again?.kind === "pass" ? again.line : undefined;
  const isMissed = found && (!line || compareLines(find, play(found), play(line)) < 0);
  return isMissed ? `the pass over ${position} misses the line ${found}` : undefined;
}

async function checkCount(record: CountRecord, { rules, walk }: Searches): Promise<Fault> {
  const { position, goal, endingWins, part } = record;
  const again = await walk({ kind: "count", rules, position, goal, endingWins, part, budget: NO_BUDGET });
  const tally = (count?: JournalRecord): string =>
    JSON.stringify(count?.kind === "count" && [count.wins, count.scores]);
  return tally(again) === tally(record) ? undefined : `the turns of ${position} count otherwise`;
}
