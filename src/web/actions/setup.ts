// Choosing the rules, the board and the tab. Each action gives a new state, or throws an `InputError`.

import { InputError } from "../../game/errors.js";
import { stateOf } from "../../game/game.js";
import {
  checkPosition,
  MAX_SEEDS,
  type Player,
  type Position,
  pitCount,
  startPosition,
  uniformSeeds,
} from "../../game/position.js";
import { makeRules, overridesOf, type RuleName, type Rules, VARIANTS, type VariantName } from "../../game/rules.js";
import { DEFAULT_LEVEL } from "../../opponent/levels.js";
import { boardOf, gameOf, type PageState, type View } from "../state.js";

function usualStart({ variant }: Rules): Position {
  return startPosition(VARIANTS[variant].pits, VARIANTS[variant].seeds);
}

function hasUsualStart({ rules, position }: PageState): boolean {
  return String(position) === String(usualStart(rules));
}

/** Makes this the start of a new game. */
export function setBoard(state: PageState, position: Position, toMove: Player = "south"): PageState {
  checkPosition(position);
  return { ...state, position, toMove, moves: [], at: 0, trunks: [], line: undefined, isPaused: false };
}

/** An unchanged board keeps its moves. One that is typed in mid-game is the board after the opponent's reply. */
export function typeBoard(state: PageState, position: Position): PageState {
  if (String(position) === String(boardOf(state).position)) return state;
  return setBoard(state, position, state.at === 0 ? state.toMove : "south");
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
  return setBoard(state, startPosition(pits, fitting));
}

export function newGame(state: PageState, first: Player): PageState {
  return setBoard(state, uniformSeeds(state.position) ? state.position : usualStart(state.rules), first);
}

/** A turn of single sowing is too short to be a puzzle, so there the question is the best move. */
export function solvingView({ sowing }: Rules): View {
  return sowing === "relay" ? "turn" : "moves";
}

/** Whether the moves would have gone the same way under these rules, whoever then gets the leftovers. */
function playsAlike(state: PageState, rules: Rules): boolean {
  const courseUnder = (rules: Rules): string =>
    JSON.stringify(gameOf({ ...state, rules }, state.moves).moves.map(({ laps, score }) => [laps, score]));
  try {
    return courseUnder(rules) === courseUnder(state.rules);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The moves are kept only if they are still true. Otherwise the game goes back to its start. */
export function changeRule(state: PageState, name: RuleName, value: string): PageState {
  const rules = makeRules([{ [name]: value }, state.rules], "relay");
  const next = { ...state, rules, trunks: [], line: undefined, isPaused: state.view === "play" };
  return playsAlike(state, rules) ? next : setBoard(next, state.position, state.toMove);
}

/** Another game begins anew: on its usual board, unless the last one's was typed or sized by hand. */
export function changeGame(state: PageState, variant: VariantName): PageState {
  const rules = makeRules([{ variant }], "relay");
  const view = state.view === "turn" ? solvingView(rules) : state.view;
  const next = { ...state, rules, isCapture: variant === "capture", view };
  if (rules.variant === state.rules.variant && overridesOf(state.rules).length === 0) return next;
  const isOver = view !== "edit" && stateOf(gameOf(state, state.moves)).toMove === null;
  const isDealtAnew = hasUsualStart(state) || (isOver && !uniformSeeds(state.position));
  return setBoard(next, isDealtAnew ? usualStart(rules) : state.position, state.toMove);
}

/** Opening Play never makes a move. Someone who has touched nothing gets an easy game of Kalah, not the relay puzzle. */
export function openView(state: PageState, view: View): PageState {
  if (view === state.view) return state;
  const next = { ...state, view, isPaused: view === "play" && stateOf(gameOf(state)).toMove === "north" };
  const { rules, moves, level } = state;
  const isUntouched = rules.variant === "relay" && overridesOf(rules).length === 0 && hasUsualStart(state);
  if (view !== "play" || !isUntouched || moves.length > 0 || next.isPaused) return next;
  return { ...changeGame(next, "standard"), level: level === DEFAULT_LEVEL ? "easy" : level };
}
