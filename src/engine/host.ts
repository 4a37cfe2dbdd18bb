import type { Executor } from "./proof/job.js";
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
  yieldToEventLoop(): Promise<void>;
  /** Absent where threads cannot share memory. */
  startHelpers?(count: number): Helpers;
  /** Absent where nothing is kept between runs. */
  storage?: Storage;
  /** Other machines, to do the jobs in place of this one. */
  queue?: Executor;
  /** Memory to use in place of a new one. */
  arena?: MemoryArena;
}
