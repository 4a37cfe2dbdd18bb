// Choosing the rules, the board and the tab. Each action gives a new state, or throws an `InputError`.

import { InputError } from "../../game/errors.js";
import { stateOf } from "../../game/game.js";
import {
  checkPosition,
  MAX_SEEDS,
  type Pie,
  type Player,
  type Position,
  pitCount,
  startPosition,
  uniformSeeds,
} from "../../game/position.js";
import { makeRules, type RuleName, type Rules, VARIANTS, type VariantName } from "../../game/rules.js";
import { DEFAULT_LEVEL } from "../../opponent/levels.js";
import { boardOf, gameOf, ownRow, type PageState, type View } from "../state.js";
import { goTo } from "./game.js";

function usualStart({ variant }: Rules): Position {
  return startPosition(VARIANTS[variant].pits, VARIANTS[variant].seeds);
}

/** Makes this the start of a new game. */
export function setBoard(state: PageState, position: Position, toMove: Player = "south"): PageState {
  checkPosition(position);
  const fresh = { moves: [], at: 0, parentLines: [], line: undefined, goal: "shortest", isPaused: false } as const;
  return { ...state, ...fresh, position, toMove, awaitsOpening: false };
}

/** An unchanged board keeps its moves. One that is typed in mid-game is the board after the opponent's reply. */
export function typeBoard(state: PageState, position: Position): PageState {
  if (String(position) === String(boardOf(state).position)) return state;
  if (state.at === 0 && !state.awaitsOpening) return setBoard(state, position, state.toMove);
  const { toMove, pie } = boardOf(state);
  return { ...setBoard(state, position), pie: pie && pie !== "now" && toMove === "north" ? "now" : undefined };
}

export function setMover(state: PageState, toMove: Player): PageState {
  const { position, pie } = boardOf(state);
  return { ...setBoard(state, position, toMove), pie };
}

/** Types these counts into the cells from `first` on. */
export function typeCounts(state: PageState, first: number, counts: readonly number[]): PageState {
  return typeBoard(state, boardOf(state).position.toSpliced(first, counts.length, ...counts));
}

/** Typing 12 passes through 1. If the board comes back to what it was `before` the typing, so does its game. */
export function retypeCount(state: PageState, before: PageState, cell: number, count: number): PageState {
  const next = typeCounts(state, cell, [count]);
  const isBack = next.view === before.view && String(boardOf(next).position) === String(boardOf(before).position);
  return isBack ? before : next;
}

/** A starting board. What is not given is as it was, or else as the variant has it. */
export function deal(state: PageState, size: { pits?: number; seeds?: number } = {}): PageState {
  const { pits = pitCount(state.position), seeds = uniformSeeds(state.position) } = size;
  const fitting = Math.min(seeds || VARIANTS[state.rules.variant].seeds, Math.floor(MAX_SEEDS / (2 * pits)));
  return { ...setBoard(state, startPosition(pits, fitting)), pie: state.nextPie };
}

export function newGame(state: PageState, first: Player): PageState {
  return { ...deal(state), toMove: first, awaitsOpening: first === "north" };
}

/** A turn of single sowing is too short to be a puzzle, so there the question is the best move. */
export function solvingView({ rules, pie }: PageState): View {
  return rules.sowing === "relay" && !pie ? "turn" : "moves";
}

/** Whether the moves would have gone the same way in both, whoever then gets the leftovers. */
function playsAlike(one: PageState, other: PageState): boolean {
  const courseOf = (state: PageState): string =>
    JSON.stringify(gameOf(state, state.moves).moves.map(({ laps, score }) => [laps, score]));
  try {
    return courseOf(one) === courseOf(other);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Someone who is solving gets the tab that suits the new rules. */
function withRules(state: PageState, changes: Partial<Pick<PageState, "rules" | "pie" | "nextPie">>): PageState {
  const next = { ...state, ...changes, isChosen: true };
  const isSolving = state.view === "turn" || state.view === solvingView(state);
  return isSolving ? { ...next, view: solvingView(next) } : next;
}

/** The moves are kept only if they are still true. Otherwise the game goes back to its start. */
function amend(state: PageState, changes: Partial<Pick<PageState, "rules" | "pie" | "nextPie">>): PageState {
  const next = { ...withRules(state, changes), parentLines: [], line: undefined, isPaused: state.view === "play" };
  return playsAlike(state, next) ? next : setBoard(next, state.position, state.toMove);
}

export function changeRule(state: PageState, name: RuleName, value: string): PageState {
  return amend(state, { rules: makeRules([{ [name]: value }, state.rules], "relay") });
}

export function changePie(state: PageState, pie: Pie | undefined): PageState {
  return amend(state, { pie, nextPie: pie });
}

/** Another game begins anew on its usual board. Only a board that was typed in, and is not played out, stays. */
export function changeGame(state: PageState, variant: VariantName): PageState {
  const rules = makeRules([{ variant }], "relay");
  const next = withRules(state, { rules, pie: undefined, nextPie: undefined });
  const isOver = state.view !== "edit" && stateOf(gameOf(state, state.moves)).toMove === null;
  return isOver || uniformSeeds(state.position)
    ? setBoard(next, usualStart(rules))
    : setBoard(next, state.position, state.toMove);
}

/** Opening Play never makes a move. */
export function pausedInPlay(state: PageState): PageState {
  const game = gameOf(state);
  return { ...state, isPaused: state.view === "play" && stateOf(game).toMove !== ownRow(game) };
}

/** The other tabs show the game as it stands, wherever Review was looking. Someone who has touched nothing gets an easy game of Kalah in Play. */
export function openView(state: PageState, view: View): PageState {
  if (view === state.view) return state;
  const here = state.view === "review" && state.parentLines.length === 0 ? goTo(state, state.moves.length) : state;
  const next = pausedInPlay({ ...here, view, parentLines: [] });
  const isUntouched =
    !state.isChosen && state.moves.length === 0 && String(state.position) === String(usualStart(state.rules));
  if (view !== "play" || !isUntouched || next.isPaused) return next;
  return { ...changeGame(next, "standard"), level: state.level === DEFAULT_LEVEL ? "easy" : state.level };
}
