import { loadHelper } from "#embedded";
import type { Helpers, Task } from "../engine/wasm/task.js";

function ask(worker: Worker, task: Task | null): Promise<boolean> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(task);
  });
}

/** Web Workers, started from a blob so that an application has no file to copy. */
export function startHelpers(count: number): Helpers {
  const workers: Worker[] = [];
  let isClosed = false;
  async function start(): Promise<void> {
    const url = URL.createObjectURL(new Blob([(await loadHelper()).default], { type: "text/javascript" }));
    while (workers.length < count && !isClosed) workers.push(new Worker(url));
    await Promise.all(workers.map((worker) => ask(worker, null))).finally(() => URL.revokeObjectURL(url));
  }
  return {
    // Where a page's policy forbids them they are never ready, and the calling thread works alone.
    ready: start().catch(() => new Promise(() => {})),
    run: (tasks) => workers.flatMap((worker, index) => (tasks[index] ? [ask(worker, tasks[index])] : [])),
    async close() {
      isClosed = true;
      for (const worker of workers) worker.terminate();
    },
  };
}
