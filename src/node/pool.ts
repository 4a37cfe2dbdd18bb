import { pathToFileURL } from "node:url";
import type { Helpers } from "../engine/runtime/host.js";
import type { Task } from "../engine/runtime/task.js";
import { packageFile } from "./package-files.js";

/** Starts `count` piscina threads. */
export function startPool(count: number, workerFile = packageFile("dist", "worker.js")): Helpers {
  // Loaded on demand: a small job never pays for it.
  const starting = import("piscina").then(({ Piscina }) => {
    const filename = pathToFileURL(workerFile).href;
    // The caller's flags, such as --input-type or a loader, are not for these threads.
    const pool = new Piscina<Task | null, boolean>({ filename, minThreads: count, maxThreads: count, execArgv: [] });
    // A thread that dies during a task rejects that task; one that dies idle is replaced.
    pool.on("error", () => {});
    return pool;
  });
  const run = async (task: Task | null): Promise<boolean> => (await starting).run(task);
  return {
    ready: Promise.all(Array.from({ length: count }, () => run(null))).then(() => {}),
    run,
    close: async () => (await starting).destroy(),
  };
}
