// The types that both entries export.

export type { Progress } from "../engine/progress.js";
export type {
  AnalysisAnswer,
  CountAnswer,
  FoundLine,
  LinesAnswer,
  MoveValue,
  ReviewAnswer,
  ReviewedMove,
} from "../engine/request.js";
export type { ErrorCode } from "../game/errors.js";
export type { GameOptions, Replay as Game } from "../game/game.js";
export type { Move } from "../game/move.js";
export type { PitOrSwap, Player, Position } from "../game/position.js";
export type { Rules } from "../game/rules.js";
export type { Outcome } from "../game/value.js";
export type { ChosenMove, Level } from "../opponent/levels.js";
export type { SampledPosition } from "../opponent/positions.js";
export type { SharedSolver } from "./calls.js";
export type { PlayedMove } from "./rules.js";
