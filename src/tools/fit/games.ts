// The games that have networks of their own, and how each is trained.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { LINEAR_WEIGHTS } from "#embedded";
import { SearchContext } from "../../engine/search/context.js";
import type { NetworkKind } from "../../engine/search/networks.js";
import type { Kernel } from "../../engine/wasm/kernel.js";
import { type RuleValues, VARIANTS } from "../../game/rules.js";
import { packageFile } from "../../node/package-files.js";

export interface TrainedGame {
  /** The networks are named for the first, and the value and order networks are trained on all of them together. */
  ruleSets: readonly [RuleValues, ...RuleValues[]];
  pits: number;
  /** The seeds in each pit at the start of a game, drawn from this list. */
  seeds: readonly number[];
  /** The largest endgame table that training builds. */
  tableSeeds: number;
  /** The rounds of training for each kind of network that the game has. */
  rounds: Partial<Record<NetworkKind, number>>;
}

const KALAH = [VARIANTS.standard, VARIANTS["empty-capture"]] as const;
const PHONE_SEEDS = [4, 4, 4, 4, 4, 5, 6, 8];

/** A house rule that changes the values, and so needs a value network. It borrows any others. */
function houseRule(change: Partial<RuleValues>): TrainedGame {
  return {
    ruleSets: [{ ...VARIANTS.standard, ...change }],
    pits: 6,
    seeds: PHONE_SEEDS,
    tableSeeds: 24,
    rounds: { value: 300 },
  };
}

export const TRAINED_GAMES: TrainedGame[] = [
  { ruleSets: KALAH, pits: 4, seeds: [4, 6, 8, 9, 10, 11, 12], tableSeeds: 46, rounds: { value: 300, order: 6 } },
  { ruleSets: KALAH, pits: 5, seeds: [4, 5, 6, 6, 7, 7, 8], tableSeeds: 31, rounds: { value: 350, order: 6 } },
  { ruleSets: KALAH, pits: 6, seeds: [4, 4, 5, 6, 6, 6, 8], tableSeeds: 24, rounds: { value: 700, order: 6, cost: 8 } },
  { ruleSets: KALAH, pits: 7, seeds: [4, 5, 6, 7, 7, 7, 8], tableSeeds: 19, rounds: { value: 500, order: 6, cost: 8 } },
  { ruleSets: KALAH, pits: 8, seeds: [4, 6, 8, 8, 8], tableSeeds: 17, rounds: { value: 450, order: 6, cost: 8 } },
  houseRule({ leftovers: "finisher" }),
  houseRule({ leftovers: "none" }),
  houseRule({ emptyRow: "pass" }),
  houseRule({ capture: "none" }),
  { ruleSets: [VARIANTS.mangala], pits: 6, seeds: PHONE_SEEDS, tableSeeds: 24, rounds: { value: 350, order: 6 } },
  { ruleSets: [VARIANTS.avalanche], pits: 6, seeds: PHONE_SEEDS, tableSeeds: 19, rounds: { value: 300, order: 6 } },
];

/** Opens a search with the networks as they are on disk, so that each kind is trained with those just before it. */
export function openWithLatest(kernel: Kernel): Promise<SearchContext> {
  const files = readdirSync(packageFile("networks")).map((file) => [
    basename(file, ".bin"),
    async () => readFileSync(packageFile("networks", file)),
  ]);
  return SearchContext.open(kernel, { linear: LINEAR_WEIGHTS, networks: Object.fromEntries(files) });
}
