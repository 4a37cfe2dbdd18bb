import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { type RuleValues, ruleValuesOf } from "../../game/rules.js";
import { Contradiction } from "../contradiction.js";
import { type Control, within } from "../control.js";
import type { Job, JobContext, Report } from "../proof/job.js";
import { scoreLine, UNLIMITED } from "../proof/line.js";
import type { LineState, LinesJob } from "../proof/turn-jobs.js";
import type { Level, Part, PassPlan, PassRecord } from "../proof/turn-records.js";
import type { Lines, Request } from "../request.js";
import { firstStates, type LineStates, linesOf, type TieLists } from "./find.js";
import { nextStep } from "./growth.js";
import {
  beamShare,
  describePass,
  headStartOf,
  lengthToBeat,
  nominalSeconds,
  takeLine,
  takePass,
} from "./line-state.js";
import { covers, dealParts, disjoint, type PartedWork, walkBudget } from "./parts.js";

function isSameSearch(a: Pick<PassPlan, "find" | "goal" | "endingWins">, b: typeof a): boolean {
  return a.find === b.find && a.goal === b.goal && a.endingWins === b.endingWins;
}

/** The same for all the parts of one pass. */
function nameOf({ find, goal, endingWins, limit, part }: PassRecord): string {
  return [find, goal, endingWins, limit, part?.depth].join();
}

/** The record of a whole pass, from those of all its parts. */
function joined([first, ...rest]: readonly PassRecord[]): PassRecord | undefined {
  if (!first) return undefined;
  const parts = [first, ...rest];
  return {
    ...first,
    floor: Math.max(...parts.map(({ floor }) => floor)),
    cutByLimit: parts.some(({ cutByLimit }) => cutByLimit),
    cutByGoal: parts.some(({ cutByGoal }) => cutByGoal),
    levels: first.levels.map((_, depth) => sum(parts.map(({ levels }) => levels[depth] ?? 0))),
  };
}

/** Coordinates the search for the shortest and the highest-scoring line. All that it knows, it reads from the journal. */
export class LineSearch {
  private readonly position: string;
  private readonly rules: RuleValues;
  private readonly states: LineStates;
  private readonly ties: TieLists | undefined;
  /** How many of the position's records have been taken in. */
  private taken = 0;
  /** The jobs of `carryOn` that have not reported. They are left to finish listing their perimeters. */
  private copies: Job[] = [];

  constructor(
    private readonly query: Request<"findLines">,
    private readonly context: JobContext,
  ) {
    this.rules = ruleValuesOf(query.rules);
    this.position = formatPosition(seenBy(query.position, query.toMove));
    this.states = firstStates(query);
    this.ties = query.all ? {} : undefined;
    context.control.counters.fromJournal = context.journal.recalls(this.position);
    this.takeRecords();
  }

  async run(): Promise<void> {
    const { control } = this.context;
    const { deadline } = control;
    const { shortest, max } = this.states;
    // Neither search may take all of the other's time.
    if (shortest && max) await this.search(shortest, within(control, deadline.secondsLeft / 2));
    if (max) await this.search(max, control);
    if (shortest) await this.search(shortest, control);
    for (const state of [max, shortest])
      if (this.ties && state?.proven && state.best) await this.listTies(state, this.ties);
  }

  answer(): Lines {
    return linesOf(this.query, this.states, this.ties);
  }

  private async advance(jobs: readonly Job[], control: Control): Promise<Map<Job, Report>> {
    const reports = await this.context.executor.advance(jobs, control);
    this.context.journal.take(reports.values());
    this.takeRecords();
    return reports;
  }

  private passes(): PassRecord[] {
    return this.context.journal.turnsOf(this.position).filter((record) => record.kind === "pass");
  }

  private partsOf(plan: PassPlan, level: Level): (PassRecord & { part: Part })[] {
    const records = this.passes().filter((record) => isSameSearch(record, plan) && record.limit === plan.limit);
    return disjoint(records, level);
  }

  /** The whole pass that a record is or belongs to, if the journal has all of it. */
  private wholeOf(pass: PassRecord): PassRecord | undefined {
    if (!pass.part) return pass;
    const parts = this.partsOf(pass, pass.part);
    return covers(pass.part, parts) ? joined(parts) : undefined;
  }

  private takeRecords(): void {
    const news = this.context.journal.turnsOf(this.position).slice(this.taken);
    if (news.length === 0) return;
    this.taken += news.length;
    const oneOfEach = new Map<string | PassRecord, PassRecord>();
    const lines: number[][] = [];
    for (const record of news) {
      if (record.kind !== "count" && record.line) lines.push(record.line);
      if (record.kind === "pass") oneOfEach.set(record.part ? nameOf(record) : record, record);
    }
    const wholes = [...oneOfEach.values()].map((pass) => this.wholeOf(pass)).filter((pass) => pass !== undefined);
    // The goal of max only ever comes down.
    wholes.sort((a, b) => b.goal - a.goal);
    for (const state of Object.values(this.states)) {
      // Each search's lines are of use to the other too.
      for (const line of lines) takeLine(state, this.query, line);
      for (const pass of wholes) if (isSameSearch(pass, state)) takePass(state, pass);
    }
  }

  /** A pass that the journal holds some parts of, and that would still tell something. */
  private unfinished(state: LineState): Report["next"] {
    const record = this.passes().findLast(
      (pass) => pass.part && isSameSearch(pass, state) && pass.limit >= state.leastMoves,
    );
    if (!record?.part) return undefined;
    const { find, goal, endingWins, limit, floor, back, backScore, part } = record;
    return { level: part, plan: { find, goal, endingWins, limit, floor, back, backScore } };
  }

  private async search(state: LineState, control: Control): Promise<void> {
    const { deadline, counters } = control;
    let next = this.unfinished(state);
    let owedToBeam = 0;
    // Even with no time left there is one job, which gives a first line.
    const isDone = (): boolean => state.proven || (this.query.anyLength === true && lengthToBeat(state) < UNLIMITED);
    for (let isFirst = true; !isDone() && (isFirst || !deadline.expired); isFirst = false) {
      if (next?.plan) {
        const before = counters.nodes;
        await this.runInParts(state, next.plan, next.level, control);
        owedToBeam += nominalSeconds(counters.nodes - before) * beamShare(state);
        next = undefined;
      } else {
        ({ next, owedToBeam = 0 } = (await this.carryOn(state, owedToBeam, control)) ?? {});
      }
    }
  }

  /** Each tie is played out by the readable rules, as every line is. */
  private async listTies(state: LineState, lists: TieLists): Promise<void> {
    const { control } = this.context;
    const { deadline } = control;
    const jobs: Job[] = [{ kind: "ties", ...this.job, state }];
    while (!lists[state.find] && !deadline.expired) {
      for (const [, { ties }] of await this.advance(jobs, control)) lists[state.find] = ties;
    }
    const { lines = [], finished } = lists[state.find] ?? {};
    const stray = lines.find((moves) => scoreLine(this.query, moves).score !== state.best?.score);
    if (stray || (finished && String(lines[0]) !== String(state.best?.moves))) {
      throw new Contradiction(`the line ${stray ?? lines[0] ?? state.best?.moves} does not fit its ties`);
    }
  }

  private get job(): Pick<LinesJob, "rules" | "position" | "budget"> {
    return { rules: this.rules, position: this.position, budget: walkBudget(this.context) };
  }

  private async runInParts(state: LineState, plan: PassPlan, level: Level, control: Control): Promise<void> {
    const work: PartedWork = {
      level,
      title: describePass(plan),
      others: this.copies.splice(0),
      done: () => this.partsOf(plan, level).map(({ part }) => part),
      jobFor: (part) => ({ kind: "pass", ...this.job, ...headStartOf(state), plan, part }),
    };
    const parts = dealParts(work, this.context.executor, control);
    for (let jobs = parts.next(); !jobs.done; ) jobs = parts.next(await this.advance(jobs.value, control));
  }

  /**
   * Has a worker carry the search on, and gives its report. Every worker needs the perimeter of a large pass, so once
   * the passes are that large all get a copy of the job, and the first to report is heard.
   */
  private async carryOn(state: LineState, owedToBeam: number, control: Control): Promise<Report | undefined> {
    const { slots } = this.context.executor;
    const { deadline } = control;
    const job: LinesJob = Object.assign(this.job, {
      kind: "lines" as const,
      state: { ...state },
      owedToBeam,
      sharers: slots,
    });
    const isForAll = slots > 1 && owedToBeam <= 0 && nextStep(state.levels).nodes > job.budget;
    const count = Math.max(1, isForAll ? slots - this.copies.length : 1);
    const own: Job[] = [job];
    while (own.length < count) own.push({ ...job });
    this.copies.push(...own);
    let report: Report | undefined;
    do {
      const reports = await this.advance(this.copies, control);
      this.copies = this.copies.filter((copy) => !reports.has(copy));
      report = own.map((copy) => reports.get(copy)).find(Boolean);
    } while (!report && !deadline.expired);
    return report;
  }
}
