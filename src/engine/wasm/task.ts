// A thread's part in a routine of the kernel.

import type { KernelExports } from "#kernel";

/** Units of work between two looks at the deadline or the halt flag: a millisecond or two. */
export const SLICE = 8192;

/** A routine works on one thread's state for about a slice, and says whether that thread is done. */
export type Routine = "walk" | "build" | "search" | "perft" | "clear";

/** All that another thread needs to make an instance that shares this one's state. */
export interface KernelImage {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** Everything else that a helper needs is in the memory. */
export interface Task extends KernelImage {
  routine: Routine;
  state: number;
}

/** Threads that share the engine's memory. */
export interface Helpers {
  /** Settles once they can start a task at once. */
  ready: Promise<void>;
  /** Gives each task to a thread. Its promise resolves as `runTask` does, and rejects if the thread dies. */
  run(tasks: readonly Task[]): Promise<boolean>[];
  /** Gives each task to a thread, for the function of this name in solvers/worker.ts. A browser's threads have none. */
  call?<Outcome>(name: string, tasks: readonly object[]): Promise<Outcome>[];
  close(): Promise<void>;
}

/** Addresses are byte offsets into the memory. The engine knows no offset or code that the kernel does not export. */
export interface Instance extends KernelExports {
  image: KernelImage;
  /** The flag that calls the helpers back. */
  halt: Int32Array;
}

export async function instantiate({ module, memory }: KernelImage): Promise<Instance> {
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  const plain = Object.entries(exports).map(([name, it]) => [name, it instanceof WebAssembly.Global ? it.value : it]);
  const kernel = Object.fromEntries(plain) as KernelExports;
  return Object.assign(kernel, { image: { module, memory }, halt: new Int32Array(memory.buffer, kernel.HALT, 1) });
}

/** Runs a task until it is done, which is what it returns, or until the halt flag is raised. `null` is done at once. */
export async function runTask(task: Task | null): Promise<boolean> {
  if (!task) return true;
  const kernel = await instantiate(task);
  while (Atomics.load(kernel.halt, 0) === 0) {
    if (kernel[task.routine](task.state, sliceOf(task.routine))) return true;
  }
  return false;
}

/** The two-player search gets shorter slices: its nodes are slower, and it notices another thread's cutoff only between slices. */
export function sliceOf(routine: Routine): number {
  return routine === "search" ? SLICE / 16 : SLICE;
}
