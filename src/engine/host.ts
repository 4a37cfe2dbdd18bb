import type { Queue } from "./schedule/runner.js";
import type { TrainedWeights } from "./search/context.js";
import type { Storage } from "./storage.js";
import type { MemoryArena } from "./wasm/arena.js";
import type { Width } from "./wasm/kernel.js";
import type { Helpers } from "./wasm/task.js";

/** What the engine needs from Node or from a browser. */
export interface Host {
  /** The cores and the bytes of memory that the process may use. */
  cores: number;
  memory: number;
  compile(width: Width): Promise<WebAssembly.Module>;
  weights: TrainedWeights;
  yieldToEventLoop(): Promise<void>;
  /** Absent where threads cannot share memory. */
  startHelpers?(count: number): Helpers;
  /** Absent where nothing is kept between runs. */
  storage?: Storage;
  /** Workers on other machines, which run the jobs of large searches. */
  queue?: Queue;
  /** Memories of an earlier engine, to reuse. The engine adds any that it makes. */
  arenas?: MemoryArena[];
}
