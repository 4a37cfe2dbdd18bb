import { setImmediate } from "node:timers/promises";
import type { Piscina } from "piscina";
import type { Helpers } from "../engine/wasm/task.js";
import { dependency, packageFile } from "./package-files.js";

export function startThreads<Work, Outcome>(
  count: number,
  filename = packageFile("dist", "worker.cjs"),
): Piscina<Work, Outcome> {
  const { Piscina } = dependency<typeof import("piscina")>("piscina");
  // The caller's flags, such as --input-type or a loader, are not for these threads.
  const threads = new Piscina<Work, Outcome>({ filename, minThreads: count, maxThreads: count, execArgv: [] });
  // A thread that dies during a task rejects that task; one that dies idle is replaced.
  return threads.on("error", () => {});
}

/** Starts `count` piscina threads. Each is a pool of its own, so that the event loop can turn between their starts. */
export function startHelpers(count: number, workerFile?: string): Helpers {
  const threads: Piscina[] = [];
  let isClosed = false;
  async function start(): Promise<void> {
    while (threads.length < count) {
      await setImmediate();
      if (isClosed) return;
      threads.push(startThreads(1, workerFile));
    }
    await Promise.all(threads.map((thread) => thread.run(null)));
  }
  const call = <Outcome>(name: string, tasks: readonly object[]): Promise<Outcome>[] =>
    threads.flatMap((thread, index) => (tasks[index] ? [thread.run(tasks[index], { name })] : []));
  return {
    ready: start(),
    run: (tasks) => call("default", tasks),
    call,
    async close() {
      isClosed = true;
      await Promise.all(threads.map((thread) => thread.destroy()));
    },
  };
}
