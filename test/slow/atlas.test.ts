import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { leadOf } from "../../src/game/position.js";
import { VARIANTS } from "../../src/game/rules.js";
import { replay } from "../../src/index.js";
import { atlasHeatMap } from "../../src/tools/results/atlas/heat-map.js";
import { atlasMarkdown } from "../../src/tools/results/atlas/markdown.js";
import { reference } from "../support/data.js";

const stored = (name) => readFileSync(new URL(`../../results/${name}`, import.meta.url), "utf8");
const atlas = JSON.parse(stored("atlas.json"));

test("every stored line plays out, within one turn, to its score", () => {
  expect(atlas.cells).toHaveLength(3 * 12 * 12);
  for (const { variant, pits, seeds, shortest, max } of atlas.cells) {
    for (const line of [shortest, max].filter(Boolean)) {
      const { steps, position, over } = replay({ variant, pits, seeds, moves: line.moves });
      expect(steps.every(({ player }) => player === "south")).toBe(true);
      expect(steps.at(-1).score).toBe(line.score);
      if (line === shortest) expect(line.score > pits * seeds || (over && leadOf(position, "south") > 0)).toBe(true);
    }
    expect(max.score).toBeLessThanOrEqual(max.bound);
  }
});

test("the atlas agrees with the reference", () => {
  const rows = reference("first-turn").filter(({ capture }) => capture !== "both");
  for (const { pits, seeds, capture, max } of rows) {
    const cell = atlas.cells.find(
      (it) => it.pits === pits && it.seeds === seeds && VARIANTS[it.variant].capture === capture,
    );
    expect(cell.max).toMatchObject({ ...max, proven: true });
  }
});

test("the table and the picture are those of the JSON", () => {
  expect(stored("atlas.md")).toBe(atlasMarkdown(atlas));
  expect(stored("atlas.svg")).toBe(atlasHeatMap(atlas));
});
