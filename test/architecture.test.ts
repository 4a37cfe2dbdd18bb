import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

/** What each folder may import besides itself. "outside" is Node and npm packages. */
const MAY_IMPORT = {
  game: [],
  kernel: [],
  engine: ["game"],
  node: ["engine", "game", "outside"],
  cli: ["node", "engine", "game", "outside"],
  web: ["engine", "game"],
};

test.each(Object.entries(MAY_IMPORT))("%s imports only from %j", (folder, allowed) => {
  const files = readdirSync(join(ROOT, "src", folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const imports = files.flatMap((name) => {
    const from = posix.dirname(posix.join(folder, name.replaceAll("\\", "/")));
    const source = readFileSync(join(ROOT, "src", folder, name), "utf8");
    return [...source.matchAll(/(?: from |import\()"([^"]+)"/g)].map(([, path]) => ({
      name,
      target: path.startsWith(".") ? posix.join(from, path).split("/")[0] : "outside",
    }));
  });
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ target }) => target !== folder && !allowed.includes(target))).toEqual([]);
});
