// The one state of the page: a game, a cursor into it, and what is shown. actions/ changes it, and address.ts writes it down.

import { type Game, stateOf } from "../game/game.js";
import { keepsTurn } from "../game/move.js";
import { rowAfter } from "../game/pie.js";
import { type Player, seenBy } from "../game/position.js";
import type { Level } from "../opponent/levels.js";
import { type GameRecord, gameOf, type Line, type Start } from "./record.js";

/** `review` and `quiz` are Analyse with another panel: on the next move of the line, and asking for a better one. */
export const VIEWS = ["analyse", "review", "quiz", "play", "edit"] as const;
export const LAYOUTS = ["upright", "across"] as const;
export const GOALS = ["best", "shortest", "max"] as const;
export type View = (typeof VIEWS)[number] | "welcome";
export type Layout = (typeof LAYOUTS)[number];
export type Goal = (typeof GOALS)[number];

/** A line from the start of the game, and how many of its moves are on the board. */
export interface Cursor {
  moves: Line;
  at: number;
}

/** A board as it is being typed, with the person as South. Its counts may still be past the limits. */
export type TypedBoard = Pick<Start, "position" | "toMove" | "pie">;

export interface PageState {
  game: GameRecord;
  /** In Play it is always at the end of the game. */
  cursor: Cursor;
  view: View;
  /** The kind of line that the person has chosen for this turn. */
  goal: Goal | undefined;
  /** In Edit, once something has been changed. It becomes a game only when the person is done. */
  typed: TypedBoard | undefined;
  level: Level;
  /** Whether Play shows values. */
  hints: boolean;
  /** Unset, it follows the shape of the screen. */
  layout: Layout | undefined;
  /** For games that are sown clockwise. */
  isMirrored: boolean;
}

export function endOf({ moves }: GameRecord): Cursor {
  return { moves, at: moves.length };
}

/** The moves that are on the board. */
export function shownMoves({ cursor }: PageState): Line {
  return cursor.moves.slice(0, cursor.at);
}

/** The number of moves before the turn that is under way. */
export function turnStart({ moves }: Game): number {
  return moves.findLastIndex((move) => !keepsTurn(move)) + 1;
}

/** The person begins as South. */
export function ownRow(game: Game): Player {
  return rowAfter("south", game.moves);
}

/** The board that is shown, with the person as South. */
export function boardOf(state: PageState): TypedBoard {
  if (state.typed) return state.typed;
  const game = gameOf(state.game, shownMoves(state));
  // A start is as it was typed, with an empty row not yet swept.
  const { position, toMove, pie } = game.moves.length === 0 ? state.game.start : stateOf(game);
  return { position: seenBy(position, ownRow(game)), toMove: toMove ? rowAfter(toMove, game.moves) : "south", pie };
}
