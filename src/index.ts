// The public API. docs/library.md describes it; everything exported here is promised to keep working.

import type { AnalysisQuery } from "./engine/minimax/analysis.js";
import type { Limits } from "./engine/runtime/control.js";
import type { LineQuery, Target } from "./engine/sequence/find.js";
import type { AnalysisAnswer, CountAnswer, LinesAnswer, ReviewAnswer } from "./engine/solver.js";
import { checkOptions, InputError } from "./game/errors.js";
import { type GameOptions, makeGame, puzzleOf, type Replay, replayOf } from "./game/game.js";
import type { Outcome } from "./game/value.js";
import { type SolverOptions, withSolver } from "./node/solvers.js";
import type { Verification, VerifyOptions } from "./node/verify.js";

export type { MoveValue } from "./engine/minimax/analysis.js";
export type { ReviewedMove } from "./engine/minimax/review.js";
export type { Progress } from "./engine/runtime/progress.js";
export type { FoundLine } from "./engine/sequence/find.js";
export type { AnalysisAnswer, CountAnswer, LinesAnswer, ReviewAnswer } from "./engine/solver.js";
export { type ErrorCode, InputError } from "./game/errors.js";
export type { GameOptions, Replay } from "./game/game.js";
export type { Move } from "./game/move.js";
export { formatPosition } from "./game/notation.js";
export type { Player, Position } from "./game/position.js";
export type { Rules } from "./game/rules.js";
export type { Outcome } from "./game/value.js";
export { buildTables, listTables, removeTables, type StoredTable, verifyTables } from "./node/tables.js";
export type { Verification } from "./node/verify.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & Limits<Answer> & SolverOptions;

/** An answer that is spread back in has an `outcome` of its own, which asks for nothing. */
type AnalysisOptions = Omit<AnalysisQuery, "outcome"> & { outcome?: boolean | Outcome | null };

/** The shortest winning line and the highest-scoring line of the mover's turn. The variant defaults to `relay`. */
export async function findLines(options: SearchOptions<LinesAnswer> & LineQuery = {}): Promise<LinesAnswer> {
  const puzzle = puzzleOf(makeGame(options, "relay", options));
  return withSolver(options, (solver) => solver.findLines(puzzle, options));
}

/** How many complete turns the mover has, and their scores. The variant defaults to `relay`. */
export async function countTurns(options: SearchOptions<CountAnswer> & Target = {}): Promise<CountAnswer> {
  const puzzle = puzzleOf(makeGame(options, "relay", options));
  return withSolver(options, (solver) => solver.countTurns(puzzle, options));
}

/** The value of every move under perfect play, or of the best alone. The variant defaults to `standard`. */
export async function analyze(options: SearchOptions<AnalysisAnswer> & AnalysisOptions = {}): Promise<AnalysisAnswer> {
  const puzzle = puzzleOf(makeGame(options, "standard", options));
  const { best, outcome, time, signal, onProgress } = options;
  return withSolver(options, (solver) =>
    solver.analyze(puzzle, { best, outcome: outcome === true, time, signal, onProgress }),
  );
}

/** Each of `moves` against the best move. The variant defaults to `standard`. */
export async function review(options: SearchOptions<ReviewAnswer>): Promise<ReviewAnswer> {
  const game = makeGame(options, "standard", options);
  return withSolver(options, (solver) => solver.review(game, options));
}

/** Checks every step of a journal with the readable rules, and searches its leaves again. */
export async function verifyJournal(options: VerifyOptions): Promise<Verification> {
  return (await import("./node/verify.js")).verifyJournal(options);
}

/** Plays `moves` and tells what each did. With no moves, it just reads the position. */
export function replay(options: GameOptions & Pick<SolverOptions, "onNote">): Replay {
  checkOptions(options);
  const variant = options.variant ?? options.rules?.variant;
  if (variant === undefined) throw new InputError("option", "replay needs a variant: the same moves differ under each");
  return replayOf(makeGame(options, "standard", options));
}
