// Lists, checks and removes the stored endgame tables.

import { InputError, wholeNumber } from "../game/errors.js";
import { rulesOf } from "../game/game.js";
import { MAX_PITS, sum } from "../game/position.js";
import { gameKey, RULE_NAMES, type RuleOptions, type RuleValues } from "../game/rules.js";
import { cacheFolder, NO_CACHE_FOLDER } from "./cache-folder.js";
import { type StoredLayer, TableFiles } from "./table-files.js";

/** Which tables: those of one rule set, of one board size, or both. With neither, all. */
export interface TableSelection extends RuleOptions {
  rules?: RuleOptions;
  pits?: number;
  /** Only the layers with these numbers of seeds. */
  layers?: readonly number[];
  cacheDir?: string;
}

export interface StoredTable {
  rules: RuleValues;
  pits: number;
  /** The numbers of seeds whose layers are stored. The smallest layers never are, as they are built at once. */
  layers: number[];
  bytes: number;
}

export type CheckedTables = Record<"whole" | "damaged", StoredTable[]>;

export async function tableFilesFor({ cacheDir }: TableSelection): Promise<TableFiles> {
  const folder = await cacheFolder(cacheDir);
  if (folder === undefined) throw new InputError("option", NO_CACHE_FOLDER);
  return new TableFiles(folder);
}

/** Checks a selection, and gives the test for it. A variant stands for all its rules, and a single rule only for itself. */
export function selectorOf(selection: TableSelection): (game: { rules?: RuleValues; pits?: number }) => boolean {
  const whole = rulesOf(selection, "standard");
  const size = selection.pits === undefined ? undefined : wholeNumber("pits", selection.pits, 1, MAX_PITS);
  const isGiven = (name: keyof RuleOptions): boolean => (selection[name] ?? selection.rules?.[name]) != null;
  const names = isGiven("variant") ? RULE_NAMES : RULE_NAMES.filter(isGiven);
  return ({ rules, pits }) => pits === (size ?? pits) && names.every((name) => rules?.[name] === whole[name]);
}

async function selectLayers(selection: TableSelection): Promise<StoredLayer[]> {
  const isSelected = selectorOf(selection);
  const layers = await (await tableFilesFor(selection)).list();
  return layers.filter((layer) => isSelected(layer) && (selection.layers?.includes(layer.seeds) ?? true));
}

function gather(layers: readonly StoredLayer[]): StoredTable[] {
  const firsts = new Map(layers.map((layer) => [gameKey(layer.rules, layer.pits), layer]));
  return [...firsts].map(([game, { rules, pits }]) => {
    const own = layers.filter((layer) => gameKey(layer.rules, layer.pits) === game);
    return {
      rules,
      pits,
      layers: [...new Set(own.map(({ seeds }) => seeds))],
      bytes: sum(own.map(({ bytes }) => bytes)),
    };
  });
}

export async function listTables(selection: TableSelection = {}): Promise<StoredTable[]> {
  return gather(await selectLayers(selection));
}

export async function verifyTables(selection: TableSelection): Promise<CheckedTables> {
  const selected = await selectLayers(selection);
  const files = await tableFilesFor(selection);
  const layers = { whole: [] as StoredLayer[], damaged: [] as StoredLayer[] };
  for (const layer of selected) layers[(await files.verify(layer)) ? "whole" : "damaged"].push(layer);
  return { whole: gather(layers.whole), damaged: gather(layers.damaged) };
}

/** Returns what it removed. */
export async function removeTables(selection: TableSelection = {}): Promise<StoredTable[]> {
  const layers = await selectLayers(selection);
  const files = await tableFilesFor(selection);
  for (const layer of layers) await files.remove(layer);
  await files.removeAbandoned();
  return gather(layers);
}
