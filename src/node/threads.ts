import { setImmediate } from "node:timers/promises";
import type { Piscina } from "piscina";
import type { Helpers } from "../engine/host.js";
import type { Task } from "../engine/wasm/task.js";
import { dependency, packageFile } from "./package-files.js";

export type Thread<Work = Task | null, Outcome = boolean> = Piscina<Work, Outcome>;

export function startThread<Work, Outcome>(filename = packageFile("dist", "worker.cjs")): Thread<Work, Outcome> {
  const { Piscina } = dependency<typeof import("piscina")>("piscina");
  // The caller's flags, such as --input-type or a loader, are not for these threads.
  const thread: Thread<Work, Outcome> = new Piscina({ filename, minThreads: 1, maxThreads: 1, execArgv: [] });
  // A thread that dies during a task rejects that task; one that dies idle is replaced.
  return thread.on("error", () => {});
}

/** Starts `count` piscina threads. Each is a pool of its own, so that the event loop can turn between their starts. */
export function startHelpers(count: number, workerFile?: string): Helpers {
  const threads: Thread[] = [];
  let isClosed = false;
  async function start(): Promise<void> {
    while (threads.length < count) {
      await setImmediate();
      if (isClosed) return;
      threads.push(startThread(workerFile));
    }
    await Promise.all(threads.map((thread) => thread.run(null)));
  }
  return {
    ready: start(),
    run: (tasks) => threads.flatMap((thread, index) => (tasks[index] ? [thread.run(tasks[index])] : [])),
    async close() {
      isClosed = true;
      await Promise.all(threads.map((thread) => thread.destroy()));
    },
  };
}
