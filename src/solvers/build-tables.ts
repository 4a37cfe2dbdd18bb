import type { TableAnswer } from "../engine/request.js";
import type { TableSelection } from "../files/tables.js";
import { InputError, wholeNumber } from "../game/errors.js";
import { makeGame, stateOf } from "../game/game.js";
import { allows } from "../game/rules.js";
import type { PoolLimits } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { plainSolver } from "./engines.js";

export interface BuildOptions
  extends Omit<TableSelection, "layers">,
    Omit<Settings, "cache" | "journal" | "queue">,
    PoolLimits<TableAnswer> {
  /** Build the positions with up to this many seeds in the pits. Default: as many as the memory holds. */
  seeds?: number;
}

export async function buildTables(options: BuildOptions = {}): Promise<TableAnswer> {
  const seeds = options.seeds === undefined ? undefined : wholeNumber("seeds", options.seeds, 1);
  const start = stateOf(makeGame({ ...options, seeds: "position" in options ? undefined : 1, moves: [] }, "standard"));
  if (!allows(start.rules, "endgameTable")) throw new InputError("option", "these rules have no endgame table");
  const building = { ...options, time: options.time ?? Number.POSITIVE_INFINITY };
  return plainSolver().run({ call: "buildTable", ...start, seeds }, building);
}
