// Writes the module "#embedded": the kernels, the books, the trained weights and the browser's helper thread, as JavaScript.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { packBook } from "../engine/store/book.js";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import type { ShippedBook } from "./books.js";

/** The name and the kind of the kernel's one import. The flags of the memory's limits come next. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";

function packed(bytes: Uint8Array): string {
  return gzipSync(bytes, { level: 9 }).toString("base64");
}

/** `folder` holds the compiled kernels, which give way to their modules. Returns the path of the index. */
export function embed(folder: string, version: string, shipped: readonly ShippedBook[]): string {
  const entry = (name: string, text: string, fields: object): string => {
    writeFileSync(join(folder, `${name}.js`), `export default ${JSON.stringify(text)};\n`);
    return `{ load: () => import("./${name}.js"), ${JSON.stringify(fields).slice(1)}`;
  };
  const kernels = WIDTHS.map((width) => {
    const path = join(folder, kernelFileName(width));
    const bytes = readFileSync(path);
    rmSync(path);
    const sharedAt = bytes.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    return `${width}: ${entry(`kernel-${width}`, packed(bytes), { sharedAt })}`;
  });
  const books = shipped.map(({ game, seeds, entries }) =>
    entry(`book-${game}-${seeds.max}seeds`, packed(packBook(entries)), { game, seeds }),
  );
  const networks = readdirSync("networks")
    .filter((file) => file.endsWith(".bin"))
    .map((file) => {
      const name = basename(file, ".bin");
      return `"${name}": ${entry(`network-${name}`, packed(readFileSync(join("networks", file))), {})}`;
    });
  const [helper] = buildSync({
    entryPoints: ["src/browser/helper.ts"],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  entry("helper", helper?.text ?? "", {});

  const index = join(folder, "index.js");
  const lines = [
    `export const VERSION = ${JSON.stringify(version)};`,
    `export const KERNELS = { ${kernels.join(", ")} };`,
    `export const BOOKS = [${books.join(", ")}];`,
    `export const NETWORKS = { ${networks.join(", ")} };`,
    `export const LINEAR_WEIGHTS = ${readFileSync("networks/linear.json", "utf8")};`,
    `export const loadHelper = () => import("./helper.js");`,
  ];
  writeFileSync(index, `${lines.join("\n")}\n`);
  return index;
}
