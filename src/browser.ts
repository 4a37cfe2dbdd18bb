// The public API in a browser or a Web Worker: that of index.ts, without what needs files.

import { type BrowserOptions, lendSolver, openerFor } from "./browser/solvers.js";
import type { Limits } from "./engine/control.js";
import type { GameOptions } from "./game/game.js";
import { type Calls, searchesOn } from "./library/searches.js";
import { type Defaults, type SharedSolver, shareSolver } from "./library/shared-solver.js";

export { formatPosition, InputError, legalMoves, playMove, replay } from "./library/rules.js";
export type * from "./library/types.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & Limits<Answer> & BrowserOptions;

type Searches = Calls<BrowserOptions>;

/** Made on each call, so that a bundler can leave out what is not called. */
const searches = (): Searches => searchesOn<BrowserOptions>(lendSolver);

export const findLines: Searches["findLines"] = (options) => searches().findLines(options);
export const countTurns: Searches["countTurns"] = (options) => searches().countTurns(options);
export const analyze: Searches["analyze"] = (options) => searches().analyze(options);
export const review: Searches["review"] = (options) => searches().review(options);
export const chooseMove: Searches["chooseMove"] = (options) => searches().chooseMove(options);

/** One memory and one set of threads for many calls, which wait their turn. */
export function createSolver(options: BrowserOptions & Defaults = {}): SharedSolver {
  return shareSolver(options, openerFor);
}
