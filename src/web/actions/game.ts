// Moving the cursor, and making moves. Each action gives a new state, or throws an `InputError`.

import { pitsOf, undone } from "../../game/game.js";
import type { PitOrSwap } from "../../game/position.js";
import { LEVELS } from "../../opponent/levels.js";
import { forkOf, gameOf, isOver, type Line, newRecord, startsWith, withBranches, withMoves } from "../record.js";
import { endOf, type PageState, shownMoves, turnStart } from "../state.js";

/** Moves the cursor, which never changes the game. A chosen kind of line lasts only for its turn. */
export function goTo(state: PageState, at: number, moves = state.cursor.moves): PageState {
  const next = { ...state, cursor: { moves, at } };
  const [from, to] = [state, next].map((it) => turnStart(gameOf(it.game, shownMoves(it))));
  return from === to ? next : { ...next, goal: undefined };
}

/** A step back out of a side line is a step into the game, which the next step forward follows. */
export function stepBack(state: PageState): PageState {
  const line = shownMoves(state).slice(0, -1);
  return goTo(state, line.length, startsWith(state.game.moves, line) ? state.game.moves : undefined);
}

export function backToGame(state: PageState): PageState {
  return goTo(state, forkOf(state.game, shownMoves(state)), state.game.moves);
}

/** A move at the end of the game goes on with it. Any other is a side line, as is every move of Analyse in a game against the computer. */
export function play(state: PageState, pit: PitOrSwap): PageState {
  const { game, cursor, level } = state;
  const isPlay = state.view === "play";
  const moves = pitsOf(gameOf(game, [...shownMoves(state), pit]));
  const next: PageState = { ...state, view: isPlay ? "play" : "analyse" };
  if (String(shownMoves(state)) === String(game.moves) && (isPlay || !game.opponent)) {
    // A game goes by the lowest level that was in force for any of its moves.
    const earlier = game.moves.length > 0 ? game.opponent : undefined;
    const opponent = LEVELS.find((it) => it === earlier || (isPlay && it === level));
    return goTo({ ...next, game: { ...withMoves(game, moves), opponent } }, moves.length, moves);
  }
  const known = [game.moves, cursor.moves, ...game.branches].find((line) => startsWith(line, moves));
  return goTo(known ? next : { ...next, game: withBranches(game, [moves]) }, moves.length, known ?? moves);
}

/** Makes a line the game. A finished game never changes, so there the line becomes another game. */
export function adopt(state: PageState, moves: Line = shownMoves(state)): PageState {
  const { start, opponent } = state.game;
  const game = isOver(state.game) ? { ...newRecord(start, moves), opponent } : withMoves(state.game, moves);
  return { ...state, game, cursor: endOf(game) };
}

/** Takes back the person's last move in Play, and the computer's reply. */
export function undo(state: PageState): PageState {
  const earlier = undone(gameOf(state.game), "north");
  return earlier ? adopt(state, pitsOf(earlier)) : state;
}
