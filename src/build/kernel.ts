import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { kernelFileName, WIDTHS, type Width } from "../engine/wasm/kernel.js";
import { oneOf } from "../game/errors.js";

const MOST_PAGES = "65536";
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

/** Each build's folder and flags. */
const BUILDS = {
  embedded: ["--sharedMemory", "--noAssert"],
  // For the tests alone. A failed assertion traps, and the stack trace names its function.
  checked: ["--sharedMemory", "--debug"],
};

async function buildKernel(outdir: string, width: Width, build: keyof typeof BUILDS): Promise<void> {
  const { error, stderr } = await asc.main(
    [
      ...["src/kernel/index.ts", "src/kernel/rule-codes.ts"],
      ...["--outFile", join(outdir, build, kernelFileName(width))],
      ...["--use", `WIDE=${width === "wide" ? 1 : 0}`, "--use", "abort="],
      ...["--enable", "simd,threads", "--runtime", "stub", "-O3"],
      ...["--importMemory", "--noExportMemory", "--initialMemory", "1", "--maximumMemory", MOST_PAGES],
      // These warn of 64-bit memories and of vectors passed to JavaScript, and there are neither.
      ...["--disableWarning", "201,112"],
      ...BUILDS[build],
    ],
    { transforms: build === "checked" ? [] : [inlineSmallFunctions as Transform] },
  );
  if (error) throw new Error(`The ${width} kernel did not compile:\n${stderr.toString()}`, { cause: error });
}

const [outdir = "", widthName] = process.argv.slice(-2);
const width = oneOf("the width", widthName, WIDTHS);
await buildKernel(outdir, width, "embedded");
if (process.argv.includes("checked")) await buildKernel(outdir, width, "checked");
