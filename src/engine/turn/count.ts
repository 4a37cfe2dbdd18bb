import type { GameState } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { ruleValuesOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import type { Counts, Target } from "../request.js";
import type { CountJob, Report } from "../schedule/job.js";
import { covers, disjoint, runInParts, walkBudget } from "../schedule/parts.js";
import { JobRunner, type Queue } from "../schedule/runner.js";
import type { Journal } from "../store/journal.js";
import { UNLIMITED } from "../store/line.js";
import type { CountRecord, Part } from "../store/turn-records.js";
import { goalOf } from "./bound.js";
import type { TurnSearcher } from "./searcher.js";

/** Counts a position's complete turns, and adds up the parts that the journal holds. */
export class TurnCount {
  private readonly job: Omit<CountJob, "budget">;
  private unfinished: Report["unfinished"];

  constructor(
    private readonly query: GameState & Target,
    private readonly journal: Journal,
  ) {
    const position = formatPosition(seenBy(query.position, query.toMove));
    this.job = { kind: "count", rules: ruleValuesOf(query.rules), position, ...goalOf(query) };
  }

  async run(searcher: TurnSearcher, control: Control, queue?: Queue): Promise<void> {
    const { journal } = this;
    const runner = new JobRunner<CountJob>(journal, (job) => searcher.run(job, control), queue);
    const jobFor = (part?: Part): CountJob => ({
      ...this.job,
      budget: walkBudget(runner, searcher.kernel.tuning),
      part,
    });
    const onReport = (report?: Report): void => {
      this.unfinished = report?.unfinished;
    };
    const take = (report?: Report): void => {
      if (report) journal.take(report);
      control.counters.jobs++;
      onReport(report);
    };
    control.counters.fromJournal = journal.recalls(this.job.position);
    control.progress.stage = () => "counting";
    if (this.records.length === 0) take(await searcher.countIfSmall(jobFor(), control));
    if (this.answer().complete || control.deadline.expired) return;
    const level = this.records[0]?.part ?? (await searcher.walk.partLevel(UNLIMITED, control));
    if (!level) return take(await searcher.run(jobFor(), control));
    const done = (): Part[] => disjoint(this.records, level).map(({ part }) => part);
    await runInParts({ level, title: "counting", done, jobFor, onReport }, runner, control);
  }

  answer(): Counts {
    const { records, query, unfinished } = this;
    const whole = records.find(({ part }) => !part);
    const level = records[0]?.part;
    const parts = level ? disjoint(records, level) : [];
    const complete = whole !== undefined || (level !== undefined && covers(level, parts));
    const counted = whole ? [whole] : [...parts, ...(unfinished && !complete ? [unfinished] : [])];
    const scores: Counts["scores"] = {};
    for (const [score, turns] of counted.flatMap((one) => Object.entries(one.scores))) {
      scores[Number(score)] = (scores[Number(score)] ?? 0) + turns;
    }
    const [turns, wins] = [sum(Object.values(scores)), sum(counted.map(({ wins }) => wins))];
    return { ...(query.target !== undefined && { target: query.target }), turns, wins, scores, complete };
  }

  private get records(): CountRecord[] {
    const { position, goal, endingWins } = this.job;
    const counts = this.journal.turnsOf(position).filter((record) => record.kind === "count");
    return counts.filter((record) => record.goal === goal && record.endingWins === endingWins);
  }
}
