import type { KernelImage } from "./kernel.js";
import type { KernelExports, Routine } from "./kernel-exports.js";

/** Units of work between two looks at the deadline or the halt flag: a millisecond or two. */
export const SLICE = 8192;

/** One helper thread's part in a routine. Everything else that it needs is in the memory. */
export interface Task extends KernelImage {
  routine: Routine;
  state: number;
}

/** The flag that calls the helpers back. */
export function haltFlag({ HALT }: Pick<KernelExports, "HALT">, memory: WebAssembly.Memory): Int32Array {
  return new Int32Array(memory.buffer, HALT, 1);
}

/** Runs a task until it is done, which is what it returns, or until the halt flag is raised. */
export function runTask(kernel: KernelExports, { memory, routine, state }: Task): boolean {
  const halt = haltFlag(kernel, memory);
  while (Atomics.load(halt, 0) === 0) {
    if (kernel[routine](state, SLICE)) return true;
  }
  return false;
}
