// A helper thread's side of helpers.ts. `null` only checks that the thread is up.

import { instantiate } from "../engine/wasm/kernel.js";
import { runTask, type Task } from "../engine/wasm/task.js";

addEventListener("message", async ({ data: task }: MessageEvent<Task | null>) => {
  try {
    postMessage(task === null || runTask(await instantiate(task), task));
  } catch (error) {
    reportError(error);
  }
});
