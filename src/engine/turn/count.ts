import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { ruleValuesOf } from "../../game/rules.js";
import type { Job, JobContext, Report } from "../proof/job.js";
import type { CountJob } from "../proof/turn-jobs.js";
import type { CountRecord, Goal, Level, Part } from "../proof/turn-records.js";
import type { Counts, Request } from "../request.js";
import { goalOf } from "./find.js";
import { covers, dealParts, disjoint, walkBudget } from "./parts.js";

/** Coordinates the count of a position's complete turns, and adds up its parts. */
export class TurnCount {
  private readonly position: string;
  private readonly goal: Goal;
  private level: Level | undefined;
  private unfinished: Report["unfinished"];

  constructor(
    private readonly query: Request<"countTurns">,
    private readonly context: JobContext,
  ) {
    this.position = formatPosition(seenBy(query.position, query.toMove));
    this.goal = goalOf(query);
    this.level = this.records()[0]?.part;
    context.control.counters.fromJournal = context.journal.recalls(this.position);
  }

  async run(): Promise<void> {
    const { executor, control } = this.context;
    const whole = [this.jobFor()];
    while (!this.level && this.records().length === 0) {
      await this.advance(whole);
      if (control.deadline.expired) return;
    }
    const { level } = this;
    if (!level || this.answer().complete) return;
    this.unfinished = undefined;
    const done = (): Part[] => disjoint(this.records(), level).map(({ part }) => part);
    const parts = dealParts({ level, title: "counting", done, jobFor: (part) => this.jobFor(part) }, executor, control);
    for (let jobs = parts.next(); !jobs.done; ) jobs = parts.next(await this.advance(jobs.value));
  }

  answer(): Counts {
    const { level, query, unfinished } = this;
    const records = this.records();
    const whole = records.find(({ part }) => !part);
    const parts = level ? disjoint(records, level) : [];
    const complete = whole !== undefined || (level !== undefined && covers(level, parts));
    const counted = whole ? [whole] : [...parts, ...(unfinished && !complete ? [unfinished] : [])];
    const scores: Counts["scores"] = {};
    for (const [score, turns] of counted.flatMap((one) => Object.entries(one.scores))) {
      scores[Number(score)] = (scores[Number(score)] ?? 0) + turns;
    }
    return {
      ...(query.target !== undefined && { target: query.target }),
      turns: sum(Object.values(scores)),
      wins: sum(counted.map(({ wins }) => wins)),
      scores,
      complete,
    };
  }

  private async advance(jobs: readonly Job[]): Promise<Map<Job, Report>> {
    const { executor, journal, control } = this.context;
    const reports = await executor.advance(jobs, control);
    journal.take(reports.values());
    for (const { unfinished, next } of reports.values()) {
      this.unfinished = unfinished;
      this.level ??= next?.level;
    }
    return reports;
  }

  private records(): CountRecord[] {
    const { journal } = this.context;
    const counts = journal.turnsOf(this.position).filter((record) => record.kind === "count");
    return counts.filter(({ goal, endingWins }) => goal === this.goal.goal && endingWins === this.goal.endingWins);
  }

  private jobFor(part?: Part): CountJob {
    const { position, goal, query, context } = this;
    return { kind: "count", rules: ruleValuesOf(query.rules), position, budget: walkBudget(context), ...goal, part };
  }
}
