// Chooses a game's neural networks, and loads them into the kernel. They order moves and make estimates, and have no
// effect on what is proven. docs/internals/evaluation.md has what each choice is worth.

import { gameKey, leftoversOf, type RuleValues, valuesOf } from "../../game/rules.js";
import type { Kernel } from "../wasm/kernel.js";

export const NETWORK_KINDS = ["value", "order", "cost"] as const;
export type NetworkKind = (typeof NETWORK_KINDS)[number];

/** The files of networks/ by name. Loading one gives nothing if it cannot be downloaded. */
export type Networks = Record<string, (() => Promise<Uint8Array | undefined>) | undefined>;

/** The value networks are trained on games that start with up to this many seeds a pit. Larger ones use the linear evaluation. */
const MAX_TRAINED_SEEDS = 8;

export function networkName(kind: NetworkKind, rules: RuleValues, pits: number): string {
  return `${kind}-${gameKey(rules, pits)}`;
}

/**
 * The rule sets whose network of this kind a game may use, the nearest first. They sow as it does, and like it have
 * captures or none. Cheap proofs look alike whoever gets the leftovers, but values do not, so a value network also has
 * to come from a game that shares them out in the same way. `on-turn` is near enough to `end`.
 */
function nearestRules(kind: NetworkKind, rules: RuleValues): RuleValues[] {
  const { sowing, capture, leftovers } = rules;
  const captures = capture === "none" ? [capture] : ([capture, "both", "even"] as const);
  const ownEnding = leftoversOf(rules) ? { leftovers } : ({ leftovers: "owner", emptyRow: "pass" } as const);
  const otherEndings = kind === "value" ? [] : valuesOf("leftovers").map((leftovers) => ({ leftovers }));
  return [ownEnding, ...otherEndings].flatMap((ending) => captures.map((capture) => ({ sowing, capture, ...ending })));
}

/** The name of the network of this kind that a game uses, if it has one. */
export function networkFor(kind: NetworkKind, rules: RuleValues, pits: number, networks: Networks): string | undefined {
  return nearestRules(kind, rules)
    .map((nearest) => networkName(kind, nearest, pits))
    .find((name) => name in networks);
}

/** Returns the most seeds in the pits that the game's value network serves, or 0 if it has none. */
export async function installNetworks(kernel: Kernel, networks: Networks): Promise<number> {
  const { rules, pits, arena } = kernel;
  const files = NETWORK_KINDS.map((kind) => networks[networkFor(kind, rules, pits, networks) ?? ""]?.());
  const [value = 0, order = 0, cost = 0] = (await Promise.all(files)).map((file) => {
    const address = file ? arena.allocate(file.length) : 0;
    if (file) arena.bytes.set(file, address);
    return address;
  });
  kernel.setValueNetwork(value);
  kernel.setOrderNetworks(order);
  kernel.setCostNetwork(cost);
  return value ? 2 * pits * MAX_TRAINED_SEEDS : 0;
}
