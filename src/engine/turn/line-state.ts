import type { GameState } from "../../game/game.js";
import { Contradiction } from "../contradiction.js";
import { compareLines, scoreLine, UNLIMITED } from "../proof/line.js";
import type { HeadStart, LineState } from "../proof/turn-jobs.js";
import type { Goal, PassPlan, PassRecord } from "../proof/turn-records.js";

/** The beam's share is least while the proof is within `nearMoves` of the best line, and grows with each move more. */
const BEAM_SHARE = { least: 0.2, most: 5, nearMoves: 12, growth: 1.35 };
const NOMINAL_NODES_A_SECOND = 2e7;

export function firstState(find: LineState["find"], { goal, endingWins }: Goal): LineState {
  return { find, goal, endingWins, best: null, proven: false, leastMoves: 1, levels: [1] };
}

/** The length of the best line that reaches the goal, if there is one yet. */
export function lengthToBeat({ find, best, goal }: LineState): number {
  return best && (find === "shortest" || best.score >= goal) ? best.moves.length : UNLIMITED;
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

/** The beam and the proof take turns by their nodes, not by the clock, so that a search goes the same way each time. */
export function nominalSeconds(nodes: number): number {
  return nodes / NOMINAL_NODES_A_SECOND;
}

/** The beam's time for each second of the proof's. */
export function beamShare(state: LineState): number {
  const { least, most, nearMoves, growth } = BEAM_SHARE;
  return Math.min(most, least * growth ** Math.max(0, lengthToBeat(state) - state.leastMoves - nearMoves));
}

export function planFor({ find, goal, endingWins, best }: LineState, limit: number, back = 0, backScore = 0): PassPlan {
  return { find, goal, endingWins, limit, floor: find === "max" ? (best?.score ?? 0) : goal, back, backScore };
}

/** Until a line reaches the goal, a pass for max has to score them all. */
export function headStartOf(state: LineState): HeadStart {
  return lengthToBeat(state) < UNLIMITED ? { rival: state.best?.moves, leastMoves: state.leastMoves } : {};
}

export function describePass({ limit }: PassPlan): string {
  return `trying every line${limit < UNLIMITED ? ` of up to ${limit} moves` : ""}`;
}
