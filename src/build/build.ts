// Builds dist/: the kernels, the command line and library, their type declarations, and the page.
// The argument "checked" adds the kernels with assertions that the tests use. A build that is up to date is skipped,
// since npm 10 runs `prepare` on every `npx` in a clone.

import { execFile, execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { kernelFileName, WIDTHS } from "../engine/runtime/kernel.js";
import { isUpToDate, rebuild } from "./dist-folder.js";
import { fingerprintOf } from "./fingerprint.js";

/** The first versions with all that the page uses, WebAssembly SIMD above all. */
const BROWSERS = ["chrome110", "firefox121", "safari16.4"];
const NODE_OPTIONS = { bundle: true, format: "esm", platform: "node", target: "node20", packages: "external" } as const;
const PAGE_OPTIONS = { bundle: true, minify: true, target: BROWSERS };

/** Each width compiles in a plain Node process: loading the compiler through tsx takes longer than compiling does. */
async function compileKernels(outdir: string): Promise<void> {
  const { outputFiles } = await build({ entryPoints: ["src/build/kernel.ts"], ...NODE_OPTIONS, write: false });
  const script = ["--input-type=module", "--eval", outputFiles[0]?.text ?? ""];
  const compile = (width: string): Promise<unknown> =>
    promisify(execFile)(process.execPath, [...script, ...process.argv.slice(2), outdir, width]).catch(({ stderr }) => {
      // The error's own message would quote the whole script.
      throw new Error(stderr);
    });
  await Promise.all(WIDTHS.map(compile));
}

async function bundleForNode(outdir: string): Promise<void> {
  // One bundle starts faster than forty modules.
  await build({
    entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", lane: "src/node/lane.ts" },
    outdir,
    splitting: true,
    ...NODE_OPTIONS,
  });
  // CommonJS, because Node 20 can abort when a thread is ended while it is requiring an ES module.
  await build({
    entryPoints: ["src/node/worker.ts"],
    outfile: join(outdir, "worker.cjs"),
    ...NODE_OPTIONS,
    format: "cjs",
  });
  chmodSync(join(outdir, "cli.js"), 0o755);
}

async function bundlePage(outdir: string): Promise<void> {
  await build({
    entryPoints: { page: "src/web/main.ts", worker: "src/web/worker.ts" },
    outdir,
    ...PAGE_OPTIONS,
  });
  await build({ entryPoints: ["src/web/page.css"], outdir, ...PAGE_OPTIONS });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join("src/web", name), join(outdir, name));
}

function emitDeclarations(outdir: string): void {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [tsc, "-p", "src/build/tsconfig.types.json", "--outDir", outdir], {
    stdio: "inherit",
  });
}

async function buildAll(outdir: string): Promise<void> {
  for (const folder of ["kernel", "web"]) mkdirSync(join(outdir, folder));
  await compileKernels(outdir);
  await bundleForNode(outdir);
  await bundlePage(join(outdir, "web"));
  emitDeclarations(join(outdir, "types"));
}

const fingerprint = fingerprintOf(".");
const extras = process.argv.includes("checked") ? WIDTHS.map((width) => `checked/${kernelFileName(width)}`) : [];
if (!isUpToDate("dist", fingerprint, extras)) await rebuild("dist", fingerprint, buildAll);
