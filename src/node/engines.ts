import { Engine } from "../engine/engine.js";
import type { MemoryArena } from "../engine/wasm/arena.js";
import { budgetFor } from "../engine/wasm/resources.js";
import type { Settings } from "../library/pool.js";
import { nodeHost } from "./host.js";
import { needingQueue } from "./queue/optional.js";
import { FileStorage } from "./storage.js";

export async function openEngine(settings: Settings, arena?: MemoryArena): Promise<Engine> {
  // Before a queue is opened that nothing would close.
  budgetFor(settings, nodeHost);
  const storage = new FileStorage(settings);
  // Nothing of the queue is loaded unless it is asked for.
  const queue =
    settings.queue === undefined
      ? undefined
      : await (await needingQueue(import("./queue/executor.js"))).QueueExecutor.open(settings.queue, settings.onNote);
  return new Engine({ ...nodeHost, storage, queue, arena }, settings);
}
