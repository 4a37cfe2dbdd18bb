// The computer player is a client of the engine. A request for its move goes to it, and every other straight to the engine.

import type { Limits } from "../engine/limits.js";
import type { Answer, Request, Solver } from "../engine/request.js";
import { oneOf } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import type { PitOrSwap } from "../game/position.js";
import { randomFrom } from "../game/random.js";
import { chooseMove } from "../opponent/choose-move.js";
import { type ChosenMove, DEFAULT_LEVEL, LEVELS, type MoveQuery } from "../opponent/levels.js";

export type MoveRequest = { call: "chooseMove" } & GameState & MoveQuery;
export type AnyRequest = Request | MoveRequest;
export type AnyAnswer<R extends AnyRequest> = R extends Request ? Answer<R> : ChosenMove<PitOrSwap>;

export function dispatch(engine: Solver, request: AnyRequest, limits: Limits<unknown>): Promise<unknown> {
  if (request.call !== "chooseMove") return engine.run(request, limits);
  const { rules, position, toMove, pie, level = DEFAULT_LEVEL, randomSeed } = request;
  const state = { rules, position, toMove, pie };
  return chooseMove(engine, state, oneOf("level", level, LEVELS), randomFrom(randomSeed), limits);
}
