// The calls that need only the rules. A bundle that uses nothing else holds no engine.

import { InputError, quoted } from "../game/errors.js";
import { type Game, type Replay, replayOf, stateInPlay, stateOf } from "../game/game.js";
import { type Move, playMove as playByRules } from "../game/move.js";
import { isSwap } from "../game/move-list.js";
import { formatPosition as formatCounts } from "../game/notation.js";
import { legalChoices } from "../game/pie.js";
import { type PitOrSwap, type Position, SWAP } from "../game/position.js";
import { type GameInput, readOptions, type UnderPie } from "./options.js";
import { gameFor } from "./question.js";

export { InputError } from "../game/errors.js";

/** A move, and the game after it. */
export interface PlayedMove<Pit extends PitOrSwap = number> extends Move<Pit>, Replay<Pit> {}

function gameOf(call: "replay" | "legalMoves" | "playMove", input: GameInput): Game {
  const options = readOptions(input, call);
  const { variant, sowing, capture, leftovers } = options.rules ?? {};
  const isWhole = sowing && capture && leftovers;
  if ((options.variant ?? variant ?? isWhole) === undefined) {
    throw new InputError("option", `${call} needs a variant: the same moves differ under each`);
  }
  return gameFor("replay", options, options.onNote);
}

/** Plays `moves` and tells what each did. With no moves, it just reads the position. */
export function replay(options: GameInput & UnderPie): Replay<PitOrSwap>;
export function replay(options: GameInput): Replay;
export function replay(options: GameInput): Replay<PitOrSwap> {
  return replayOf(gameOf("replay", options));
}

/** The pits that the player to move can play, and "swap" where that is open: none once the game is over. */
export function legalMoves(game: GameInput & UnderPie): PitOrSwap[];
export function legalMoves(game: GameInput): number[];
export function legalMoves(game: GameInput): PitOrSwap[] {
  return legalChoices(stateOf(gameOf("legalMoves", game)));
}

/** Plays one move. What it returns can be passed straight back as the game. */
export function playMove<Pit extends PitOrSwap>(
  game: GameInput,
  pit: Pit,
): PlayedMove<Pit extends number ? number : Pit>;
export function playMove(game: GameInput, pit: number): PlayedMove;
export function playMove(game: GameInput, pit: PitOrSwap): PlayedMove<PitOrSwap> {
  const state = stateInPlay(gameOf("playMove", game));
  if (typeof pit !== "number" && !isSwap(pit))
    throw new InputError("move", `the pit must be a number, not the ${typeof pit} ${quoted(pit)}`);
  const move = playByRules(state.rules, state, typeof pit === "number" ? pit : SWAP);
  return { rules: state.rules, ...move, over: move.toMove === null, steps: [move] };
}

/** A position as it is printed. */
export function formatPosition(position: Position): string {
  if (!Array.isArray(position) && !ArrayBuffer.isView(position)) {
    throw new InputError("position", `formatPosition takes a game's position, an array, and not ${quoted(position)}`);
  }
  return formatCounts(position);
}
