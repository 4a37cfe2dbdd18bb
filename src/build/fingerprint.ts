// What a build is made from, as one hash, so that a build which would change nothing can be skipped.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

const SETTINGS = ["package.json", "tsconfig.json"];
const TOOLS = ["assemblyscript", "esbuild", "typescript"].map((tool) => `node_modules/${tool}/package.json`);

/** The files under a folder, named from it with forward slashes. Hidden ones are no part of a build. */
export function filesUnder(root: string, folder = ""): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) => {
      const name = posix.join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(root, name) : [name];
    })
    .sort();
}

export function hashOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** By content, as a checkout changes the times of files that it leaves the same. */
export function fingerprintOf(root: string): string {
  const books = filesUnder(root, "book").filter((name) => name.endsWith(".book"));
  const proofs = filesUnder(root, "results").filter((name) => name.endsWith(".jsonl"));
  const inputs = [
    ...SETTINGS,
    ...TOOLS,
    ...books,
    ...proofs,
    ...filesUnder(root, "networks"),
    ...filesUnder(root, "src").filter((name) => !name.startsWith("src/tools/")),
  ];
  return hashOf(inputs.map((name) => `${hashOf(readFileSync(join(root, name)))} ${name}`).join("\n"));
}
