// The one state that every tab shows. actions/ changes it, and address.ts writes it down.

import type { Level } from "../engine/request.js";
import { type Game, makeGame, stateOf } from "../game/game.js";
import { rowAfter } from "../game/pie.js";
import { type Pie, type PitOrSwap, type Player, type Position, seenBy } from "../game/position.js";
import type { Rules } from "../game/rules.js";

export const VIEWS = ["edit", "turn", "moves", "play", "review"] as const;
export const LAYOUTS = ["upright", "across"] as const;
export const GOALS = ["shortest", "best", "max"] as const;
export type View = (typeof VIEWS)[number];
export type Layout = (typeof LAYOUTS)[number];
export type Goal = (typeof GOALS)[number];

/** A run of moves from the start, and how many of them are on the board. The rest can be redone. */
export interface Place {
  moves: readonly PitOrSwap[];
  at: number;
}

/** A line of Best turn, which begins after `from` moves of the game. It stays as it is, whatever a search finds later. */
export interface FollowedLine {
  goal: Goal;
  from: number;
  pits: readonly PitOrSwap[];
}

export interface PageState extends Place {
  rules: Rules;
  /** Whether anybody has named the rules. */
  isChosen: boolean;
  /** The pie rule on this start, and in a new game. They differ once a board is typed in mid-game. */
  pie: Pie | undefined;
  nextPie: Pie | undefined;
  /** The start as typed: a row may be empty for a moment without the board being swept. */
  position: Position;
  toMove: Player;
  /** Whether a board that is typed in is the one after the opponent's first turn. */
  awaitsOpening: boolean;
  /** If `moves` is a side line of Review, the places that were left for it. The game itself comes first. */
  parentLines: readonly Place[];
  /** The kind of line that the person prefers. Where no line wins, the best for the game stands in for the shortest. */
  goal: Goal;
  /** Set once a move of it is on the board. */
  line: FollowedLine | undefined;
  view: View;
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

/** By default, the moves that are on the board. */
export function gameOf(
  { rules, position, toMove, pie, moves, at }: PageState,
  pits: string | readonly PitOrSwap[] = moves.slice(0, at),
): Game {
  return makeGame({ rules, position, toMove, pie, moves: pits, numbering: "side" }, "relay");
}

/** The board for Edit, with the person as South. It is as typed, until a move has been made on it. */
export function boardOf(state: PageState): { position: Position; toMove: Player; pie?: Pie } {
  if (state.at === 0) return state;
  const game = gameOf(state);
  const { position, toMove, pie } = stateOf(game);
  return { position: seenBy(position, ownRow(game)), toMove: toMove ? rowAfter(toMove, game.moves) : "south", pie };
}

/** The person begins as South. */
export function ownRow(game: Game): Player {
  return rowAfter("south", game.moves);
}

export function startsWith(moves: readonly PitOrSwap[], first: readonly PitOrSwap[]): boolean {
  return first.every((pit, index) => pit === moves[index]);
}

export function hasSameStart(one: PageState, other: PageState): boolean {
  const startOf = ({ rules, pie, position, toMove }: PageState): string =>
    JSON.stringify([rules, pie, position, toMove]);
  return startOf(one) === startOf(other);
}
