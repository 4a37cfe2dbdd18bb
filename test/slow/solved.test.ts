import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { solvedMarkdown } from "../../src/tools/results/solved.js";
import { reference } from "../support/data.js";

const stored = (name) => readFileSync(new URL(`../../results/${name}`, import.meta.url), "utf8");
const cells = JSON.parse(stored("solved.json"));
const cellOf = ({ variant, pits, seeds }) =>
  cells.find((cell) => cell.variant === variant && cell.pits === pits && cell.seeds === seeds);

test("the solved table has every published and computed start value, exactly", () => {
  expect(cells).toHaveLength(5 * 8 * 8);
  const rows = reference("start-values").filter(cellOf);
  expect(rows.length).toBeGreaterThan(50);
  for (const { value, ...board } of rows) expect(cellOf(board)).toMatchObject({ lower: value, upper: value });
});

test("its values under the pie rule are the reference's", () => {
  const rows = reference("pie").filter(({ variant }) => variant === "standard");
  expect(rows.length).toBeGreaterThan(0);
  const found = rows.map((row) => cellOf(row)[row.pie === "turn" ? "pieTurn" : "pieMove"].lower);
  expect(found).toEqual(rows.map(({ values }) => Math.max(...values)));
});

test("its page is drawn from it", () => {
  expect(stored("solved.md")).toBe(solvedMarkdown(cells));
});
