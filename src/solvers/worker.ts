// piscina's entry. By default a thread helps with one search. It can also take small proofs from the same engine, and
// under `batch` it answers requests with an engine of its own.

import { runTask } from "../engine/wasm/task.js";
import type { Result } from "../library/pool.js";
import type { BatchTask } from "./thread-engine.js";

export { helpWithSmallProofs } from "../engine/search/small-proofs.js";

export default runTask;

export async function batch(task: BatchTask): Promise<Result[]> {
  return ((await import(task.entry)) as typeof import("./thread-engine.js")).answerBatch(task);
}
