// What can be asked of one turn, and the answers.

import { oneOf, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { opponentOf, storeOf, sum } from "../../game/position.js";
import { emptyRowOf } from "../../game/rules.js";
import type { Ties } from "../proof/turn-jobs.js";
import type { Goal } from "../proof/turn-records.js";
import { scoreBound } from "./bound.js";
import { firstState, type LineState, scoreLine } from "./line-state.js";
import { UNLIMITED } from "./walk.js";

export const FINDS = ["shortest", "max", "both"] as const;

export interface Target {
  /** A score to reach, in place of a win. */
  target?: number;
}

export interface LineQuery extends Target {
  /** Default "both". */
  find?: (typeof FINDS)[number];
  /** List every line that ties with the one found. */
  all?: boolean;
}

export interface FoundLine {
  moves: number[];
  /** The mover's store after the line, before any sweep. */
  score: number;
  /** False if the mover has another choice to make after it. */
  turnOver: boolean;
  /** Whether this is the very line asked for, ties included. */
  proven: boolean;
  /** No line that does what was asked (for max: that scores `bound`) has fewer moves. */
  leastMoves: number;
  /** With `all`: the lines of the same length and score, in numerical order, up to 1,000. The first is `moves`. */
  ties?: number[][];
  /** Whether that is all of them. */
  tiesComplete?: boolean;
}

export interface Lines extends Target {
  complete: boolean;
  /** `null` if none was found. */
  shortest?: FoundLine | null;
  /** Whether the search for it finished. With a `shortest` of `null`, there is then no such line. */
  shortestProven?: boolean;
  /** No line scores more than `bound`. */
  max?: FoundLine & { bound: number };
}

export interface Counts extends Target {
  /** Complete turns. */
  turns: number;
  /** Those that win, or that reach the target. */
  wins: number;
  /** The number of turns with each score. */
  scores: Record<number, number>;
  /** If false, the numbers cover only the turns counted in the time. */
  complete: boolean;
}

export function goalOf({ rules, position, toMove }: GameState, { target }: Target): Goal {
  if (target !== undefined) return { goal: Math.min(wholeNumber("target", target, 0), UNLIMITED), endingWins: false };
  const half = sum(position) / 2;
  // A game that ends only when every seed is banked has no other way to end ahead.
  const endingWins = emptyRowOf(rules).hasLeftovers && storeOf(position, opponentOf(toMove)) < half;
  return { goal: Math.floor(half) + 1, endingWins };
}

export type LineStates = Partial<Record<LineState["find"], LineState>>;

/** What is known before any search of each line that is asked for. */
export function firstStates(start: GameState, query: LineQuery): LineStates {
  const find = oneOf("find", query.find ?? "both", FINDS);
  const bound = scoreBound(start);
  const goal = goalOf(start, query);
  const states: LineStates = {};
  if (find !== "max") {
    states.shortest = firstState("shortest", goal);
    states.shortest.proven = goal.goal > bound && !goal.endingWins;
  }
  if (find !== "shortest") states.max = firstState("max", { goal: bound, endingWins: false });
  return states;
}

export type TieLists = Partial<Record<LineState["find"], Ties>>;

/** A listing that the time cut short may not have come to the line itself. */
function withTies(line: FoundLine, { lines, isAll }: Partial<Ties> = {}): FoundLine {
  const others = lines?.filter((moves) => String(moves) !== String(line.moves)) ?? [];
  return {
    ...line,
    ties: [line.moves, ...others].slice(0, Math.max(1, lines?.length ?? 0)),
    tiesComplete: isAll === true,
  };
}

function foundLine(start: GameState, { best, proven, leastMoves, find }: LineState, ties?: TieLists): FoundLine | null {
  if (!best) return null;
  const { moves, score, turnOver } = scoreLine(start, best.moves);
  const line = { moves, score, turnOver, proven, leastMoves };
  return ties ? withTies(line, ties[find]) : line;
}

/** `ties` is given if they were asked for. */
export function linesOf(start: GameState, { target }: Target, { shortest, max }: LineStates, ties?: TieLists): Lines {
  const maxLine = max && foundLine(start, max, ties);
  const isDone = (state?: LineState): boolean =>
    !state || (state.proven && (!ties || !state.best || ties[state.find]?.finished === true));
  return Object.assign(
    target === undefined ? {} : { target },
    { complete: isDone(shortest) && isDone(max) },
    shortest && { shortest: foundLine(start, shortest, ties), shortestProven: shortest.proven },
    maxLine && { max: Object.assign(maxLine, { bound: max.goal }) },
  );
}
