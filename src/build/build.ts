// Builds dist/: the kernels, the command line and library, and their type declarations.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { kernelFileName, WIDTHS, type Width } from "../engine/kernel.js";

const MOST_PAGES = "65536";

async function buildKernel(width: Width, shared: boolean, folder: string): Promise<void> {
  const { error, stderr } = await asc.main([
    "src/kernel/index.ts",
    ...["--outFile", join(folder, kernelFileName(width))],
    ...["--use", `WIDE=${width === "wide" ? 1 : 0}`, "--use", "abort="],
    ...["--enable", "simd,threads", "--runtime", "stub", "-O3", "--noAssert"],
    ...["--importMemory", "--noExportMemory", "--initialMemory", "1", "--maximumMemory", MOST_PAGES],
    ...(shared ? ["--sharedMemory"] : []),
  ]);
  if (error) throw new Error(`The ${width} kernel did not compile:\n${stderr.toString()}`);
}

async function bundleForNode(): Promise<void> {
  // One bundle starts faster than forty modules.
  await build({
    entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/node/worker.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
  });
  chmodSync("dist/cli.js", 0o755);
}

function emitDeclarations(): void {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [tsc, "-p", "src/build/tsconfig.types.json"], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/kernel", { recursive: true });
for (const width of WIDTHS) await buildKernel(width, true, "dist/kernel");
await bundleForNode();
emitDeclarations();
