// The types that both entries export.

export type { AnalysisAnswer, CountAnswer, LinesAnswer, ReviewAnswer } from "../engine/engine.js";
export type { Progress } from "../engine/progress.js";
export type { MoveValue } from "../engine/search/analysis.js";
export type { ReviewedMove } from "../engine/search/review.js";
export type { FoundLine } from "../engine/turn/find.js";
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
