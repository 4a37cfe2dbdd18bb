// Choosing the rules, the board and the tab. Other rules or another board make a new game, so the last stays as it was.

import { InputError } from "../../game/errors.js";
import { stateOf } from "../../game/game.js";
import {
  checkPosition,
  MAX_SEEDS,
  type Player,
  type Position,
  pitCount,
  startPosition,
  sum,
  uniformSeeds,
} from "../../game/position.js";
import { makeRules, VARIANTS, type VariantName } from "../../game/rules.js";
import { DEFAULT_LEVEL } from "../../opponent/levels.js";
import { type GameRecord, gameOf, newRecord, type Start } from "../record.js";
import { boardOf, ownRow, type PageState, type View } from "../state.js";
import type { OwnRules } from "../store.js";

function withGame(state: PageState, game: GameRecord): PageState {
  const fresh = {
    looking: undefined,
    line: undefined,
    goal: "shortest",
    isPaused: false,
    awaitsOpening: false,
    chosenPie: undefined,
  } as const;
  return { ...state, ...fresh, game };
}

/** A new game from the board as it stands, with these changes. */
export function setBoard(state: PageState, changes: Partial<Start>): PageState {
  const start = { ...boardOf(state), ...changes };
  checkPosition(start.position);
  return withGame(state, newRecord(start));
}

/** An unchanged board keeps its game. Any other is past the swap unless one was chosen, and if it is typed in mid-game it is one's own to solve. */
export function typeBoard(state: PageState, position: Position): PageState {
  const { start, moves } = state.game;
  if (String(position) === String(boardOf(state).position)) return state;
  const toMove = moves.length > 0 || state.awaitsOpening ? "south" : start.toMove;
  return amendBoard(state, { position, toMove, pie: state.chosenPie });
}

export function amendBoard(state: PageState, changes: Partial<Start>): PageState {
  return { ...setBoard(state, changes), chosenPie: "pie" in changes ? changes.pie : state.chosenPie };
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

export interface Size {
  pits: number;
  seeds: number;
}

export function sizeOf({ position, seeds }: Start): Size {
  const pits = pitCount(position);
  return { pits, seeds: Math.min(seeds, Math.floor(MAX_SEEDS / (2 * pits))) };
}

/** The seeds on a board, and those of its game. A typed board on which they differ has probably been miscounted. */
export function totalsOf(start: Start): { total: number; usual: number } {
  const { pits, seeds } = sizeOf(start);
  return { total: sum(start.position), usual: 2 * pits * seeds };
}

export function newGame(state: PageState, toMove: Player, { pits, seeds } = sizeOf(state.game.start)): PageState {
  const start = { position: startPosition(pits, seeds), seeds, toMove, pie: state.game.start.pieRule };
  return { ...setBoard(state, start), awaitsOpening: toMove === "north" };
}

/** A turn of single sowing is too short to be a puzzle, so there the question is the best move. */
export function solvingView({ rules, pie }: Start): View {
  return rules.sowing === "relay" && !pie ? "turn" : "moves";
}

/** Whether the moves would have gone the same way in both, whoever then gets the leftovers. */
function playsAlike(one: GameRecord, other: GameRecord): boolean {
  const courseOf = (game: GameRecord): string =>
    JSON.stringify(gameOf(game).moves.map(({ laps, score }) => [laps, score]));
  try {
    return courseOf(one) === courseOf(other);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Someone who is solving gets the tab that suits the new rules. */
function withRules(state: PageState, game: GameRecord): PageState {
  const isSolving = state.view === "turn" || state.view === solvingView(state.game.start);
  return { ...withGame(state, game), isChosen: true, view: isSolving ? solvingView(game.start) : state.view };
}

/** The new game has the same moves if they are still true. */
export function changeRules(state: PageState, { rules, pieRule }: OwnRules): PageState {
  const { start, moves } = state.game;
  if (JSON.stringify([rules, pieRule]) === JSON.stringify([start.rules, start.pieRule])) return state;
  const game = newRecord({ ...start, rules, pieRule, pie: uniformSeeds(start.position) ? pieRule : undefined }, moves);
  return pausedInPlay(withRules(state, playsAlike(state.game, game) ? game : { ...game, moves: [] }));
}

/** Another game begins anew on its usual board. Only a board that was typed in, is not played out and fits the game stays. */
export function changeGame(state: PageState, variant: VariantName): PageState {
  const rules = makeRules([{ variant }], "relay");
  const { pits, seeds } = VARIANTS[rules.variant];
  const { position, toMove } = state.game.start;
  const isOver = state.view !== "edit" && stateOf(gameOf(state.game)).toMove === null;
  const fits = [pitCount(position), VARIANTS[state.game.start.rules.variant].pits].includes(pits);
  const board =
    isOver || !fits || uniformSeeds(position)
      ? { position: startPosition(pits, seeds), toMove: "south" as const }
      : { position, toMove };
  return pausedInPlay(withRules(state, newRecord({ rules, seeds, ...board })));
}

/** Opening Play never makes a move. */
export function pausedInPlay(state: PageState): PageState {
  const game = gameOf(state.game);
  return { ...state, isPaused: state.view === "play" && stateOf(game).toMove !== ownRow(game) };
}

/** A game of the list. A board that was only typed opens in Edit. */
export function openGame(state: PageState, game: GameRecord): PageState {
  const { start, moves, opponent } = game;
  const view = opponent ? "play" : moves.length === 0 && !uniformSeeds(start.position) ? "edit" : solvingView(start);
  return pausedInPlay({ ...withGame(state, game), view, isChosen: true, level: opponent ?? state.level });
}

/** Someone who has touched nothing gets an easy game of Kalah in Play. */
export function openView(state: PageState, view: View): PageState {
  if (view === state.view) return state;
  const next = pausedInPlay({ ...state, view, looking: undefined, chosenPie: undefined });
  const { start, moves, branches } = state.game;
  const isUntouched =
    !state.isChosen &&
    moves.length + branches.length === 0 &&
    String(start.position) === String(startPosition(VARIANTS.relay.pits, VARIANTS.relay.seeds));
  if (view !== "play" || !isUntouched || next.isPaused) return next;
  return { ...changeGame(next, "standard"), level: state.level === DEFAULT_LEVEL ? "easy" : state.level };
}
