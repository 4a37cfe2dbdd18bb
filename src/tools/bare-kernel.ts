import { readFileSync } from "node:fs";
import type { Host } from "../engine/host.js";
import { TUNING, type Tuning } from "../engine/tuning.js";
import { MemoryArena } from "../engine/wasm/arena.js";
import { type Kernel, kernelFileName, loadKernel, widthFor } from "../engine/wasm/kernel.js";
import { readMemory } from "../engine/wasm/resources.js";
import { Threads } from "../engine/wasm/threads.js";
import type { RuleValues } from "../game/rules.js";
import { nodeHost } from "../node/host.js";
import { packageFile } from "../node/package-files.js";

/** A host whose kernels are the extra ones that `npm run build checked` or `npm run build training` makes. */
export function hostOfBuild(build: "checked" | "training"): Host {
  const compiled: Record<string, WebAssembly.Module> = {};
  return {
    ...nodeHost,
    async compile(width) {
      compiled[width] ??= new WebAssembly.Module(readFileSync(packageFile("dist", build, kernelFileName(width))));
      return compiled[width];
    },
  };
}

/** Loads bare kernels on one thread, for work below the engine. They share one memory, so each replaces the last. */
export function kernelLoader(
  memory: string,
  host = nodeHost,
  tuning: Partial<Tuning> = {},
): (rules: RuleValues, pits: number) => Promise<Kernel> {
  const arena = new MemoryArena(readMemory(memory), true);
  return async (rules, pits) => {
    arena.reset(readMemory(memory));
    const setting = { rules, pits, arena, threads: new Threads(undefined, 1, 0), tuning: { ...TUNING, ...tuning } };
    return loadKernel(await host.compile(widthFor(pits)), setting);
  };
}
