import type { GameState } from "../../game/game.js";
import { keepsTurn, playLine } from "../../game/move.js";
import { leadOf } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { Goal, PassPlan, PassRecord } from "../proof/turn-records.js";
import { type Line, UNLIMITED } from "./walk.js";

/** What a search for one line knows. For max the goal is the score bound, lowered whenever it is out of reach. */
export interface LineState extends Goal {
  find: PassPlan["find"];
  best: Line | null;
  proven: boolean;
  /** No line that reaches the goal has fewer moves than this. */
  leastMoves: number;
  /** The choice points at each depth that a pass has gone forwards to. */
  levels: number[];
}

export function firstState(find: LineState["find"], { goal, endingWins }: Goal): LineState {
  return { find, goal, endingWins, best: null, proven: false, leastMoves: 1, levels: [1] };
}

/** The length of the best line that reaches the goal, if there is one yet. */
export function lengthToBeat({ find, best, goal }: LineState): number {
  return best && (find === "shortest" || best.score >= goal) ? best.moves.length : UNLIMITED;
}

/** Negative if `a` is the better. */
export function compareLines(find: LineState["find"], a: Line, b: Line): number {
  const byScore = b.score - a.score;
  const byLength = a.moves.length - b.moves.length;
  const index = a.moves.findIndex((pit, at) => pit !== b.moves[at]);
  const byOrder = index < 0 ? 0 : (a.moves[index] ?? 0) - (b.moves[index] ?? 0);
  return (find === "max" ? byScore || byLength : byLength || byScore) || byOrder;
}

export interface ScoredLine extends Line {
  endsAhead: boolean;
  turnOver: boolean;
}

/** A line is handed from a search to its coordinator and its answer, and always belongs to one position. */
const scored = new WeakMap<number[], ScoredLine>();

/** Plays a line out by the readable rules. */
export function scoreLine(start: GameState, moves: number[]): ScoredLine {
  const known = scored.get(moves);
  if (known) return known;
  const played = playLine(start.rules, start, moves);
  const last = played.at(-1);
  if (!last || !played.slice(0, -1).every(keepsTurn)) {
    throw new Contradiction(`the line ${moves} does not lie within one turn`);
  }
  const endsAhead = last.toMove === null && leadOf(last.position, start.toMove) > 0;
  const line = { moves, score: last.score, endsAhead, turnOver: !keepsTurn(last) };
  scored.set(moves, line);
  return line;
}

/** Takes a line if it is of the kind looked for and the best yet. Returns whether it did. */
export function takeLine(state: LineState, start: GameState, moves: number[]): boolean {
  const { score, endsAhead } = scoreLine(start, moves);
  const isMax = state.find === "max";
  if (!isMax && score < state.goal && !(state.endingWins && endsAhead)) return false;
  if (state.best && compareLines(state.find, { moves, score }, state.best) >= 0) return false;
  state.best = { moves, score };
  if (state.proven || (isMax && score > state.goal) || lengthToBeat(state) < Math.min(UNLIMITED, state.leastMoves)) {
    throw new Contradiction(`the line ${moves} was shown not to exist`);
  }
  return true;
}

/** Takes in what a whole pass has shown. Its lines must have been taken. */
export function takePass(state: LineState, pass: PassRecord): void {
  const { goal, limit, back, floor, cutByLimit, cutByGoal, levels } = pass;
  const isMax = state.find === "max";
  if (limit < UNLIMITED && levels.length > state.levels.length && levels.length === limit - back + 1)
    state.levels = levels;
  if (state.proven || goal !== state.goal) return;
  const found = lengthToBeat(state) <= Math.min(limit, UNLIMITED - 1);
  const isExhausted = !cutByLimit && (!isMax || (!cutByGoal && (state.best?.score ?? -1) >= floor));
  if (found || isExhausted) {
    state.proven = true;
    state.leastMoves = state.best?.moves.length ?? 0;
    if (isMax) state.goal = state.best?.score ?? 0;
  } else if (cutByLimit) {
    state.leastMoves = Math.max(state.leastMoves, limit + 1);
  } else if (lengthToBeat(state) < UNLIMITED) {
    throw new Contradiction(`the line ${state.best?.moves} was shown not to exist`);
  } else {
    state.goal--;
    state.leastMoves = 1;
  }
}
