// Looking after the stored endgame tables.

import type { Limits } from "../engine/limits.js";
import type { TableAnswer } from "../engine/request.js";
import { checkOptions, InputError, wholeNumber } from "../game/errors.js";
import { makeGame, stateOf } from "../game/game.js";
import { sum } from "../game/position.js";
import { allows, gameKey, makeRules, RULE_NAMES, type RuleOptions, type RuleValues } from "../game/rules.js";
import { checkNames } from "../library/options.js";
import type { Settings } from "../library/pool.js";
import { cacheFolder, NO_CACHE_FOLDER } from "./cache-folder.js";
import { plainPool } from "./plain-pool.js";
import { type StoredLayer, TableFiles } from "./table-files.js";

/** Which tables: those of one rule set, of one board size, or both. With neither, all. */
export interface TableSelection extends RuleOptions {
  pits?: number;
  cacheDir?: string;
}

export interface StoredTable {
  rules: RuleValues;
  pits: number;
  /** The numbers of seeds whose layers are stored. The smallest layers never are, as they are built at once. */
  layers: number[];
  bytes: number;
}

export interface BuildOptions extends TableSelection, Omit<Settings, "cache">, Limits<TableAnswer> {
  /** Build the positions with up to this many seeds in the pits. Default: as many as the memory holds. */
  seeds?: number;
}

export function tableFilesFor({ cacheDir }: TableSelection): TableFiles {
  const folder = cacheFolder(cacheDir);
  if (folder === undefined) throw new InputError("option", NO_CACHE_FOLDER);
  return new TableFiles(folder);
}

export function isSelected({ rules, pits }: { rules?: RuleValues; pits?: number }, selection: TableSelection): boolean {
  const wanted = selection.variant === undefined ? selection : makeRules([selection], "standard");
  return (
    pits === (selection.pits ?? pits) &&
    RULE_NAMES.every((option) => rules?.[option] === (wanted[option] ?? rules?.[option]))
  );
}

async function selectLayers(selection: TableSelection): Promise<StoredLayer[]> {
  checkOptions(selection);
  // Bad rules are refused even if nothing is stored.
  makeRules([selection], "standard");
  return (await tableFilesFor(selection).list()).filter((layer) => isSelected(layer, selection));
}

function gather(layers: readonly StoredLayer[]): StoredTable[] {
  const firsts = new Map(layers.map((layer) => [gameKey(layer.rules, layer.pits), layer]));
  return [...firsts].map(([game, { rules, pits }]) => {
    const own = layers.filter((layer) => gameKey(layer.rules, layer.pits) === game);
    return { rules, pits, layers: own.map(({ seeds }) => seeds), bytes: sum(own.map(({ bytes }) => bytes)) };
  });
}

export async function listTables(selection: TableSelection = {}): Promise<StoredTable[]> {
  return gather(await selectLayers(selection));
}

/** Checks every byte. A damaged layer does no harm: it is built again when it is next needed. */
export async function verifyTables(
  selection: TableSelection = {},
): Promise<{ whole: StoredTable[]; damaged: StoredTable[] }> {
  const selected = await selectLayers(selection);
  const files = tableFilesFor(selection);
  const layers = { whole: [] as StoredLayer[], damaged: [] as StoredLayer[] };
  for (const layer of selected) layers[(await files.verify(layer)) ? "whole" : "damaged"].push(layer);
  return { whole: gather(layers.whole), damaged: gather(layers.damaged) };
}

/** Returns what it removed. */
export async function removeTables(selection: TableSelection = {}): Promise<StoredTable[]> {
  const layers = await selectLayers(selection);
  const files = tableFilesFor(selection);
  for (const layer of layers) await files.remove(layer);
  await files.removeAbandoned();
  return gather(layers);
}

/** Builds and stores a table ahead of need, and says how far it got. There is no time limit unless one is given. */
export async function buildTables(options: BuildOptions = {}): Promise<TableAnswer> {
  checkNames(options);
  const seeds = options.seeds === undefined ? undefined : wholeNumber("seeds", options.seeds, 1);
  const start = stateOf(makeGame({ ...options, seeds: "position" in options ? undefined : 1, moves: [] }, "standard"));
  if (!allows(start.rules, "endgameTable")) throw new InputError("option", "these rules have no endgame table");
  const building = { ...options, time: options.time ?? Number.POSITIVE_INFINITY, isBuilding: true };
  return plainPool().run({ call: "buildTable", ...start, seeds }, building);
}
