import { instantiate } from "../engine/runtime/kernel.js";
import { runTask, type Task } from "../engine/runtime/task.js";

/** piscina's entry. `null` only checks that the thread is up. */
export default async function work(task: Task | null): Promise<boolean> {
  return task === null || runTask(await instantiate(task), task);
}
