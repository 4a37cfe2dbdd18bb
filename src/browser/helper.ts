// A helper thread's side of helpers.ts. `null` only checks that the thread is up.

import { runTask, type Task } from "../engine/wasm/task.js";

addEventListener("message", async ({ data: task }: MessageEvent<Task | null>) => {
  try {
    postMessage(await runTask(task));
  } catch (error) {
    reportError(error);
  }
});
