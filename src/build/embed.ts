// Writes the module "#embedded": the kernels, the books, the proofs and the browser's helper thread, as JavaScript.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { nodeAt } from "../engine/proof/bounds.js";
import { Journal, type JournalRecord } from "../engine/proof/journal.js";
import { kernelFileName, WIDTHS } from "../engine/wasm/kernel.js";
import { pitCount } from "../game/position.js";
import { gameKey } from "../game/rules.js";
import { readBookFile } from "../node/book-file.js";

/** The name and the kind of the kernel's one import. The flags of the memory's limits come next. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";

/** What a journal of values proves, and its name among PROOFS. A journal of a first turn gives nothing. */
function proofIn(path: string): { name: string; bounds: object }[] {
  const [{ rules }, ...lines] = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const records: JournalRecord[] = lines.filter(({ kind }) => kind === "leaf" || kind === "step");
  const journal = new Journal(records);
  const nodes = records.map(nodeAt).sort((a, b) => b.seeds - a.seeds);
  const bounds = Object.fromEntries(nodes.map((node) => [node.key, journal.known(node)]));
  return nodes
    .slice(0, 1)
    .map(({ position, seeds }) => ({ name: `${gameKey(rules, pitCount(position))}-${seeds}seeds`, bounds }));
}

/** `folder` holds the compiled kernels, which give way to their modules. Returns the path of the index. */
export function embed(folder: string, version: string): string {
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
  const proofs = readdirSync("results")
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => proofIn(join("results", name)))
    .map(
      ({ name, bounds }) =>
        `"${name}": ${entry(`proof-${name}`, gzipSync(JSON.stringify(bounds), { level: 9 }).toString("base64"), {})}`,
    );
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
    `export const BOOKS = { ${books.join(", ")} };`,
    `export const PROOFS = { ${proofs.join(", ")} };`,
    `export const loadHelper = () => import("./helper.js");`,
  ];
  writeFileSync(index, `${lines.join("\n")}\n`);
  return index;
}
