import { readdirSync, utimesSync, writeFileSync } from "node:fs";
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

test("past the cap, the layers of other games go, the least recently used first", async () => {
  const files = new TableFiles(scratch(), expect.unreachable, 3500);
  const save = (pits, seeds = 10, mayEvict = true) =>
    files.save({ ...NAME, pits, seeds }, LAYER, () => false, mayEvict);
  const stored = async () => (await files.list()).map(({ pits }) => pits);
  for (const pits of [3, 4, 5]) await save(pits);
  for (const { path, pits } of await files.list()) utimesSync(path, pits, pits);
  await files.load({ ...NAME, pits: 3 }, new Uint8Array(LAYER.length), () => false);
  await save(6);
  expect(await stored()).toEqual([3, 5, 6]);
  await save(7, 10, false);
  expect(await stored()).toEqual([3, 5, 6, 7]);
  for (const seeds of [11, 12, 13]) await save(6, seeds);
  expect(await stored()).toEqual([6, 6, 6, 6]);
});
