import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

const RUNTIME = ["engine/runtime", "game"];
const ENGINE = ["engine", "engine/jobs", "engine/minimax", "engine/sequence", ...RUNTIME];

/** What each folder may import besides itself. "outside" is Node and npm packages. */
const MAY_IMPORT = {
  game: [],
  text: ["game"],
  kernel: [],
  "engine/runtime": ["game"],
  "engine/sequence": RUNTIME,
  "engine/minimax": RUNTIME,
  "engine/jobs": ["engine/minimax", "engine/sequence", ...RUNTIME],
  engine: ENGINE,
  opponent: ENGINE,
  embedded: [...ENGINE, "outside"],
  library: [...ENGINE, "opponent", "outside"],
  node: [...ENGINE, "embedded", "library", "outside"],
  browser: [...ENGINE, "embedded", "library", "outside"],
  cli: [...ENGINE, "node", "opponent", "text", "outside"],
  web: [...ENGINE, "opponent", "text", ".", "outside"],
  build: [...RUNTIME, "node", "outside"],
  ".": [...ENGINE, "library", "node", "browser"],
};

function folderOf(path) {
  const [top, inner] = posix.dirname(path).split("/");
  return top === "engine" && inner ? `${top}/${inner}` : top;
}

const imports = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => name.replaceAll("\\", "/"))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?: from |import\()"([^"]+)"/g)].map(([, path]) => ({
      file,
      target: path.startsWith(".") ? folderOf(posix.join(posix.dirname(file), path)) : "outside",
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
