// Builds the page as a folder for any static host.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { hashOf } from "./fingerprint.js";

/** The first versions with all that the page uses, WebAssembly SIMD above all. */
const OPTIONS = { bundle: true, minify: true, target: ["chrome110", "firefox121", "safari16.4"] };
/** These keep their names, so their addresses carry the version. A chunk's name has its hash. */
const ENTRIES = { page: resolve("src/web/main.tsx"), worker: resolve("src/web/engine/worker.ts") };
const VERSIONED = ["page.js", "worker.js", "page.css"];

export async function bundlePage(outdir: string, alias: Record<string, string>): Promise<void> {
  // A chunk's hash covers its sources' relative paths. From here those are the same in every draft, so a book that has
  // not changed keeps its name.
  const absWorkingDir = resolve(outdir);
  await build({ entryPoints: ENTRIES, absWorkingDir, outdir: ".", alias, format: "esm", splitting: true, ...OPTIONS });
  await build({ entryPoints: ["src/web/styles/page.css"], outdir, ...OPTIONS });
  cpSync("src/web/static", outdir, { recursive: true });

  const names = readdirSync(outdir).sort();
  const version = hashOf(Buffer.concat(names.map((name) => readFileSync(join(outdir, name))))).slice(0, 12);
  const index = join(outdir, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replaceAll("VERSION", version));
  // A book or a value network is fetched only when its game is in use.
  const onDemand = names.filter((name) => /^(book|network-value)-/.test(name));
  const files = names
    .filter((name) => name !== "index.html" && !onDemand.includes(name))
    .map((name) => (VERSIONED.includes(name) ? `${name}?v=${version}` : name));
  const define = {
    VERSION: JSON.stringify(version),
    FILES: JSON.stringify(files),
    ON_DEMAND: JSON.stringify(onDemand),
  };
  await build({ entryPoints: ["src/web/service-worker.ts"], outdir, define, ...OPTIONS });
}
