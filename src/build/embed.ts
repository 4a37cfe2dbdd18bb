// Writes the module "#embedded": the kernels, the books and the browser's helper thread, as JavaScript.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import { readBookFile } from "../node/book-file.js";

/** The name and the kind of the kernel's one import. The flags of the memory's limits come next. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";

/** `folder` holds the compiled kernels, which give way to their modules. Returns the path of the index. */
export function embed(folder: string): string {
  const entry = (name: string, text: string, fields: object): string => {
    writeFileSync(join(folder, `${name}.js`), `export default ${JSON.stringify(text)};\n`);
    return `{ load: () => import("./${name}.js"), ${JSON.stringify(fields).slice(1)}`;
  };
  const kernels = WIDTHS.map((width) => {
    const path = join(folder, kernelFileName(width));
    const bytes = readFileSync(path);
    rmSync(path);
    const sharedAt = bytes.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    return `${width}: ${entry(`kernel-${width}`, gzipSync(bytes, { level: 9 }).toString("base64"), { sharedAt })}`;
  });
  const books = readdirSync("book")
    .filter((name) => name.endsWith(".book"))
    .map((name) => {
      const game = basename(name, ".book");
      const { header, body } = readBookFile(join("book", name));
      return `"${game}": ${entry(`book-${game}`, body.toString("base64"), { seeds: header.seeds })}`;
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
    `export const KERNELS = { ${kernels.join(", ")} };`,
    `export const BOOKS = { ${books.join(", ")} };`,
    `export const loadHelper = () => import("./helper.js");`,
  ];
  writeFileSync(index, `${lines.join("\n")}\n`);
  return index;
}
