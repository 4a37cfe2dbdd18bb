// What the page and its worker say to each other.

import type { AnalysisAnswer, LinesAnswer, ReviewAnswer } from "../engine/solver.js";
import type { Game, Puzzle } from "../game/game.js";
import type { Choice } from "../opponent/choose-move.js";
import type { Level } from "../opponent/levels.js";

export type Request =
  | { kind: "lines" | "values"; puzzle: Puzzle; time: number }
  | { kind: "move"; puzzle: Puzzle; level: Level; seed: number }
  | { kind: "review"; game: Game; time: number };

export interface Answers {
  lines: LinesAnswer;
  values: AnalysisAnswer;
  move: Choice;
  review: ReviewAnswer;
}

/** Each order stops the one before it. One without a request does only that. */
export interface Order {
  id: number;
  request?: Request;
}

export interface Report<Answer = unknown> {
  id: number;
  isFinal: boolean;
  answer?: Answer;
  error?: string;
}
