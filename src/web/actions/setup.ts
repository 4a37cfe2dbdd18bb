// Choosing the game, the board and the screen. Other rules or another board make a new game, so the last stays as it was.

import { checkPosition, MAX_SEEDS, type Player, pitCount, startPosition } from "../../game/position.js";
import { makeRules, VARIANTS, type Variant } from "../../game/rules.js";
import { type GameRecord, isOver, newRecord, type Start } from "../record.js";
import { boardOf, endOf, type PageState, type TypedBoard, type View } from "../state.js";

/** What the New game sheet chooses. */
export interface Setup extends Pick<Start, "rules" | "pieRule" | "seeds"> {
  pits: number;
}

export function setupOf({ rules, pieRule, position, seeds }: Start): Setup {
  const pits = pitCount(position);
  const fitting = Math.min(seeds, Math.floor(MAX_SEEDS / (2 * pits)));
  // A swap that is due now belongs to one board, and is no rule for the next game.
  return { rules, pieRule: pieRule === "now" ? "turn" : pieRule, pits, seeds: fitting };
}

export function usualSetup(variant: Variant): Setup {
  const { pits, seeds } = VARIANTS[variant];
  return { rules: makeRules([{ variant }], variant), pits, seeds };
}

/** Shows a game at its end. */
export function withGame(state: PageState, game: GameRecord, view: View): PageState {
  return { ...state, game, view, cursor: endOf(game), goal: undefined, typed: undefined };
}

/** In Play the computer is the opponent from the first move, so it starts by itself if that is its turn. */
function begin(state: PageState, start: Start): PageState {
  checkPosition(start.position);
  const isPlay = state.view === "play";
  const game = { ...newRecord(start), opponent: isPlay ? state.level : undefined };
  return withGame(state, game, isPlay ? "play" : "analyse");
}

export function newGame(state: PageState, { pits, ...setup }: Setup, toMove: Player = "south"): PageState {
  return begin(state, { ...setup, position: startPosition(pits, setup.seeds), toMove, pie: setup.pieRule });
}

/** A new game from the board that is shown, under other rules. A board that is being typed stays in Edit. */
export function keepBoard(state: PageState, { rules, pieRule, seeds }: Setup): PageState {
  const board = { ...boardOf(state), ...(!pieRule && { pie: undefined }) };
  if (state.view !== "edit") return begin(state, { rules, pieRule, seeds, ...board });
  const setup = { rules, pieRule, seeds, pits: pitCount(board.position) };
  return { ...newGame(state, setup), view: "edit", typed: board };
}

/** Other counts make the board the person's own to solve, past any swap, unless they have said otherwise. */
export function typeBoard(state: PageState, changes: Partial<TypedBoard>): PageState {
  const [board, shown] = [boardOf(state), boardOf({ ...state, typed: undefined })];
  if (String(changes.position) === String(board.position)) return state;
  const isFirstCount = changes.position && String(board.position) === String(shown.position);
  const toMove = isFirstCount && board.toMove === shown.toMove ? "south" : board.toMove;
  const pie = isFirstCount && board.pie === shown.pie ? undefined : board.pie;
  return { ...state, typed: { ...board, toMove, pie, ...changes } };
}

/** Types these counts into the cells from `first` on. */
export function typeCounts(state: PageState, first: number, counts: readonly number[]): PageState {
  return typeBoard(state, { position: boardOf(state).position.toSpliced(first, counts.length, ...counts) });
}

/** Leaving Edit takes what was typed as a new game, unless it is the board that was there. */
export function openView(state: PageState, view: View): PageState {
  const { typed, game } = state;
  const untyped = { ...state, view, typed: undefined };
  const isChanged = typed && JSON.stringify(typed) !== JSON.stringify(boardOf(untyped));
  if (isChanged) return { ...begin(state, { ...game.start, ...typed }), view };
  return view === "play" ? { ...untyped, cursor: endOf(game) } : untyped;
}

/** A game of the list. One against the computer goes on in Play, until it is over. */
export function openGame(state: PageState, game: GameRecord): PageState {
  const view = isOver(game) ? "review" : game.opponent ? "play" : "analyse";
  return { ...withGame(state, game, view), level: game.opponent ?? state.level };
}
