// What the page and its worker say to each other.

import type { AnalysisAnswer, ChosenMove, GameOptions, Level, LinesAnswer, ReviewAnswer } from "../../browser.js";

export interface Answers {
  findLines: LinesAnswer;
  analyze: AnalysisAnswer;
  review: ReviewAnswer;
  chooseMove: ChosenMove;
}

/** A call of the library, and its options. */
export interface Question extends GameOptions {
  call: keyof Answers;
  level?: Level;
  randomSeed?: number;
}

/** Each order stops the one before it. One without a question does only that. */
export interface Order {
  id: number;
  question?: Question;
  time?: number;
}

export interface Finding<Answer = Answers[keyof Answers]> {
  isFinal: boolean;
  answer?: Answer;
  /** Why this question has no answer. */
  refusal?: string;
}

export interface Report extends Finding {
  id: number;
  /** Why no question can have one. */
  failure?: string;
}
