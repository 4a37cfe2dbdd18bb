import { oneOf } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { seenBy, sum } from "../../game/position.js";
import { FINDS, type FoundLine, type LineQuery, type Lines } from "../request.js";
import { covers, disjoint } from "../schedule/parts.js";
import type { Journal } from "../store/journal.js";
import { scoreLine } from "../store/line.js";
import type { Goal, Part, PassPlan, PassRecord, TreeLevel } from "../store/turn-records.js";
import { goalOf, scoreBound } from "./bound.js";
import { LineState } from "./line-state.js";
import type { Ties } from "./ties.js";

function isSameSearch(a: Goal & Pick<PassPlan, "find">, b: typeof a): boolean {
  return a.find === b.find && a.goal === b.goal && a.endingWins === b.endingWins;
}

/**
 * The one owner of what is known of a position's lines. It learns only by reading the journal, so a search, a resumed
 * search and `verify` all reach the same conclusions from the same records.
 */
export class KnownLines {
  readonly position: string;
  readonly shortest?: LineState;
  readonly max?: LineState;
  /** The lines that tie with each best one, once they have been listed. */
  readonly ties = new Map<LineState, Ties>();

  private recordsRead = 0;

  constructor(
    private readonly query: GameState & LineQuery,
    private readonly journal: Journal,
  ) {
    const find = oneOf("find", query.find ?? "both", FINDS);
    const [bound, { goal, endingWins }] = [scoreBound(query), goalOf(query)];
    this.position = formatPosition(seenBy(query.position, query.toMove));
    if (find !== "shortest") this.max = new LineState(query, "max", bound, false);
    if (find !== "max") {
      this.shortest = new LineState(query, "shortest", goal, endingWins);
      this.shortest.proven = goal > bound && !endingWins;
    }
    this.update();
  }

  /** Reads the records that the journal has gained. */
  update(): void {
    const records = this.journal.turnsOf(this.position).slice(this.recordsRead);
    this.recordsRead += records.length;
    if (records.length === 0) return;
    // A pass in parts is joined once, from the last of its records.
    const passes = new Map<string | PassRecord, PassRecord>();
    for (const pass of records.filter((record) => record.kind === "pass")) {
      passes.set(pass.part ? [pass.find, pass.goal, pass.endingWins, pass.limit, pass.part.depth].join() : pass, pass);
    }
    // The goal of `max` only ever comes down.
    const wholes = [...passes.values()].sort((a, b) => b.goal - a.goal).map((pass) => this.wholeOf(pass));
    for (const state of [this.shortest, this.max]) {
      for (const record of records) if (record.kind !== "count" && record.line) state?.takeLine(record.line);
      for (const pass of wholes) if (state && pass && isSameSearch(pass, state)) state.takePass(pass);
    }
  }

  /** The finished parts of a pass. */
  partsOf(plan: PassPlan, level: TreeLevel): (PassRecord & { part: Part })[] {
    return disjoint(
      this.passesOf(plan).filter(({ limit }) => limit === plan.limit),
      level,
    );
  }

  /** A part of a pass that an earlier run began, if that pass would still tell something. */
  unfinished(state: LineState): PassRecord | undefined {
    return this.passesOf(state).findLast(({ part, limit }) => part && limit >= state.leastMoves);
  }

  answer(): Lines {
    const { shortest, max } = this;
    const { target, all } = this.query;
    const maxLine = max && this.foundLine(max);
    const isDone = (state?: LineState): boolean =>
      !state || (state.proven && (!all || !state.best || this.ties.get(state)?.finished === true));
    return Object.assign(
      target === undefined ? {} : { target },
      { complete: isDone(shortest) && isDone(max) },
      shortest && { shortest: this.foundLine(shortest), shortestProven: shortest.proven },
      maxLine && { max: Object.assign(maxLine, { bound: max.goal }) },
    );
  }

  private foundLine(state: LineState): FoundLine | null {
    if (!state.best) return null;
    const { moves, score, turnOver } = scoreLine(this.query, state.best.moves);
    const line = { moves, score, turnOver, proven: state.proven, leastMoves: state.leastMoves };
    if (!this.query.all) return line;
    // A listing that the time cut short may not have come to the best line itself.
    const { lines = [], isAll = false } = this.ties.get(state) ?? {};
    const ties = [moves, ...lines.filter((other) => `${other}` !== `${moves}`)].slice(0, Math.max(1, lines.length));
    return { ...line, ties, tiesComplete: isAll };
  }

  private passesOf(search: Goal & Pick<PassPlan, "find">): PassRecord[] {
    const passes = this.journal.turnsOf(this.position).filter((record) => record.kind === "pass");
    return passes.filter((pass) => isSameSearch(pass, search));
  }

  /** The whole pass that a record is or belongs to, if the journal has all of it. */
  private wholeOf(pass: PassRecord): PassRecord | undefined {
    if (!pass.part) return pass;
    const parts = this.partsOf(pass, pass.part);
    const [first] = parts;
    if (!first || !covers(pass.part, parts)) return undefined;
    return {
      ...first,
      floor: Math.max(...parts.map(({ floor }) => floor)),
      cutByLimit: parts.some(({ cutByLimit }) => cutByLimit),
      cutByGoal: parts.some(({ cutByGoal }) => cutByGoal),
      levels: first.levels.map((_, depth) => sum(parts.map(({ levels }) => levels[depth] ?? 0))),
    };
  }
}
