// The one state of the page: a game, and how it is being looked at. actions/ changes it, and address.ts writes it down.

import { type Game, stateOf } from "../game/game.js";
import { rowAfter } from "../game/pie.js";
import { type Pie, type Player, seenBy } from "../game/position.js";
import type { Level } from "../opponent/levels.js";
import { type GameRecord, gameOf, type Line, type Start } from "./record.js";

export const VIEWS = ["edit", "turn", "moves", "play", "review"] as const;
export const LAYOUTS = ["upright", "across"] as const;
export const GOALS = ["shortest", "best", "max"] as const;
export type View = (typeof VIEWS)[number];
export type Layout = (typeof LAYOUTS)[number];
export type Goal = (typeof GOALS)[number];

/** A line, and how many of its moves are on the board. */
export interface Place {
  moves: Line;
  at: number;
}

/** A line of Best turn, which begins after `from` moves of the game. It stays as it is, whatever a search finds later. */
export interface FollowedLine {
  goal: Goal;
  from: number;
  pits: Line;
}

export interface PageState {
  game: GameRecord;
  view: View;
  /** Where Review is looking, if not at the game as it stands. */
  looking: Place | undefined;
  /** Whether anybody has named the rules. */
  isChosen: boolean;
  /** Whether a board that is typed in is the one after the opponent's first turn. */
  awaitsOpening: boolean;
  /** The swap that the person has chosen in this visit to Edit, for the board that they are typing. */
  chosenPie?: Pie;
  /** The kind of line that the person chose for this turn. Where no line wins, the best for the game stands in for the shortest. */
  goal: Goal;
  /** Set once a move of it is on the board. */
  line: FollowedLine | undefined;
  /** Whether the computer waits to be asked before it moves. */
  isPaused: boolean;
  level: Level;
  /** Whether values are shown on Moves, and on Play. */
  hints: boolean;
  advice: boolean;
  /** Unset, it follows the shape of the screen. */
  layout: Layout | undefined;
  /** For games that are sown clockwise. */
  isMirrored: boolean;
}

export function placeShown({ game, looking }: PageState): Place {
  return looking ?? { moves: game.moves, at: game.moves.length };
}

/** The moves that are on the board. */
export function shownMoves(state: PageState): Line {
  const { moves, at } = placeShown(state);
  return moves.slice(0, at);
}

/** The board for Edit, with the person as South. It is as typed, until a move has been made on it. */
export function boardOf({ game: record }: PageState): Start {
  if (record.moves.length === 0) return record.start;
  const game = gameOf(record);
  const { position, toMove, pie } = stateOf(game);
  return {
    ...record.start,
    position: seenBy(position, ownRow(game)),
    toMove: toMove ? rowAfter(toMove, game.moves) : "south",
    pie,
  };
}

/** The person begins as South. */
export function ownRow(game: Game): Player {
  return rowAfter("south", game.moves);
}
