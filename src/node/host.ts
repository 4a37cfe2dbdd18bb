import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Host } from "../engine/runtime/host.js";
import { kernelFileName, type Width } from "../engine/runtime/kernel.js";
import { allowance } from "./allowance.js";
import { packageFile } from "./package-files.js";
import { startPool } from "./pool.js";

const compiled = new Map<Width, WebAssembly.Module>();

async function compile(width: Width): Promise<WebAssembly.Module> {
  const module =
    compiled.get(width) ?? new WebAssembly.Module(readFileSync(packageFile("dist", "kernel", kernelFileName(width))));
  compiled.set(width, module);
  return module;
}

export const nodeHost: Host = {
  ...allowance(),
  compile,
  yieldToEventLoop: () => setImmediate(),
  startHelpers: startPool,
};
