// piscina's entry. By default a thread helps with one search, and under `batch` it answers requests of its own.

import { runTask } from "../engine/wasm/task.js";
import type { Result } from "../library/pool.js";
import type { BatchTask } from "./thread-engine.js";

export default runTask;

export async function batch(task: BatchTask): Promise<Result[]> {
  return ((await import(task.entry)) as typeof import("./thread-engine.js")).answerBatch(task);
}
