// Imports run one way between folders. The linter finds any circle between files, of types too.

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

/** A part may import only from the parts above it. Those on one line may not import each other. docs/internals/architecture.md has the same list. */
const LAYERS = [
  ["game", "kernel"],
  ["text", "engine/basics"],
  ["engine/store", "engine/wasm"],
  ["engine/schedule"],
  ["engine/request.ts", "engine/storage.ts"],
  ["engine/tablebase", "engine/turn"],
  ["engine/search"],
  ["engine/engine"],
  ["opponent"],
  ["library", "embedded"],
  ["node", "browser"],
  ["files", "kgp"],
  ["queue"],
  ["solvers"],
  ["index.ts", "browser.ts", "cli", "web", "build"],
  ["tools"],
];
const BASICS = /^(limits|control|progress|contradiction|forecast|effort|tuning)\.ts$/;
/** These and no others may use Node's modules, or each other. */
const UNDER_NODE = ["node", "files", "kgp", "queue", "solvers", "index.ts", "cli", "build", "tools"];
const MAY_USE_PACKAGES = [...UNDER_NODE, "library", "web"];

function folderOf(path) {
  const [top, inner, deeper] = path.replace(/\.js$/, ".ts").split("/");
  if (top !== "engine") return top;
  return deeper || /^(request|storage)/.test(inner)
    ? `engine/${inner}`
    : `engine/${BASICS.test(inner) ? "basics" : "engine"}`;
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

test("every part has a layer", () => {
  expect(new Set(imports.map(({ file }) => folderOf(file)))).toEqual(new Set(LAYERS.flat()));
});

test.each(LAYERS.flatMap((parts, layer) => parts.map((part) => [part, layer])))(
  "%s imports only from above",
  (part, layer) => {
    const allowed = [
      part,
      ...LAYERS.slice(0, layer).flat(),
      "node:",
      ...(MAY_USE_PACKAGES.includes(part) ? ["npm"] : []),
    ];
    const isAllowed = (target) =>
      allowed.includes(target) && (UNDER_NODE.includes(part) || ![...UNDER_NODE, "node:"].includes(target));
    expect(imports.filter(({ file, target }) => folderOf(file) === part && !isAllowed(target))).toEqual([]);
  },
);
