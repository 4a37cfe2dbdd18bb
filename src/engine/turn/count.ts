import type { GameState } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { ruleValuesOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import type { Dispatcher } from "../proof/dispatcher.js";
import type { Report } from "../proof/job.js";
import type { CountJob } from "../proof/turn-jobs.js";
import type { CountRecord, Goal, Level, Part } from "../proof/turn-records.js";
import { type Counts, goalOf, type Target } from "./find.js";
import { covers, disjoint, runParts } from "./parts.js";

/** Directs the count of a position's complete turns, and adds up its parts. */
export class CountDirector {
  readonly position: string;

  private readonly goal: Goal;
  private level: Level | undefined;
  private unfinished: Report["unfinished"];

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly start: GameState,
    private readonly query: Target,
    private readonly control: Control,
  ) {
    this.position = formatPosition(seenBy(start.position, start.toMove));
    this.goal = goalOf(start, query);
    this.level = this.records()[0]?.part;
  }

  async run(): Promise<void> {
    const { dispatcher, control } = this;
    const { deadline } = control;
    const onReport = ({ unfinished, next }: Report): void => {
      this.unfinished = unfinished;
      this.level ??= next?.level;
    };
    const whole = [this.jobFor()];
    while (!this.level && this.records().length === 0) {
      for (const [, report] of await dispatcher.advance(whole, control)) onReport(report);
      if (deadline.expired) return;
    }
    const { level } = this;
    if (!level || this.answer().complete) return;
    this.unfinished = undefined;
    const done = (): Part[] => disjoint(this.records(), level).map(({ part }) => part);
    await runParts(
      dispatcher,
      { level, title: "counting", done, jobFor: (part) => this.jobFor(part), onReport },
      control,
    );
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

  private records(): CountRecord[] {
    const { journal } = this.dispatcher;
    const counts = journal.turnsOf(this.position).filter((record) => record.kind === "count");
    return counts.filter(({ goal, endingWins }) => goal === this.goal.goal && endingWins === this.goal.endingWins);
  }

  private jobFor(part?: Part): CountJob {
    const { position, goal } = this;
    return {
      kind: "count",
      rules: ruleValuesOf(this.start.rules),
      position,
      budget: this.dispatcher.walkBudget,
      ...goal,
      part,
    };
  }
}
