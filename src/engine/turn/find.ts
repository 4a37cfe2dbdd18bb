// From a request about one turn to the states of its searches, and from those to the answer.

import { oneOf, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { opponentOf, storeOf, sum } from "../../game/position.js";
import { emptyRowOf } from "../../game/rules.js";
import { scoreLine, UNLIMITED } from "../proof/line.js";
import type { LineState, Ties } from "../proof/turn-jobs.js";
import type { Goal } from "../proof/turn-records.js";
import { FINDS, type FoundLine, type Lines, type Request, type Target } from "../request.js";
import { scoreBound } from "./bound.js";
import { firstState } from "./line-state.js";

export function goalOf({ rules, position, toMove, target }: GameState & Target): Goal {
  if (target !== undefined) return { goal: Math.min(wholeNumber("target", target, 0), UNLIMITED), endingWins: false };
  const half = sum(position) / 2;
  // A game that ends only when every seed is banked has no other way to end ahead.
  const endingWins = emptyRowOf(rules).hasLeftovers && storeOf(position, opponentOf(toMove)) < half;
  return { goal: Math.floor(half) + 1, endingWins };
}

export type LineStates = Partial<Record<LineState["find"], LineState>>;

/** What is known before any search of each line that is asked for. */
export function firstStates(query: Request<"findLines">): LineStates {
  const find = oneOf("find", query.find ?? "both", FINDS);
  const bound = scoreBound(query);
  const goal = goalOf(query);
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
export function linesOf(start: GameState & Target, { shortest, max }: LineStates, ties?: TieLists): Lines {
  const { target } = start;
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
