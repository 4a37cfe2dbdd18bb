// The public API in a browser or a Web Worker: that of index.ts, without what needs files.

import { type BrowserOptions, checkSettings, openEngine } from "./browser/engines.js";
import type { GameOptions } from "./game/game.js";
import type { PitOrSwap } from "./game/position.js";
import { type Calls, callOn, type Defaults, newSolver, type SharedSolver } from "./library/calls.js";
import { LocalSolver } from "./library/local-solver.js";
import { readOptions, type UnderPie } from "./library/options.js";
import type { PoolLimits } from "./library/pool.js";

export { formatPosition, InputError, legalMoves, playMove, replay } from "./library/rules.js";
export type * from "./library/types.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & PoolLimits<Answer> & BrowserOptions;

let solver: LocalSolver | undefined;

function plainSolver(): LocalSolver {
  solver ??= new LocalSolver(openEngine);
  return solver;
}

type Searches = Calls<BrowserOptions>;

// Marked, so that a bundler can leave out what is not called.
export const findLines: Searches["findLines"] = /* @__PURE__ */ callOn(plainSolver, "findLines");
export const countTurns: Searches["countTurns"] = /* @__PURE__ */ callOn(plainSolver, "countTurns");
export const analyze: Searches["analyze"] = /* @__PURE__ */ callOn(plainSolver, "analyze");
export const review: Searches["review"] = /* @__PURE__ */ callOn(plainSolver, "review");
export const chooseMove: Searches["chooseMove"] = /* @__PURE__ */ callOn(plainSolver, "chooseMove");
export const positions: Searches["positions"] = /* @__PURE__ */ callOn(plainSolver, "positions");

/** One memory and one set of threads for many calls. Long calls wait their turn, and short ones pass them. */
export function createSolver(options: BrowserOptions & Defaults & UnderPie): SharedSolver<PitOrSwap>;
export function createSolver(options?: BrowserOptions & Defaults): SharedSolver;
export function createSolver(options: BrowserOptions & Defaults = {}): SharedSolver<PitOrSwap> {
  const settings = readOptions(options, "createSolver");
  checkSettings(settings);
  return newSolver(openEngine, settings);
}
