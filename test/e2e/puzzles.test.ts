import { describe, expect, test } from "vitest";
import { playMove as playByRules } from "../../src/game/move.js";
import { analyze, positions } from "../../src/index.js";
import { json } from "../support/cli.js";

describe("puzzles", () => {
  test.each(["standard", "avalanche", "mangala"])(
    "under %s each has one winning move, which does not bank the most",
    async (variant) => {
      const options = { variant, puzzles: true, count: 8, seedsLeft: "6-16", randomSeed: 3, cache: false };
      const puzzles = await positions(options);
      expect(puzzles).toHaveLength(8);
      for (const puzzle of puzzles) {
        const { moves } = await analyze({ ...puzzle, cache: false });
        const scores = new Map(moves.map(({ pit }) => [pit, playByRules(puzzle.rules, puzzle, pit).score]));
        expect(moves.length).toBeGreaterThan(2);
        expect(moves.filter(({ value }) => value > 0).map(({ pit }) => pit)).toEqual([puzzle.best]);
        expect(scores.get(puzzle.best)).toBeLessThan(Math.max(...scores.values()));
      }
      const flags = `--variant ${variant} --puzzles --count 8 --seeds-left 6-16 --random-seed 3 --no-cache`;
      expect((await json(`positions ${flags}`)).answers).toEqual(puzzles);
    },
  );

  test("a game that has none is refused", async () => {
    await expect(positions({ pits: 2, seeds: 2, puzzles: true })).rejects.toThrow(/only 0 puzzles/);
  });

  test("the library lists the command's positions", async () => {
    expect(await positions({ count: 3, randomSeed: 1 })).toEqual(
      (await json("positions --count 3 --random-seed 1")).answers,
    );
  });
});
