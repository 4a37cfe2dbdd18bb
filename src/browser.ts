// The public API in a browser or a Web Worker: that of index.ts, without what needs files.

import { type BrowserOptions, checkSettings, openEngine } from "./browser/engines.js";
import type { Limits } from "./engine/limits.js";
import type { GameOptions } from "./game/game.js";
import { type Calls, callOn, type Defaults, type SharedSolver, shareSolver } from "./library/calls.js";
import { readOptions } from "./library/options.js";
import { Pool } from "./library/pool.js";

export { formatPosition, InputError, legalMoves, playMove, replay } from "./library/rules.js";
export type * from "./library/types.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & Limits<Answer> & BrowserOptions;

let pool: Pool | undefined;

/** A page has no memory to spare, so plain calls take turns on one engine. */
function plainPool(): Pool {
  pool ??= new Pool(openEngine);
  return pool;
}

type Searches = Calls<BrowserOptions>;

// Marked, so that a bundler can leave out what is not called.
export const findLines: Searches["findLines"] = /* @__PURE__ */ callOn(plainPool, "findLines");
export const countTurns: Searches["countTurns"] = /* @__PURE__ */ callOn(plainPool, "countTurns");
export const analyze: Searches["analyze"] = /* @__PURE__ */ callOn(plainPool, "analyze");
export const review: Searches["review"] = /* @__PURE__ */ callOn(plainPool, "review");
export const chooseMove: Searches["chooseMove"] = /* @__PURE__ */ callOn(plainPool, "chooseMove");

/** One memory and one set of threads for many calls, which wait their turn. */
export function createSolver(options: BrowserOptions & Defaults = {}): SharedSolver {
  const settings = readOptions(options, "createSolver");
  checkSettings(settings);
  return shareSolver(openEngine, settings);
}
