import type { Puzzle } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { ruleValuesOf } from "../../game/rules.js";
import { type Control, within } from "../runtime/control.js";
import { firstStates, type LineQuery, type LineStates, type Lines, linesOf } from "../sequence/find.js";
import { beamShare, describePass } from "../sequence/line-search.js";
import { type LineState, takeLine, takePass } from "../sequence/line-state.js";
import type { Level, Part, PassPlan, PassRecord } from "../sequence/records.js";
import type { LinesJob, TurnReport } from "../sequence/turn-jobs.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Job, Report } from "./job.js";
import type { Journal } from "./journal.js";
import { disjoint, gapsIn, runParts } from "./parts.js";

function isSamePass(a: PassPlan, b: PassPlan): boolean {
  return a.find === b.find && a.goal === b.goal && a.endingWins === b.endingWins && a.limit === b.limit;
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

/** Directs the search for the shortest and the highest-scoring line. All that it knows, it reads from the journal. */
export class LineDirector {
  readonly position: string;

  private readonly journal: Journal;
  private readonly states: LineStates;
  /** How many of the position's records have been taken in. */
  private taken = 0;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly puzzle: Puzzle,
    private readonly query: LineQuery,
    private readonly control: Control,
  ) {
    this.journal = dispatcher.journal;
    this.position = formatPosition(seenBy(puzzle.position, puzzle.toMove));
    this.states = firstStates(puzzle, query);
    this.takeRecords();
  }

  async run(): Promise<void> {
    const { control } = this;
    const { deadline } = control;
    const { shortest, max } = this.states;
    // Neither search may take all of the other's time.
    if (shortest && max) await this.search(shortest, within(control, deadline.secondsLeft / 2));
    if (max) await this.search(max, control);
    if (shortest) await this.search(shortest, control);
  }

  answer(): Lines {
    return linesOf(this.puzzle, this.query, this.states);
  }

  private passes(): PassRecord[] {
    return this.journal.turnsOf(this.position).filter((record) => record.kind === "pass");
  }

  private partsOf(plan: PassPlan, level: Level): (PassRecord & Required<Pick<PassRecord, "part">>)[] {
    return disjoint(
      this.passes().filter((record) => isSamePass(record, plan)),
      level,
    );
  }

  private takeRecords(): void {
    const news = this.journal.turnsOf(this.position).slice(this.taken);
    this.taken += news.length;
    // Each line is of use to both searches. Of the passes, only a part that is its pass's last can complete it.
    const lines = news.flatMap((record) => (record.kind !== "count" && record.line ? [record.line] : []));
    const passes = news.filter((record) => record.kind === "pass");
    const wholes = passes.flatMap((pass, index) => {
      if (!pass.part) return [pass];
      if (passes.slice(index + 1).some((later) => later.part?.depth === pass.part?.depth && isSamePass(later, pass)))
        return [];
      const parts = this.partsOf(pass, pass.part);
      return gapsIn(
        pass.part,
        parts.map(({ part }) => part),
      ).length === 0
        ? (joined(parts) ?? [])
        : [];
    });
    for (const state of Object.values(this.states)) {
      for (const line of lines) takeLine(state, this.puzzle, line);
      for (const pass of wholes.toSorted((a, b) => b.goal - a.goal)) {
        if (pass.find === state.find && pass.endingWins === state.endingWins) takePass(state, pass);
      }
    }
  }

  /** A pass that the journal holds some parts of, and that would still tell something. */
  private unfinished(state: LineState): TurnReport["next"] {
    const record = this.passes().findLast(
      (pass) => pass.part && isSamePass(pass, { ...pass, ...state }) && pass.limit >= state.leastMoves,
    );
    if (!record?.part) return undefined;
    const { find, goal, endingWins, limit, floor, back, part } = record;
    return { level: part, plan: { find, goal, endingWins, limit, floor, back } };
  }

  private async search(state: LineState, control: Control): Promise<void> {
    const { dispatcher, position } = this;
    const { deadline } = control;
    const rules = ruleValuesOf(this.puzzle.rules);
    let next = state.proven ? undefined : this.unfinished(state);
    let owedToBeam = 0;
    let running: Job[] = [];
    // Even with no time left there is one job, which gives a first line.
    for (let isFirst = true; !state.proven && (isFirst || !deadline.expired); isFirst = false) {
      const budget = dispatcher.budget("walk");
      if (next?.plan) {
        const { plan, level } = next;
        const started = deadline.secondsSpent;
        const work = {
          ...{ level, title: describePass(plan), others: running },
          done: () => this.partsOf(plan, level).map(({ part }) => part),
          jobFor: (part: Part): Job => ({
            kind: "pass",
            rules,
            position,
            budget: dispatcher.budget("walk"),
            plan,
            part,
          }),
          onReport: () => this.takeRecords(),
        };
        await runParts(dispatcher, work, control);
        owedToBeam += (deadline.secondsSpent - started) * beamShare(state);
        [next, running] = [undefined, []];
        continue;
      }
      // Every worker needs the perimeter of a large pass, so once the passes are that large, all do this job at once.
      const copies = owedToBeam <= 0 && this.passes().some(({ part }) => part) ? dispatcher.slots : 1;
      const job: LinesJob = {
        kind: "lines",
        rules,
        position,
        budget,
        state: { ...state },
        owedToBeam,
        sharers: dispatcher.slots,
      };
      const own: Job[] = Array.from({ length: Math.max(1, copies - running.length) }, () => ({ ...job }));
      running = [...running, ...own];
      let report: Report | undefined;
      do {
        for (const [done, itsReport] of await dispatcher.advance(running, control)) {
          running = running.filter((other) => other !== done);
          if (own.includes(done)) report ??= itsReport;
        }
        this.takeRecords();
      } while (!report && !deadline.expired);
      next = report?.next;
      owedToBeam = report?.owedToBeam ?? 0;
    }
  }
}
