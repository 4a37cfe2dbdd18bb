// The calls that need only the rules. A bundle that uses nothing else holds no engine.

import { InputError, quoted } from "../game/errors.js";
import { type Game, makeGame, type Replay, replayOf, stateOf } from "../game/game.js";
import { type Move, playMove as playByRules } from "../game/move.js";
import { formatPosition as formatCounts } from "../game/notation.js";
import { legalPits, type Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { type GameInput, readOptions } from "./options.js";

export { InputError } from "../game/errors.js";

/** A move, and the game after it. */
export interface PlayedMove extends Move {
  rules: Rules;
}

function gameOf(call: string, input: GameInput): Game {
  const options = readOptions(input);
  const { variant, sowing, capture, leftovers } = options.rules ?? {};
  const isWhole = sowing && capture && leftovers;
  if ((options.variant ?? variant ?? isWhole) === undefined) {
    throw new InputError("option", `${call} needs a variant: the same moves differ under each`);
  }
  return makeGame(options, "standard", { onNote: options.onNote });
}

/** Plays `moves` and tells what each did. With no moves, it just reads the position. */
export function replay(options: GameInput): Replay {
  return replayOf(gameOf("replay", options));
}

/** The pits that the player to move can play: none once the game is over. */
export function legalMoves(game: GameInput): number[] {
  return legalPits(stateOf(gameOf("legalMoves", game)));
}

/** Plays one move. What it returns can be passed straight back as the game. */
export function playMove(game: GameInput, pit: number): PlayedMove {
  const state = stateOf(gameOf("playMove", game));
  if (typeof pit !== "number")
    throw new InputError("move", `the pit must be a number, not the ${typeof pit} ${quoted(pit)}`);
  return { rules: state.rules, ...playByRules(state.rules, state, pit) };
}

/** A position as it is printed. */
export function formatPosition(position: Position): string {
  if (!Array.isArray(position) && !ArrayBuffer.isView(position)) {
    throw new InputError("position", `formatPosition takes a game's position, an array, and not ${quoted(position)}`);
  }
  return formatCounts(position);
}
