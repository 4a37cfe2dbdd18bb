import { instantiate, runTask, type Task } from "../engine/kernel.js";

/** piscina's entry. `null` only checks that the thread is up. */
export default async function work(task: Task | null): Promise<boolean> {
  return task === null || runTask(await instantiate(task.module, task.memory), task);
}
