// The public API under Node. docs/library.md describes it; everything exported here is promised to keep working.

import type { Limits } from "./engine/control.js";
import type { GameOptions } from "./game/game.js";
import { type Calls, searchesOn } from "./library/searches.js";
import { type Defaults, type SharedSolver, shareSolver } from "./library/shared-solver.js";
import { openerFor, type SolverOptions, withSolver } from "./node/solvers.js";
import type { Verification, VerifyOptions } from "./node/verify.js";

export { formatPosition, InputError, legalMoves, playMove, replay } from "./library/rules.js";
export type * from "./library/types.js";
export { buildTables, listTables, removeTables, type StoredTable, verifyTables } from "./node/tables.js";
export type { Verification } from "./node/verify.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & Limits<Answer> & SolverOptions;

type Searches = Calls<SolverOptions>;

/** Made on each call, so that a bundler can leave out what is not called. */
const searches = (): Searches => searchesOn<SolverOptions>(withSolver);

export const findLines: Searches["findLines"] = (options) => searches().findLines(options);
export const countTurns: Searches["countTurns"] = (options) => searches().countTurns(options);
export const analyze: Searches["analyze"] = (options) => searches().analyze(options);
export const review: Searches["review"] = (options) => searches().review(options);
export const chooseMove: Searches["chooseMove"] = (options) => searches().chooseMove(options);

/** One memory and one set of threads for many calls, which wait their turn. */
export function createSolver(options: SolverOptions & Defaults = {}): SharedSolver {
  return shareSolver(options, openerFor);
}

/** Checks every step of a journal with the readable rules, and searches its leaves again. */
export async function verifyJournal(options: VerifyOptions): Promise<Verification> {
  return (await import("./node/verify.js")).verifyJournal(options);
}
