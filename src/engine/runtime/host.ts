import type { Width } from "./kernel.js";
import type { TableStore } from "./table-store.js";
import type { Task } from "./task.js";

/** Threads that share the engine's memory. */
export interface Helpers {
  /** Settles once they can start a task at once. */
  ready: Promise<void>;
  /** Resolves as `runTask` returns, and rejects if the thread dies. */
  run(task: Task): Promise<boolean>;
  close(): Promise<void>;
}

/** What the engine needs from Node or from a browser. */
export interface Host {
  cores: number;
  compile(width: Width): Promise<WebAssembly.Module>;
  yieldToEventLoop(): Promise<void>;
  /** Absent where threads cannot share memory. */
  startHelpers?(count: number): Helpers;
  /** Absent where endgame tables are not kept between runs. */
  tableStore?: TableStore;
}
