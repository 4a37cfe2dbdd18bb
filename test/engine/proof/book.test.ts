import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Book, packBook } from "../../../src/engine/proof/book.js";
import { boundsAfter, edgesOf, nodeOf } from "../../../src/engine/proof/bounds.js";
import { parsePosition } from "../../../src/game/notation.js";
import { seedsInPits, startPosition } from "../../../src/game/position.js";
import { seededRandom, shuffled } from "../../../src/game/random.js";
import { analyze } from "../../../src/index.js";
import { openBook } from "../../../src/node/book-file.js";
import { ROOT } from "../../support/cli.js";

const FOLDER = join(ROOT, "book");
const NAMES = readdirSync(FOLDER).filter((name) => name.endsWith(".book"));

test("a book gives back what was packed, and nothing else", () => {
  const entries = [
    { position: "1,2/0/3,4/0", value: -3, pit: 2 },
    { position: "1,2/0/0,4/0", value: 0 },
    { position: "0,2/0/3,4/0", value: 9, pit: 2 },
  ];
  const book = new Book(packBook(entries), 2);
  for (const { position, value, pit } of entries)
    expect(book.find(parsePosition(position))).toEqual({ lower: value, upper: value, pit });
  expect(book.find([1, 2, 0, 3, 3, 0])).toBeUndefined();
});

test("the books are under 300 KB in all", () => {
  expect(NAMES).toContain("single-both-owner-6pits.book");
  expect(NAMES.reduce((all, name) => all + statSync(join(FOLDER, name)).size, 0)).toBeLessThanOrEqual(300_000);
});

describe.each(NAMES)("%s", (name) => {
  const { book, header } = openBook(join(FOLDER, name));
  const known = ({ position, seeds }) => book.find(position) ?? { lower: -seeds, upper: seeds };

  test("no entry is at odds with the entries after its moves", () => {
    let followed = 0;
    const wrong = book.records().filter(({ position, lower: value, pit }) => {
      const edges = edgesOf(header.rules, nodeOf(parsePosition(position), "south"));
      const moves = edges.map((edge) => boundsAfter(edge, known));
      const best = moves[edges.findIndex((edge) => edge.pit === pit)];
      followed += Number(best?.lower === value);
      return !best || best.upper < value || moves.some(({ lower }) => lower > value);
    });
    expect(wrong).toEqual([]);
    expect(followed).toBeGreaterThan(book.size / 10);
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
