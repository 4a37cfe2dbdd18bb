import { readdirSync, writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { TableFiles } from "../../src/node/table-files.js";
import { scratch } from "../support/cli.js";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});

const NAME = { rules: { sowing: "single", capture: "both", leftovers: "owner" }, pits: 6, seeds: 10 };
const LAYER = new Uint8Array(1000).fill(3);

test.each([
  ["counts as stored if the layer is there whole", () => {}, []],
  [
    "gets a note if what is there is damaged",
    (path) => writeFileSync(path, "half"),
    [expect.stringContaining("EPERM")],
  ],
])("a rename that is refused, as on Windows, %s", async (_name, change, expected) => {
  const notes = [];
  const files = new TableFiles(scratch(), (note) => notes.push(note));
  await files.save(NAME, LAYER, () => false);
  change((await files.list())[0].path);
  rename.mockRejectedValueOnce(Object.assign(new Error("refused"), { code: "EPERM" }));
  await files.save(NAME, LAYER, () => false);
  expect(notes).toEqual(expected);
  expect(readdirSync(files.folder)).toHaveLength(1);
});
