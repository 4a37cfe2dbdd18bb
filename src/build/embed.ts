// Writes the module "#embedded": the kernels, the books, the trained weights and the browser's helper thread, as JavaScript.
// Each is a file of its own, which is loaded on demand. The files go in the page's folder, which has to stand alone, and the
// library imports them from there, so that the package has each only once.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { packBook } from "../engine/store/book.js";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import type { ShippedBook } from "./books.js";
import { hashOf } from "./fingerprint.js";

/** The name and the kind of the kernel's one import. The flags of the memory's limits come next. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";

function packed(bytes: Uint8Array): string {
  return gzipSync(bytes, { level: 9 }).toString("base64");
}

/** The options for a bundle that has "#embedded" of `dist` in it, and imports the files from `pageFolder`. */
export function withEmbedded(dist: string, pageFolder: string): BuildOptions {
  return {
    alias: { "#embedded": resolve(dist, "embedded", "index.js") },
    plugins: [
      {
        name: "embedded files",
        setup: (build) =>
          build.onResolve({ filter: /^\.\.\/web\/[\w-]+-[0-9a-f]{8}\.js$/ }, ({ path }) => ({
            path: `${pageFolder}/${basename(path)}`,
            external: true,
          })),
      },
    ],
  };
}

/** The folder `embedded` of `dist` holds the compiled kernels, which give way to the module. */
export function embed(dist: string, version: string, shipped: readonly ShippedBook[]): void {
  const folder = join(dist, "embedded");
  const loader = (name: string, text: string): string => {
    const file = `${name}-${hashOf(text).slice(0, 8)}.js`;
    writeFileSync(join(dist, "web", file), `export default ${JSON.stringify(text)};\n`);
    return `() => import(${JSON.stringify(`../web/${file}`)})`;
  };
  const entry = (name: string, bytes: Uint8Array, fields: object): string =>
    `{ load: ${loader(name, packed(bytes))}, ${JSON.stringify(fields).slice(1)}`;
  const kernels = WIDTHS.map((width) => {
    const path = join(folder, kernelFileName(width));
    const bytes = readFileSync(path);
    rmSync(path);
    const sharedAt = bytes.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    return `${width}: ${entry(`kernel-${width}`, bytes, { sharedAt })}`;
  });
  const books = shipped.map(({ game, seeds, entries }) =>
    entry(`book-${game}-${seeds.max}seeds`, packBook(entries), { game, seeds }),
  );
  const networks = readdirSync("networks")
    .filter((file) => file.endsWith(".bin"))
    .map((file) => {
      const name = basename(file, ".bin");
      return `"${name}": ${entry(`network-${name}`, readFileSync(join("networks", file)), {})}`;
    });
  const [helper] = buildSync({
    entryPoints: ["src/browser/helper.ts"],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;

  const lines = [
    `export const VERSION = ${JSON.stringify(version)};`,
    `export const KERNELS = { ${kernels.join(", ")} };`,
    `export const BOOKS = [${books.join(", ")}];`,
    `export const NETWORKS = { ${networks.join(", ")} };`,
    `export const LINEAR_WEIGHTS = ${readFileSync("networks/linear.json", "utf8")};`,
    `export const loadHelper = ${loader("helper", helper?.text ?? "")};`,
  ];
  writeFileSync(join(folder, "index.js"), `${lines.join("\n")}\n`);
}
