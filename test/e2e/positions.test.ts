import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { legalPits, PLAYERS, rowsSeenBy, seedsInPits } from "../../src/game/position.js";
import { cli, json } from "../support/cli.js";

describe("positions", () => {
  test("are different, in range, repeatable, and read by --file", async () => {
    const flags = "positions --count 200 --seeds-left 4-10 --random-seed 3";
    const [{ stdout }, { answers }] = await Promise.all([cli(flags), json(flags)]);
    expect(new Set(stdout.trim().split("\n")).size).toBe(200);
    expect(new Set(answers.map(({ position }) => seedsInPits(position)))).toEqual(new Set([4, 5, 6, 7, 8, 9, 10]));
    expect((await json("analyze --file - --no-cache", stdout)).answers).toMatchObject(answers);
  });

  test("--undecided leaves out those that are decided, have one move, or repeat another's pits from either side", async () => {
    const kindsIn = async (flag) => {
      const { answers } = await json(`positions --count 1500 --seeds-left 2-8 --random-seed 3 ${flag}`);
      const pits = answers.map(
        ({ position }) => PLAYERS.map((player) => String(rowsSeenBy(position, player))).sort()[0],
      );
      const decided = answers.filter(({ position }) => Math.max(position[6], position[13]) > 24);
      return [decided.length, answers.filter((state) => legalPits(state).length < 2).length, 1500 - new Set(pits).size];
    };
    expect(Math.min(...(await kindsIn("")))).toBeGreaterThan(0);
    expect(await kindsIn("--undecided")).toEqual([0, 0, 0]);
  });

  test.each([
    ["--count 5000", "98035fb2abbd16f9"],
    ["--count 3000 --pits 3 --seeds 3", "6d6e7bbb549dc6a5"],
    ["--puzzles --count 20 --seeds-left 10-26 --no-cache", "18cd761730dd8630"],
  ])("%s gives the list that version 0.2.0 gave for the same seed", async (flags, digest) => {
    const { stdout } = await cli(`positions ${flags} --random-seed 7`);
    expect(createHash("sha256").update(stdout).digest("hex").slice(0, 16)).toBe(digest);
  });

  test.each([
    ["--pits 1 --seeds 1 --count 5", /only 1 different position/],
    ["--seeds-left 20-10", /seeds left must be/],
    ["--seeds-left 60-70", /48/],
  ])("%s is refused", async (flags, message) => {
    expect(await cli(`positions ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
