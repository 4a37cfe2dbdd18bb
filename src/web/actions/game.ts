// Moving in the game, and looking about in Review. Each action gives a new state, or throws an `InputError`.

import { pitsOf, stateOf, undone } from "../../game/game.js";
import type { PitOrSwap } from "../../game/position.js";
import { LEVELS } from "../../opponent/levels.js";
import { gameOf, type Line, lineAhead, movedTo, newRecord, startsWith, withBranches } from "../record.js";
import { type FollowedLine, type Goal, ownRow, type PageState, placeShown, shownMoves } from "../state.js";

/** Makes these the game's moves. The line that is being followed, and the goal that it was chosen for, last only while the game is on it. */
export function moveTo(state: PageState, pits: Line): PageState {
  const { line } = state;
  const moves = pitsOf(gameOf(state.game, pits));
  const isOnLine = line && moves.length >= line.from && startsWith(line.pits, moves.slice(line.from));
  return {
    ...state,
    game: movedTo(state.game, moves),
    looking: undefined,
    line: isOnLine && moves.length > line.from ? line : undefined,
    goal: isOnLine ? state.goal : "shortest",
    isPaused: false,
  };
}

export function undo(state: PageState): PageState {
  const earlier = undone(gameOf(state.game), state.view === "play" ? "north" : null);
  return earlier ? moveTo(state, pitsOf(earlier)) : state;
}

export function redo(state: PageState): PageState {
  return moveTo(state, lineAhead(state.game).slice(0, state.game.moves.length + 1));
}

/** Shows a line in Review. The game stays as it is. */
export function look(state: PageState, moves: Line, at: number): PageState {
  const isGame = at === moves.length && String(moves) === String(state.game.moves);
  return { ...state, view: "review", looking: isGame ? undefined : { moves, at }, isPaused: false };
}

/** In Review, a move that the game did not make becomes a side line. */
export function play(state: PageState, pit: PitOrSwap): PageState {
  const { game, view, level } = state;
  const moves = pitsOf(gameOf(game, [...shownMoves(state), pit]));
  const opponent = LEVELS.find((it) => it === game.opponent || (it === level && view === "play"));
  if (view !== "review") return moveTo({ ...state, game: { ...game, opponent } }, moves);
  const known = [placeShown(state).moves, game.moves, ...game.branches].find((line) => startsWith(line, moves));
  return look(known ? state : { ...state, game: withBranches(game, [moves]) }, known ?? moves, moves.length);
}

/** Puts the first `steps` moves of a line on the board. The end of the opponent's goes straight on to one's own turn. */
export function follow(state: PageState, line: FollowedLine, steps: number): PageState {
  const before = state.game.moves.slice(0, line.from);
  const start = gameOf(state.game, before);
  const isSpent = steps === line.pits.length && stateOf(start).toMove !== ownRow(start);
  return moveTo({ ...state, line: isSpent ? undefined : line }, [...before, ...line.pits.slice(0, steps)]);
}

/** Once moves of one line are on the board, the other begins a new game from before them, and this game stays as it is. */
export function chooseGoal(state: PageState, goal: Goal): PageState {
  const { game, line } = state;
  const atStart = line && { game: newRecord(game.start, game.moves.slice(0, line.from)), line: undefined };
  return { ...state, ...atStart, goal: goal === "max" ? goal : "shortest" };
}
