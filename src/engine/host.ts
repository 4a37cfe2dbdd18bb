import type { MemoryArena } from "./wasm/arena.js";
import type { Width } from "./wasm/kernel.js";
import type { TableStore } from "./wasm/table-store.js";
import type { Task } from "./wasm/task.js";

/** Threads that share the engine's memory. */
export interface Helpers {
  /** Settles once they can start a task at once. */
  ready: Promise<void>;
  /** Gives each task to a thread. Its promise resolves as `runTask` returns, and rejects if the thread dies. */
  run(tasks: readonly Task[]): Promise<boolean>[];
  close(): Promise<void>;
}

/** What the engine needs from Node or from a browser. */
export interface Host {
  /** The cores and the bytes of memory that the process may use. */
  cores: number;
  memory: number;
  compile(width: Width): Promise<WebAssembly.Module>;
  yieldToEventLoop(): Promise<void>;
  /** Memory to use in place of a new one. */
  arena?: MemoryArena;
  /** Absent where threads cannot share memory. */
  startHelpers?(count: number): Helpers;
  /** Absent where endgame tables are not kept between runs. */
  tableStore?: TableStore;
}
