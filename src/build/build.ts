// Builds dist/: the kernels, the command line and library, their type declarations, and the page.

import { execFile, execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { WIDTHS } from "../engine/kernel.js";

/** The first versions with all that the page uses, WebAssembly SIMD above all. */
const BROWSERS = ["chrome110", "firefox121", "safari16.4"];
const PAGE_OPTIONS = { outdir: "dist/web", bundle: true, minify: true, target: BROWSERS };

/** In a process of its own, as the compiler takes seconds and uses one core. */
async function compileKernel(width: string): Promise<void> {
  await promisify(execFile)(process.execPath, [...process.execArgv, "src/build/kernel.ts", width]);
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

async function bundlePage(): Promise<void> {
  await build({
    entryPoints: { page: "src/web/main.ts", worker: "src/web/worker.ts" },
    ...PAGE_OPTIONS,
  });
  await build({ entryPoints: ["src/web/page.css"], ...PAGE_OPTIONS });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join("src/web", name), join("dist/web", name));
}

function emitDeclarations(): void {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [tsc, "-p", "src/build/tsconfig.types.json"], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
for (const folder of ["dist/kernel", "dist/web"]) mkdirSync(folder, { recursive: true });
await Promise.all(WIDTHS.map(compileKernel));
await bundleForNode();
await bundlePage();
emitDeclarations();
