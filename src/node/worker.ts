import { instantiate } from "../engine/wasm/kernel.js";
import { runTask, type Task } from "../engine/wasm/task.js";
import type { LaneTask } from "./lane.js";
import type { Result } from "./question.js";

/** piscina's entry. `null` only checks that the thread is up. */
export default async function work(task: Task | null): Promise<boolean> {
  return task === null || runTask(await instantiate(task), task);
}

/** A lane needs the whole solver, which a helper should not have to load. */
export async function lane({ entry, ...task }: { entry: string } & LaneTask): Promise<Result[]> {
  const { answerQuick } = (await import(entry)) as typeof import("./lane.js");
  return answerQuick(task);
}
