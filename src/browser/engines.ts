import { Engine } from "../engine/engine.js";
import { MemoryArena } from "../engine/wasm/arena.js";
import { budgetFor, type EngineRole, MIB, readMemory } from "../engine/wasm/resources.js";
import { InputError } from "../game/errors.js";
import type { Settings } from "../library/settings.js";
import { browserHost } from "./host.js";
import { BrowserStorage } from "./storage.js";
import { TableCache } from "./table-cache.js";

/** Tried in turn, unless the caller names a size. */
const USUAL_MEMORIES = [256 * MIB, 128 * MIB, 64 * MIB, 16 * MIB];

export type BrowserOptions = Omit<Settings, "cacheDir" | "journal" | "queue">;

function reserve(sizes: readonly number[], isShared: boolean): { arena: MemoryArena; memory: number } {
  for (const memory of sizes) {
    try {
      const arena = new MemoryArena(memory, isShared);
      arena.reset(memory);
      return { arena, memory };
    } catch {
      // A phone may refuse this much and grant less.
    }
  }
  throw new Error("this device has too little free memory for the solver");
}

export function checkSettings(settings: Settings): void {
  const needsNode = (["journal", "queue"] as const).find((name) => settings[name] !== undefined);
  if (needsNode) throw new InputError("option", `${needsNode} is not available in a browser`);
  budgetFor(settings, { cores: 1, memory: 0 });
}

export async function openEngine(settings: Settings & EngineRole): Promise<Engine> {
  checkSettings(settings);
  const host = browserHost();
  const usual = settings.isSpare ? USUAL_MEMORIES.slice(-1) : USUAL_MEMORIES;
  const sizes = settings.memory === undefined || settings.isSpare ? usual : [readMemory(settings.memory)];
  const { arena, memory } = reserve(sizes, host.startHelpers !== undefined);
  const storage = settings.cache === false ? undefined : new BrowserStorage(await TableCache.open(), settings.onNote);
  return new Engine({ ...host, arenas: [arena], storage }, { ...settings, memory });
}
