// Compiles the builds of the kernel of one width. The last two arguments are the folder to fill and the width.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import asc, { type APIOptions } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import { oneOf } from "../game/errors.js";

const MAX_PAGES = "65536";
/** In Binaryen's expression nodes. The first round clears away the field getters, which inflate every size. */
const INLINE_UP_TO = [12, 170];

/** V8 inlines no WebAssembly call, and the compiler's own limit is for size, so small functions are inlined here. */
const inlineSmallFunctions: Pick<Transform, "afterCompile"> = {
  afterCompile(module: binaryen.Module) {
    for (const size of INLINE_UP_TO) {
      binaryen.setAlwaysInlineMaxSize(size);
      module.runPasses(["inlining-optimizing"]);
    }
  },
};

/** The compiler's own declarations as one interface. Constants are read as the kernel loads, and a boolean comes back as 0 or 1. */
function interfaceOf(declarations: string): string {
  const constants = [...declarations.matchAll(/export const (\w+):/g)].map(([, name]) => `${name}: number;`);
  const functions = [...declarations.matchAll(/export function (.*)/g)].map(([, signature = ""]) =>
    signature.replace(/__\w+<\w+>|__\w+/g, "number").replace(/: boolean;$/, ": 0 | 1;"),
  );
  return `export interface KernelExports {\n  ${[...constants, ...functions].join("\n  ")}\n}\n`;
}

async function compile(flags: string[], options: APIOptions, isTraining = false): Promise<void> {
  const { error, stderr } = await asc.main(
    [
      ...["src/kernel/index.ts", "src/kernel/rule-codes.ts"],
      ...["--use", `WIDE=${width === "wide" ? 1 : 0}`, "--use", `TRAINING=${Number(isTraining)}`, "--use", "abort="],
      ...["--enable", "simd,threads", "--runtime", "stub"],
      ...["--importMemory", "--noExportMemory", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", MAX_PAGES],
      // These warn of 64-bit memories and of vectors passed to JavaScript, and there are neither.
      ...["--disableWarning", "201,112"],
      ...flags,
    ],
    options,
  );
  if (error) throw new Error(`The ${width} kernel did not compile:\n${stderr.toString()}`, { cause: error });
}

function buildKernel(folder: string, flags: string[], options: APIOptions = {}): Promise<void> {
  const file = join(outdir, folder, kernelFileName(width));
  return compile(["--outFile", file, "-O3", ...flags], options, folder === "training");
}

/** In a compilation of its own: bindings give the module data, which each thread would write over the shared memory. */
function writeTypes(): Promise<void> {
  const writeFile = (name: string, contents: Uint8Array | string): void => {
    if (name.endsWith(".d.ts")) writeFileSync(join(outdir, "types", "kernel.d.ts"), interfaceOf(String(contents)));
  };
  return compile(["--outFile", "kernel.wasm", "--bindings", "raw"], { writeFile });
}

const [outdir = "", widthName] = process.argv.slice(-2);
const width = oneOf("the width", widthName, WIDTHS);
const names = process.argv.includes("named") ? ["--debug"] : [];
const inlined = { transforms: [inlineSmallFunctions as Transform] };
await buildKernel("embedded", ["--noAssert", ...names], inlined);
if (process.argv.includes("training")) await buildKernel("training", ["--noAssert"], inlined);
// For the tests alone. A failed assertion traps, and the stack trace names its function.
if (process.argv.includes("checked")) await buildKernel("checked", ["--debug"]);
if (width === "narrow") await writeTypes();
