// The thread's side of lanes.ts.

import type { Solver } from "../engine/engine.js";
import { type AnyAnswer, ask, type Question, type Result, resultOf } from "./question.js";
import { openSolver, type SolverOptions } from "./solvers.js";

export interface LaneTask {
  options: Pick<SolverOptions, "memory" | "cache" | "cacheDir">;
  questions: Question[];
}

/** A question that takes longer is worth all the threads and all the memory. */
const MOST_MS = 2000;

let solver: Solver | undefined;

/** Answers in order, and stops short at the first question that is slow or that its time does not settle. */
export async function answerQuick({ options, questions }: LaneTask): Promise<Result[]> {
  solver ??= openSolver({ workers: 1, ...options });
  const own = solver;
  const results: Result[] = [];
  const slow = new AbortController();
  const timer = setTimeout(() => slow.abort(), MOST_MS);
  for (const question of questions) {
    timer.refresh();
    const result = await resultOf(() => ask(own, question, slow.signal));
    if (slow.signal.aborted || ("value" in result && !(result.value as AnyAnswer).complete)) break;
    results.push(result);
  }
  clearTimeout(timer);
  return results;
}
