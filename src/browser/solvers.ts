import { Solver } from "../engine/engine.js";
import { MemoryArena } from "../engine/wasm/arena.js";
import { budgetFor, MIB, type Resources, readMemory } from "../engine/wasm/resources.js";
import { InputError } from "../game/errors.js";
import type { Notes } from "../library/options.js";
import type { Lend } from "../library/searches.js";
import { type Opener, Turns } from "../library/turns.js";
import { browserHost } from "./host.js";
import { MemoryArchive } from "./storage.js";
import { TableCache } from "./table-cache.js";

/** Tried in turn, unless the caller names a size. */
const USUAL_MEMORIES = [256 * MIB, 128 * MIB, 64 * MIB, 16 * MIB];

export interface BrowserOptions extends Resources, Notes {
  /** `false` starts from nothing: no stored tables, no earlier work and no book. */
  cache?: boolean;
}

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

export function openerFor(options: BrowserOptions): Opener {
  const needsNode = ["journal", "queue"].find((name) => Reflect.get(options, name) !== undefined);
  if (needsNode) throw new InputError("option", `${needsNode} is not available in a browser`);
  budgetFor(options, { cores: 1, memory: 0 });
  return async (onNote) => {
    const host = browserHost();
    const sizes = options.memory === undefined ? USUAL_MEMORIES : [readMemory(options.memory)];
    const { arena, memory } = reserve(sizes, host.startHelpers !== undefined);
    const kept = options.cache !== false && { archive: new MemoryArchive(onNote), tableStore: await TableCache.open() };
    const solver = new Solver({ ...host, arena, ...kept }, { workers: options.workers, memory });
    return { solver, close: () => solver.close() };
  };
}

let latest: { settings: string; turns: Turns } | undefined;

/** A page has no memory to spare, so calls with the same settings take turns on one solver. */
export const lendSolver: Lend<BrowserOptions> = (options, use) => {
  const open = openerFor(options);
  const settings = JSON.stringify([options.workers, options.memory, options.cache]);
  if (latest?.settings !== settings) {
    latest?.turns.closeWhenIdle();
    latest = { settings, turns: new Turns(open) };
  }
  return latest.turns.lend(options, use);
};
