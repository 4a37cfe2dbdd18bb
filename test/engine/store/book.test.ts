import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bookAt, proofAt } from "../../../src/build/books.js";
import { Book, packBook } from "../../../src/engine/store/book.js";
import { edgesOf, nodeOf } from "../../../src/engine/store/bounds.js";
import { formatBook, openBook } from "../../../src/files/book-file.js";
import { parsePosition } from "../../../src/game/notation.js";
import { seedsInPits, startPosition } from "../../../src/game/position.js";
import { seededRandom, shuffled } from "../../../src/game/random.js";
import { analyze } from "../../../src/index.js";
import { ROOT, scratch } from "../../support/cli.js";

const FOLDER = join(ROOT, "book");
const NAMES = readdirSync(FOLDER).filter((name) => name.endsWith(".book"));

test("a book gives back what was packed, and nothing else", () => {
  const entries = [
    { position: "1,2/0/3,4/0", lower: -3, upper: -3, pit: 2 },
    { position: "1,2/0/0,4/0", lower: -7, upper: 0 },
    { position: "0,2/0/3,4/0", lower: 9, upper: 9, pit: 2 },
  ];
  const book = new Book(packBook(entries), 2);
  for (const { position, ...bounds } of entries) expect(book.find(parsePosition(position))).toEqual(bounds);
  expect(book.find([1, 2, 0, 3, 3, 0])).toBeUndefined();
});

test("the books are under 300 KB in all", () => {
  expect(NAMES).toContain("single-both-owner-6pits.book");
  expect(NAMES.reduce((all, name) => all + statSync(join(FOLDER, name)).size, 0)).toBeLessThanOrEqual(300_000);
});

describe.each(NAMES)("%s", (name) => {
  const { book, header } = openBook(join(FOLDER, name));

  test("the build refuses it if an entry is at odds with the entries after its moves", () => {
    const path = join(scratch(), name);
    const entries = book.records();
    const start = entries.findIndex(({ position }) => position === "4,4,4,4,4,4/0/4,4,4,4,4,4/0");
    writeFileSync(path, formatBook(header, entries.with(start, { ...entries[start], lower: -40, upper: -40 })));
    expect(() => bookAt(path)).toThrow(/contradicts its moves/);
  });

  test("a sample of its cheaper entries is proven again without it", async () => {
    const seedsOf = ({ position }) => seedsInPits(parsePosition(position));
    const most = header.rules.sowing === "single" ? 34 : 24;
    const sample = shuffled(
      book.records().filter((record) => seedsOf(record) <= most),
      seededRandom(Number(process.env.SEED ?? 1)),
    ).slice(0, 6);
    expect(sample).toHaveLength(6);
    for (const { position, lower } of sample) {
      expect(await analyze({ rules: header.rules, position, best: true, cache: false })).toMatchObject({
        value: lower,
        proven: true,
      });
    }
  });
});

test("Kalah's book has every position within six moves of the start", () => {
  const { book, header } = openBook(join(FOLDER, "single-both-owner-6pits.book"));
  let level = [nodeOf(startPosition(6, 4), "south")];
  for (let ply = 0; ply < 6; ply++)
    level = level.flatMap((node) => edgesOf(header.rules, node).map(({ child }) => child));
  expect([level.length, level.filter(({ position }) => !book.find(position)).length]).toEqual([23_233, 0]);
});

test("the build refuses a journal with a step that does not follow", async () => {
  const path = join(scratch(), "proof.jsonl");
  const header = {
    format: "mancala-journal",
    version: 1,
    rules: { sowing: "single", capture: "both", leftovers: "owner" },
  };
  const step = { kind: "step", position: "3,3,3/0/3,3,3/0", lower: 6, upper: 6, pit: 1 };
  writeFileSync(path, [header, step].map((line) => `${JSON.stringify(line)}\n`).join(""));
  await expect(proofAt(path)).rejects.toThrow(/wrong at line 2/);
});
