// Moving about in the game. Each action gives a new state, or throws an `InputError`.

import { pitsOf, stateOf, undone } from "../../game/game.js";
import type { PitOrSwap } from "../../game/position.js";
import { type FollowedLine, type Goal, gameOf, ownRow, type PageState, startsWith } from "../state.js";

/** The line is let go unless the board is part of the way along it. */
export function goTo(state: PageState, at: number): PageState {
  const { line, moves } = state;
  const isOnLine = line && at > line.from && startsWith(line.pits, moves.slice(line.from, at));
  return { ...state, at, line: isOnLine ? line : undefined };
}

export function undo(state: PageState): PageState {
  return goTo(state, undone(gameOf(state), state.view === "play" ? "north" : null)?.moves.length ?? state.at);
}

/** Makes the board the end of the game. In Review that is a side line, with a way back. */
export function playOn(state: PageState): PageState {
  const { moves, at, view, parentLines } = state;
  const opensSideLine = view === "review" && parentLines.length === 0 && moves.length > 0;
  return {
    ...state,
    moves: moves.slice(0, at),
    parentLines: opensSideLine ? [{ moves, at }] : parentLines,
    isPaused: false,
  };
}

export function play(state: PageState, ...pits: PitOrSwap[]): PageState {
  const moves = pitsOf(gameOf(state, [...state.moves.slice(0, state.at), ...pits]));
  // The computer need not answer as it did before.
  if (state.view !== "play" && startsWith(state.moves, moves)) return goTo(state, moves.length);
  return goTo({ ...playOn(state), moves }, moves.length);
}

export function leaveSideLine(state: PageState): PageState {
  const parentLine = state.parentLines.at(-1);
  if (!parentLine) return state;
  return {
    ...state,
    ...parentLine,
    parentLines: state.parentLines.slice(0, -1),
    line: undefined,
    view: "review",
    isPaused: false,
  };
}

export function keepSideLine(state: PageState): PageState {
  return { ...state, parentLines: [] };
}

/** Puts the first `steps` moves of a line on the board. The end of the opponent's goes straight on to one's own turn. */
export function follow(state: PageState, line: FollowedLine, steps: number): PageState {
  const start = goTo(state, line.from);
  const isSpent = steps === line.pits.length && stateOf(gameOf(start)).toMove !== ownRow(gameOf(start));
  const next = play(start, ...line.pits.slice(0, steps));
  return goTo({ ...next, line: isSpent ? undefined : line }, next.at);
}

/** Goes back to where the line began, for the best of this kind. */
export function chooseGoal(state: PageState, goal: Goal): PageState {
  return goTo({ ...state, goal: goal === "max" ? goal : "shortest" }, state.line?.from ?? state.at);
}

export function solveFromHere(state: PageState): PageState {
  return { ...state, line: undefined };
}
