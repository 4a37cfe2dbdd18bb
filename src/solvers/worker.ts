// The file that every piscina thread loads. Each export is one kind of task:
//
//   default               joins one search of the calling thread's engine
//   helpWithSmallProofs   proves whole positions with that engine's tables
//   batch                 answers requests with an engine of the thread's own

import { runTask } from "../engine/wasm/task.js";
import type { Result } from "../library/pool.js";
import type { BatchTask } from "./thread-engine.js";

export { helpWithSmallProofs } from "../engine/search/small-proofs.js";

export default runTask;

export async function batch(task: BatchTask): Promise<Result[]> {
  return ((await import(task.entry)) as typeof import("./thread-engine.js")).answerBatch(task);
}
