// The public API under Node. docs/library.md describes it; everything exported here is promised to keep working.

import type { TableAnswer } from "./engine/request.js";
import { budgetFor } from "./engine/wasm/resources.js";
import * as tables from "./files/tables.js";
import type { GameOptions } from "./game/game.js";
import type { PitOrSwap } from "./game/position.js";
import { type Calls, callOn, type Defaults, newSolver, type SharedSolver } from "./library/calls.js";
import { readOptions, type UnderPie } from "./library/options.js";
import type { PoolLimits } from "./library/pool.js";
import type { Settings } from "./library/settings.js";
import { nodeHost } from "./node/host.js";
import { type BuildOptions, buildTables as buildAndStore } from "./solvers/build-tables.js";
import { openEngine, plainSolver } from "./solvers/engines.js";
import type { Verification, VerifyOptions } from "./solvers/verify.js";

export type { Claim } from "./engine/claims.js";
export type { StoredTable } from "./files/tables.js";
export { formatPosition, InputError, legalMoves, playMove, replay } from "./library/rules.js";
export type * from "./library/types.js";
export type { Verification } from "./solvers/verify.js";

/** The position to search, and the time, threads and memory to do it in. */
export type SearchOptions<Answer> = GameOptions & PoolLimits<Answer> & Settings;

type Searches = Calls<Settings>;

// Marked, so that a bundler can leave out what is not called.
export const findLines: Searches["findLines"] = /* @__PURE__ */ callOn(plainSolver, "findLines");
export const countTurns: Searches["countTurns"] = /* @__PURE__ */ callOn(plainSolver, "countTurns");
export const analyze: Searches["analyze"] = /* @__PURE__ */ callOn(plainSolver, "analyze");
export const review: Searches["review"] = /* @__PURE__ */ callOn(plainSolver, "review");
export const chooseMove: Searches["chooseMove"] = /* @__PURE__ */ callOn(plainSolver, "chooseMove");
export const positions: Searches["positions"] = /* @__PURE__ */ callOn(plainSolver, "positions");

/** One memory and one set of threads for many calls. Long calls wait their turn, and short ones pass them. */
export function createSolver(options: Settings & Defaults & UnderPie): SharedSolver<PitOrSwap>;
export function createSolver(options?: Settings & Defaults): SharedSolver;
export function createSolver(options: Settings & Defaults = {}): SharedSolver<PitOrSwap> {
  const settings = readOptions(options, "createSolver");
  budgetFor(settings, nodeHost);
  return newSolver(openEngine, settings);
}

/** Checks every step of a journal with the readable rules, and searches its leaves again. */
export async function verifyJournal(options: VerifyOptions): Promise<Verification> {
  return (await import("./solvers/verify.js")).verifyJournal(readOptions(options, "verifyJournal"));
}

/** Builds and stores a table ahead of need, and says how far it got. There is no time limit unless one is given. */
export async function buildTables(options: BuildOptions = {}): Promise<TableAnswer> {
  return buildAndStore(readOptions(options, "buildTables"));
}

export async function listTables(selection: tables.TableSelection = {}): Promise<tables.StoredTable[]> {
  return tables.listTables(readOptions(selection, "listTables"));
}

/** Checks every byte. A damaged layer does no harm: it is built again when it is next needed. */
export async function verifyTables(selection: tables.TableSelection = {}): Promise<tables.CheckedTables> {
  return tables.verifyTables(readOptions(selection, "verifyTables"));
}

/** Deletes the selected tables, and returns them. An entry from `listTables` or `verifyTables` selects just itself. */
export async function removeTables(selection: tables.TableSelection = {}): Promise<tables.StoredTable[]> {
  return tables.removeTables(readOptions(selection, "removeTables"));
}
