// Builds dist/: the kernels, the command line and library, their type declarations, and the page.
// A build that is up to date is skipped, since npm 10 runs `prepare` on every `npx` in a clone. The arguments are:
//
//   checked    adds kernels with assertions, for the tests
//   training   adds kernels that record samples, for the cost network's trainer
//   named      keeps the names of the kernel's functions, for a profiler

import { execFile, execFileSync } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import { shippedBooks } from "./books.js";
import { isUpToDate, rebuild } from "./dist-folder.js";
import { embed, withEmbedded } from "./embed.js";
import { fingerprintOf } from "./fingerprint.js";
import { bundlePage } from "./page.js";
import { versionOf } from "./version.js";

const NODE_OPTIONS = { bundle: true, format: "esm", platform: "node", target: "node20", packages: "external" } as const;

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

/** The entries share chunks. `rules` is one so that the rules get a chunk of their own, without the engine. */
async function bundlePackage(outdir: string): Promise<void> {
  await build({
    entryPoints: {
      index: "src/index.ts",
      browser: "src/browser.ts",
      rules: "src/library/rules.ts",
      cli: "src/cli/main.ts",
      "thread-engine": "src/solvers/thread-engine.ts",
    },
    outdir,
    splitting: true,
    ...withEmbedded(outdir, "./web"),
    ...NODE_OPTIONS,
  });
  // CommonJS, because Node 20 can abort when a thread is ended while it is requiring an ES module.
  await build({
    entryPoints: ["src/solvers/worker.ts"],
    outfile: join(outdir, "worker.cjs"),
    ...NODE_OPTIONS,
    format: "cjs",
  });
  chmodSync(join(outdir, "cli.js"), 0o755);
}

function emitDeclarations(outdir: string): void {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [tsc, "-p", "src/build/tsconfig.types.json", "--outDir", outdir], {
    stdio: "inherit",
  });
}

async function buildAll(outdir: string): Promise<void> {
  for (const folder of ["embedded", "types", "web"]) mkdirSync(join(outdir, folder));
  const [, books] = await Promise.all([compileKernels(outdir), shippedBooks()]);
  embed(outdir, version, books);
  await bundlePackage(outdir);
  await bundlePage(join(outdir, "web"), withEmbedded(outdir, "."));
  emitDeclarations(join(outdir, "types"));
}

const version = versionOf(".");
const fingerprint = `${fingerprintOf(".")} ${version}${process.argv.includes("named") ? " named" : ""}`;
const extras = ["checked", "training"]
  .filter((name) => process.argv.includes(name))
  .flatMap((name) => WIDTHS.map((width) => `${name}/${kernelFileName(width)}`));
if (!isUpToDate("dist", fingerprint, extras)) await rebuild("dist", fingerprint, buildAll);
