// Builds dist/: the kernels, the command line and library, their type declarations, and the page.
// The argument "checked" adds the kernels with assertions that the tests use.

import { execFile, execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { WIDTHS } from "../engine/runtime/kernel.js";

/** The first versions with all that the page uses, WebAssembly SIMD above all. */
const BROWSERS = ["chrome110", "firefox121", "safari16.4"];
const NODE_OPTIONS = { bundle: true, format: "esm", platform: "node", target: "node20", packages: "external" } as const;
const PAGE_OPTIONS = { outdir: "dist/web", bundle: true, minify: true, target: BROWSERS };

/** Each width compiles in a plain Node process: loading the compiler through tsx takes longer than compiling does. */
async function compileKernels(): Promise<void> {
  const { outputFiles } = await build({ entryPoints: ["src/build/kernel.ts"], ...NODE_OPTIONS, write: false });
  const script = ["--input-type=module", "--eval", outputFiles[0]?.text ?? ""];
  const compile = (width: string): Promise<unknown> =>
    promisify(execFile)(process.execPath, [...script, ...process.argv.slice(2), width]).catch(({ stderr }) => {
      // The error's own message would quote the whole script.
      throw new Error(stderr);
    });
  await Promise.all(WIDTHS.map(compile));
}

async function bundleForNode(): Promise<void> {
  // One bundle starts faster than forty modules.
  await build({
    entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" },
    outdir: "dist",
    splitting: true,
    ...NODE_OPTIONS,
  });
  // CommonJS, because Node 20 can abort when a thread is ended while it is requiring an ES module.
  await build({ entryPoints: ["src/node/worker.ts"], outfile: "dist/worker.cjs", ...NODE_OPTIONS, format: "cjs" });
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
await compileKernels();
await bundleForNode();
await bundlePage();
emitDeclarations();
