// The one state that every tab shows. actions.ts changes it, and address.ts writes it down.

import type { Level } from "../engine/request.js";
import { type Game, makeGame, stateOf } from "../game/game.js";
import type { Player, Position } from "../game/position.js";
import type { Rules, VariantName } from "../game/rules.js";

export const VIEWS = ["edit", "turn", "moves", "play", "review"] as const;
export const LAYOUTS = ["upright", "across"] as const;
export const GOALS = ["shortest", "max"] as const;
export type View = (typeof VIEWS)[number];
export type Layout = (typeof LAYOUTS)[number];
export type Goal = (typeof GOALS)[number];

/** A run of moves from the start, and how many of them are on the board. The rest can be redone. */
export interface Place {
  moves: readonly number[];
  at: number;
}

/** A line of Best turn, which begins after `from` moves of the game. It stays as it is, whatever a search finds later. */
export interface FollowedLine {
  goal: Goal;
  from: number;
  pits: readonly number[];
}

export interface PageState extends Place {
  rules: Rules;
  /** Whether `standard` goes by the name that GamePigeon gives it. */
  isCapture: boolean;
  /** The start as typed: a row may be empty for a moment without the board being swept. */
  position: Position;
  toMove: Player;
  /** If `moves` is a side line, the places that were left for it. The game itself comes first. */
  trunks: readonly Place[];
  /** The kind of line that the person prefers. */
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
}

/** By default, the moves that are on the board. */
export function gameOf(
  { rules, position, toMove, moves, at }: PageState,
  pits: readonly number[] = moves.slice(0, at),
): Game {
  return makeGame({ rules, position, toMove, moves: pits, numbering: "side" }, "relay");
}

/** The board as typed, until a move has been made on it. */
export function boardOf(state: PageState): { position: Position; toMove: Player } {
  const { position, toMove } = state.at === 0 ? state : stateOf(gameOf(state));
  return { position, toMove: toMove ?? "south" };
}

export function variantNameOf({ isCapture, rules }: PageState): VariantName {
  return isCapture ? "capture" : rules.variant;
}

export function startsWith(moves: readonly number[], first: readonly number[]): boolean {
  return first.every((pit, index) => pit === moves[index]);
}

export function hasSameStart(one: PageState, other: PageState): boolean {
  const startOf = ({ rules, isCapture, position, toMove }: PageState): string =>
    JSON.stringify([rules, isCapture, position, toMove]);
  return startOf(one) === startOf(other);
}
