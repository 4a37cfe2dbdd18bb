// Keeps what searches store in the cache folder under a cap. Tables that the user built are not counted, and never deleted.

import type { LayerName } from "../engine/storage.js";
import { sum } from "../game/position.js";
import { gameKey } from "../game/rules.js";
import type { CachedFile } from "./cache-folder.js";

/** It has room for the largest table that 4 GiB of memory can hold. */
export const CACHE_CAP = 3 * 2 ** 30;

type Layer = LayerName & CachedFile;

function gameOf({ rules, pits }: LayerName): string {
  return gameKey(rules, pits);
}

/** The least recently used game comes first. Its largest layer leads, since a layer is useless without those below it. */
function inEvictionOrder(layers: readonly Layer[]): Layer[] {
  const lastUse = new Map(layers.toSorted((a, b) => a.usedMs - b.usedMs).map((layer) => [gameOf(layer), layer.usedMs]));
  const usedMs = (layer: Layer): number => lastUse.get(gameOf(layer)) ?? 0;
  return layers.toSorted((a, b) => usedMs(a) - usedMs(b) || b.seeds - a.seeds);
}

/**
 * The files to delete to stay within the cap, or nothing if the `incoming` layer cannot fit. Such a layer displaces only
 * the layers of other games. Journals took the longest to make, so they go only if they pass the cap by themselves.
 */
export function filesToEvict(
  stored: { layers: readonly Layer[]; journals: readonly CachedFile[] },
  cap: number,
  incoming?: LayerName & { bytes: number },
): CachedFile[] | undefined {
  const { layers, journals } = stored;
  const candidates = incoming
    ? inEvictionOrder(layers).filter((layer) => gameOf(layer) !== gameOf(incoming))
    : [...inEvictionOrder(layers), ...journals.toSorted((a, b) => a.usedMs - b.usedMs)];
  let excess = sum([...layers, ...journals].map(({ bytes }) => bytes)) + (incoming?.bytes ?? 0) - cap;
  const evicted: CachedFile[] = [];
  for (const file of candidates) {
    if (excess <= 0) break;
    evicted.push(file);
    excess -= file.bytes;
  }
  return excess <= 0 ? evicted : undefined;
}
