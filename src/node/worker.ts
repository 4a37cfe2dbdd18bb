import { runTask } from "../engine/wasm/task.js";
import type { Result } from "./batches.js";
import type { LaneTask } from "./lane.js";

/** piscina's entry. */
export default runTask;

export async function lane(task: LaneTask): Promise<Result[]> {
  const { answerQuick } = (await import(task.entry)) as typeof import("./lane.js");
  return answerQuick(task);
}
