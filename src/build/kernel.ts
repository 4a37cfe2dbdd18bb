// Compiles both builds of the kernel of one width, which is the last argument.

import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { kernelFileName, WIDTHS, type Width } from "../engine/kernel.js";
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

/** `shared` builds for threads. A page cannot have shared memory without headers that static hosts do not send. */
async function buildKernel(width: Width, shared: boolean, folder: string): Promise<void> {
  const { error, stderr } = await asc.main(
    [
      "src/kernel/index.ts",
      ...["--outFile", join(folder, kernelFileName(width))],
      ...["--use", `WIDE=${width === "wide" ? 1 : 0}`, "--use", "abort="],
      ...["--enable", "simd,threads", "--runtime", "stub", "-O3", "--noAssert"],
      ...["--importMemory", "--noExportMemory", "--initialMemory", "1", "--maximumMemory", MOST_PAGES],
      // These warn of 64-bit memories and of vectors passed to JavaScript, and there are neither.
      ...["--disableWarning", "201,112"],
      ...(shared ? ["--sharedMemory"] : []),
    ],
    { transforms: [inlineSmallFunctions as Transform] },
  );
  if (error) throw new Error(`The ${width} kernel did not compile:\n${stderr.toString()}`, { cause: error });
}

const width = oneOf("the width", process.argv.at(-1), WIDTHS);
await buildKernel(width, true, "dist/kernel");
await buildKernel(width, false, "dist/web");
