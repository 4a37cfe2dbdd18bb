import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { TableFiles } from "../../src/files/table-files.js";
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
  expect(readdirSync(join(files.folder, "searches"))).toHaveLength(1);
});

describe("past the cap", () => {
  /** A folder with room for three layers. A layer is named by its pits and seeds, such as "6:10". */
  function cache() {
    const files = new TableFiles(scratch(), expect.unreachable, 3500);
    const nameOf = (layer) => ({ ...NAME, pits: Number(layer.split(":")[0]), seeds: Number(layer.split(":")[1]) });
    let clock = 0;
    const journals = join(files.folder, "journals");
    mkdirSync(journals);
    return {
      files,
      load: (layer, isKept) => files.load(nameOf(layer), new Uint8Array(LAYER.length), () => false, isKept),
      async save(layers, isKept) {
        for (const layer of layers) {
          await files.save(nameOf(layer), LAYER, () => false, isKept);
          const { path } = (await files.list()).find(({ pits, seeds }) => `${pits}:${seeds}` === layer) ?? {};
          if (path) utimesSync(path, ++clock, clock);
        }
      },
      addJournal(name, bytes) {
        writeFileSync(join(journals, `v2-${name}.jsonl`), "x".repeat(bytes));
        utimesSync(join(journals, `v2-${name}.jsonl`), ++clock, clock);
      },
      stored: async () => [
        ...(await files.list()).map(({ pits, seeds }) => `${pits}:${seeds}`),
        ...readdirSync(journals),
      ],
    };
  }

  test("the least recently used game loses its largest layer first", async () => {
    const { save, load, stored } = cache();
    await save(["3:10", "4:10", "4:11"]);
    await load("3:10");
    await save(["6:10"]);
    expect(await stored()).toEqual(["3:10", "4:10", "6:10"]);
    await save(["6:11", "6:12", "6:13"]);
    expect(await stored()).toEqual(["6:10", "6:11", "6:12"]);
  });

  test("a search deletes nothing that the user built, even if a search made it first or has mended it", async () => {
    const { save, load, stored } = cache();
    await save(["3:10"]);
    await load("3:10", true);
    await save(["3:11", "3:12", "3:13"], true);
    await save(["3:13", "4:10", "4:11", "4:12", "6:10", "6:11", "6:12"]);
    expect(await stored()).toEqual(["3:10", "3:11", "3:12", "3:13", "6:10", "6:11", "6:12"]);
  });

  test("journals count, and go only when no table is left", async () => {
    const { files, save, addJournal, stored } = cache();
    addJournal("old", 2000);
    await save(["3:10", "4:10", "4:11"]);
    expect(await stored()).toEqual(["4:10", "v2-old.jsonl"]);
    addJournal("new", 2000);
    await files.makeRoom();
    expect(await stored()).toEqual(["v2-new.jsonl"]);
  });
});
