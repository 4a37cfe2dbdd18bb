// Imports run one way between folders. The linter finds any circle between files, of types too.

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

/** The files at the top of engine/, such as request.ts and control.ts, which its folders share. */
const SHARED = ["engine", "game"];
const PARTS = ["engine/wasm", "engine/proof", "engine/tablebase", "engine/search", "engine/turn"];
const ENGINE = ["engine/engine", ...PARTS, ...SHARED];

/** What each folder may import besides itself. "node:" is Node's own modules, and "npm" any package. */
const MAY_IMPORT = {
  game: [],
  text: ["game"],
  kernel: [],
  engine: ["engine/wasm", "engine/proof", "game"],
  "engine/wasm": SHARED,
  "engine/proof": SHARED,
  "engine/tablebase": ["engine/wasm", "engine/proof", ...SHARED],
  "engine/search": ["engine/wasm", "engine/proof", "engine/tablebase", ...SHARED],
  "engine/turn": ["engine/wasm", "engine/proof", ...SHARED],
  "engine/engine": ENGINE,
  opponent: ENGINE,
  embedded: ENGINE,
  library: [...ENGINE, "opponent", "npm"],
  node: [...ENGINE, "embedded", "library", "npm", "node:"],
  browser: [...ENGINE, "embedded", "library"],
  cli: [...ENGINE, "library", "node", "opponent", "text", "npm", "node:"],
  web: [...ENGINE, "library", "browser", "opponent", "text", "npm"],
  build: ["engine/wasm", "engine/proof", "game", "node", "npm", "node:"],
  "index.ts": [...ENGINE, "library", "node"],
  "browser.ts": [...ENGINE, "library", "browser"],
};

function folderOf(path) {
  const [top, inner, deeper] = path.replace(/\.js$/, ".ts").split("/");
  if (top === "engine" && ["engine.ts", "perft.ts", "claims.ts"].includes(inner)) return "engine/engine";
  return top === "engine" && deeper ? `${top}/${inner}` : top;
}

function targetOf(file, path) {
  if (path.startsWith(".")) return folderOf(posix.join(posix.dirname(file), path));
  // These are made by the build.
  if (path.startsWith("#")) return folderOf(file);
  return isBuiltin(path) ? "node:" : "npm";
}

const imports = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => name.replaceAll("\\", "/"))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?: from |import[ (])"([^"]+)"/g)].map(([, path]) => ({
      file,
      target: targetOf(file, path),
    })),
  );

test("every folder has a rule", () => {
  expect(new Set(imports.map(({ file }) => folderOf(file)))).toEqual(new Set(Object.keys(MAY_IMPORT)));
});

test.each(Object.entries(MAY_IMPORT))("%s imports only from %j", (folder, allowed) => {
  const strays = imports.filter(
    ({ file, target }) => folderOf(file) === folder && ![folder, ...allowed].includes(target),
  );
  expect(strays).toEqual([]);
});
