// The thread's side of lanes.ts.

import type { Engine } from "../engine/engine.js";
import type { Settings } from "../library/pool.js";
import { type Batch, type Result, resultOf } from "./batches.js";
import { openEngine } from "./engines.js";

export interface LaneTask {
  /** The address of this module, which a helper thread should not have to load. */
  entry: string;
  settings: Settings;
  batch: Batch;
}

/** A request that takes longer is worth all the threads and all the memory. */
const MOST_MS = 2000;

let engine: Engine | undefined;

/** Answers in order, and stops short at the first request that is slow or that its time does not settle. */
export async function answerQuick({ settings, batch }: LaneTask): Promise<Result[]> {
  engine ??= await openEngine(settings);
  const results: Result[] = [];
  const slow = new AbortController();
  const timer = setTimeout(() => slow.abort(), MOST_MS);
  for (const request of batch.requests) {
    timer.refresh();
    const result = await resultOf(engine, request, batch, slow.signal);
    if (slow.signal.aborted || ("answer" in result && !(result.answer as { complete: boolean }).complete)) break;
    results.push(result);
  }
  clearTimeout(timer);
  return results;
}
