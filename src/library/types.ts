// The types that both entries export.

export type { MoveValue } from "../engine/minimax/analysis.js";
export type { ReviewedMove } from "../engine/minimax/review.js";
export type { Progress } from "../engine/runtime/progress.js";
export type { FoundLine } from "../engine/sequence/find.js";
export type { AnalysisAnswer, CountAnswer, LinesAnswer, ReviewAnswer } from "../engine/solver.js";
export type { ErrorCode } from "../game/errors.js";
export type { GameOptions, Replay } from "../game/game.js";
export type { Move } from "../game/move.js";
export type { Player, Position } from "../game/position.js";
export type { Rules } from "../game/rules.js";
export type { Outcome } from "../game/value.js";
export type { Level } from "../opponent/levels.js";
export type { PlayedMove } from "./rules.js";
export type { ChosenMove } from "./searches.js";
export type { SharedSolver } from "./shared-solver.js";
