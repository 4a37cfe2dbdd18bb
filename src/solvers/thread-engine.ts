// The engine of one of file-solver.ts's threads.

import type { Engine } from "../engine/engine.js";
import type { AnyRequest } from "../library/dispatch.js";
import { type Result, resultsOf } from "../library/pool.js";
import type { Settings } from "../library/settings.js";
import { openEngine } from "./engines.js";

export interface BatchTask {
  /** The address of this module, which a thread that only helps with a search does not load. */
  entry: string;
  settings: Settings;
  requests: AnyRequest[];
  time?: number;
}

let engine: Engine | undefined;

export async function answerBatch({ settings, requests, time }: BatchTask): Promise<Result[]> {
  engine ??= await openEngine(settings);
  return resultsOf(engine, requests, { time });
}
