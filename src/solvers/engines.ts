import { Engine } from "../engine/engine.js";
import type { MemoryArena } from "../engine/wasm/arena.js";
import { budgetFor, type EngineRole } from "../engine/wasm/resources.js";
import { cacheFolder } from "../files/cache-folder.js";
import { FileStorage } from "../files/storage.js";
import { LocalSolver } from "../library/local-solver.js";
import { Pool } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { nodeHost } from "../node/host.js";

/** Awaits the import of a part of the queue, whose packages are not installed with this one. */
export function needingQueue<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "MODULE_NOT_FOUND") throw cause;
    throw new Error(
      "the queue needs two more packages; add them beside this one with: npm install bullmq@6 ioredis@6",
      { cause },
    );
  });
}

/** A pool of the workers on a Redis server. Nothing of the queue is loaded until this is called. */
export async function openQueue(url: string, { cache, onNote }: Settings): Promise<Pool> {
  const { RedisWorkers } = await needingQueue(import("../queue/client.js"));
  return new Pool(await RedisWorkers.open(url, cache, onNote));
}

export async function openEngine(settings: Settings & EngineRole, arenas?: MemoryArena[]): Promise<Engine> {
  // Bad settings are refused first, before a queue is opened that nothing would close.
  budgetFor(settings, nodeHost);
  const storage = new FileStorage(
    settings,
    settings.cache === false ? undefined : await cacheFolder(settings.cacheDir),
  );
  const queue = settings.queue === undefined ? undefined : await openQueue(settings.queue, settings);
  return new Engine({ ...nodeHost, storage, queue, arenas }, settings);
}

/** It is held weakly, so that its memories are given back some time after the last call. */
let latest: WeakRef<LocalSolver> | undefined;

/** The solver that the library's plain calls share. */
export function plainSolver(): LocalSolver {
  const solver = latest?.deref() ?? new LocalSolver(openEngine);
  latest = new WeakRef(solver);
  return solver;
}
