// The networks that order moves, for the games that have them. Each is loaded only when its game is searched.

import { gameKey, type RuleValues } from "../../game/rules.js";
import type { Kernel } from "../wasm/kernel.js";

const NETWORKS: Record<string, () => Promise<{ default: string }>> = {
  "single-both-owner-6pits": () => import("./networks/network-single-both-owner-6pits.js"),
  "leave-one-even-finisher-6pits": () => import("./networks/network-leave-one-even-finisher-6pits.js"),
  "relay-none-none-6pits": () => import("./networks/network-relay-none-none-6pits.js"),
};

/** The name of the networks that were trained on this game. The two captures of Kalah share theirs, as do the two endings with leftovers. */
export function networkFamilyOf(rules: RuleValues, pits: number): string {
  const capture = rules.capture === "always" ? "both" : rules.capture;
  return gameKey({ ...rules, capture, emptyRow: rules.emptyRow === "on-turn" ? "end" : rules.emptyRow }, pits);
}

/** They bear only on speed, so a page that cannot download them goes on without. */
export async function installNetworks(kernel: Kernel): Promise<void> {
  const loaded = await NETWORKS[networkFamilyOf(kernel.rules, kernel.pits)]?.().catch(() => undefined);
  if (!loaded) return;
  const weights = atob(loaded.default);
  for (let index = 0; index < weights.length; index++)
    kernel.arena.bytes[kernel.NETWORKS + index] = weights.charCodeAt(index);
  kernel.useNetworks();
}
