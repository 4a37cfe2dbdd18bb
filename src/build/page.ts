// Builds the page as a folder for any static host.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { hashOf } from "./fingerprint.js";

/** The first versions with all that the page uses, WebAssembly SIMD above all. */
const OPTIONS = { bundle: true, minify: true, target: ["chrome110", "firefox121", "safari16.4"] };
const ENTRIES = { page: resolve("src/web/main.tsx"), worker: resolve("src/web/engine/worker.ts") };
const NAMED = { entryNames: "[name]-[hash]", ...OPTIONS };
/** A book or a network is fetched only when its game is in use, except for those of Kalah's usual board. */
const ON_DEMAND = /^(book|network-(value|order|cost))-(?!single-both-owner-6pits-(48seeds-)?\w+\.js)/;

export async function bundlePage(outdir: string, embedded: BuildOptions): Promise<void> {
  // A chunk's hash covers its sources' relative paths. From here those are the same in every draft, so a chunk that has
  // not changed keeps its name.
  const absWorkingDir = resolve(outdir);
  await build({
    entryPoints: ENTRIES,
    absWorkingDir,
    outdir: ".",
    format: "esm",
    splitting: true,
    ...embedded,
    ...NAMED,
  });
  await build({ entryPoints: ["src/web/styles/page.css"], outdir, ...NAMED });
  cpSync("src/web/static", outdir, { recursive: true });

  const names = readdirSync(outdir).sort();
  const version = hashOf(Buffer.concat(names.map((name) => readFileSync(join(outdir, name))))).slice(0, 12);
  const hashed = (name: string): string => names.find((it) => it.replace(/-\w+\./, ".") === name) ?? name;
  const index = join(outdir, "index.html");
  writeFileSync(
    index,
    readFileSync(index, "utf8")
      .replace("VERSION", version)
      .replace(/(page|worker)\.(js|css)/g, hashed),
  );
  const digestsOf = (files: string[]): string => {
    const digestOf = (name: string): string =>
      `sha256-${createHash("sha256")
        .update(readFileSync(join(outdir, name)))
        .digest("base64")}`;
    return JSON.stringify(Object.fromEntries(files.map((name) => [name, digestOf(name)])));
  };
  const define = {
    VERSION: JSON.stringify(version),
    FILES: digestsOf(names.filter((name) => name !== "index.html" && !ON_DEMAND.test(name))),
    ON_DEMAND: digestsOf(names.filter((name) => ON_DEMAND.test(name))),
  };
  await build({ entryPoints: ["src/web/service-worker.ts"], outdir, define, ...OPTIONS });
}
