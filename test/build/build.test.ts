import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { isUpToDate, rebuild } from "../../src/build/dist-folder.js";
import { filesUnder, fingerprintOf } from "../../src/build/fingerprint.js";
import { scratch } from "../support/cli.js";

const FIRST = { "cli.js": "one", "chunk-A.js": "a", "kernel/narrow.wasm": "kernel" };
const SECOND = { "cli.js": "two", "chunk-B.js": "b", "kernel/narrow.wasm": "kernel" };

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

const contents = (folder) =>
  Object.fromEntries(filesUnder(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
const build = (dist, fingerprint, files) => rebuild(dist, fingerprint, async (draft) => write(draft, files));

async function built() {
  const dist = join(scratch(), "dist");
  await build(dist, "first", FIRST);
  return dist;
}

test("a build is up to date only with the same sources and all of its files", async () => {
  const dist = await built();
  expect(isUpToDate(dist, "first")).toBe(true);
  expect(isUpToDate(dist, "second")).toBe(false);
  expect(isUpToDate(dist, "first", ["checked/narrow.wasm"])).toBe(false);
  rmSync(join(dist, "chunk-A.js"));
  expect(isUpToDate(dist, "first")).toBe(false);
  expect(isUpToDate(join(dist, "nowhere"), "first")).toBe(false);
});

test("a build that is under way or has failed leaves the last one whole", async () => {
  const dist = await built();
  const failing = rebuild(dist, "second", async (draft) => {
    write(draft, SECOND);
    expect(contents(dist)).toEqual(FIRST);
    throw new Error("does not compile");
  });
  await expect(failing).rejects.toThrow("does not compile");
  expect(isUpToDate(dist, "first")).toBe(true);
});

test("a replaced chunk stays for running commands, is not shipped, and goes once it is long replaced", async () => {
  const dist = await built();
  const chunk = join(dist, "chunk-A.js");
  utimesSync(chunk, 0, 0);
  for (const fingerprint of ["second", "third"]) {
    await build(dist, fingerprint, SECOND);
    expect(contents(dist)).toEqual({ ...FIRST, ...SECOND });
    expect(readFileSync(join(dist, ".npmignore"), "utf8").match(/chunk.*/g)).toEqual(["chunk-A.js"]);
  }
  utimesSync(chunk, 0, 0);
  await build(dist, "fourth", SECOND);
  expect(existsSync(chunk)).toBe(false);
});

test("the fingerprint follows the sources, the settings and the tools, and nothing else", () => {
  const root = scratch();
  const tools = ["assemblyscript", "esbuild", "typescript"].map((tool) => `node_modules/${tool}/package.json`);
  const inputs = [
    "package.json",
    "tsconfig.json",
    "src/kernel/board.ts",
    "networks/x.bin",
    "book/a.book",
    "results/a.jsonl",
    ...tools,
  ];
  write(root, Object.fromEntries(inputs.map((name) => [name, ""])));
  for (const name of [...inputs, "src/new.ts", "README.md"]) {
    const before = fingerprintOf(root);
    write(root, { [name]: "changed" });
    expect(fingerprintOf(root) === before, name).toBe(name === "README.md");
  }
});
