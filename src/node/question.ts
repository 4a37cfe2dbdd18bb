// One whole call of the solver as plain data, for a line of a file that is answered elsewhere.

import type { Searches } from "../engine/engine.js";
import type { AnalysisQuery } from "../engine/search/analysis.js";
import type { LineQuery } from "../engine/turn/find.js";
import { type ErrorCode, InputError } from "../game/errors.js";
import { type GameOptions, makeGame, stateInPlay } from "../game/game.js";

export const MOST_QUESTIONS = 64;

export interface Question {
  call: keyof Searches;
  game: Pick<GameOptions, "rules" | "position" | "toMove" | "moves">;
  query: LineQuery & AnalysisQuery;
  /** `null` for no limit. */
  time?: number | null;
  mayUseCache: boolean;
}

export type AnyAnswer = Awaited<ReturnType<Searches[keyof Searches]>>;

/** What came of a job or a question: its result, or the bad input that it was. */
export type Result = { value: unknown } | { refusal: { code: ErrorCode; message: string } };

export async function resultOf(work: () => Promise<unknown>): Promise<Result> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof InputError) return { refusal: { code: error.code, message: error.message } };
    throw error;
  }
}

/** Gives a result's value, or throws its refusal. */
export function unwrap(result: Result | undefined): unknown {
  if (result && "refusal" in result) throw new InputError(result.refusal.code, result.refusal.message);
  return result?.value;
}

export function ask(
  searches: Searches,
  { call, game: options, query, time }: Question,
  signal: AbortSignal,
): Promise<AnyAnswer> {
  const game = makeGame({ numbering: "side", ...options }, "standard");
  const asked = { time: time ?? Number.POSITIVE_INFINITY, signal, ...query };
  return call === "review" ? searches.review(game, asked) : searches[call](stateInPlay(game), asked);
}
