import { describe, expect, test } from "vitest";
import { seedsInPits } from "../../src/game/position.js";
import { cli, json } from "../support/cli.js";

describe("positions", () => {
  test("are different, in range, repeatable, and read by --file", async () => {
    const flags = "positions --count 200 --seeds-left 4-10 --random-seed 3";
    const [{ stdout }, { answers }] = await Promise.all([cli(flags), json(flags)]);
    expect(new Set(stdout.trim().split("\n")).size).toBe(200);
    expect(new Set(answers.map(({ position }) => seedsInPits(position)))).toEqual(new Set([4, 5, 6, 7, 8, 9, 10]));
    expect((await json("analyze --file - --no-cache", stdout)).answers).toMatchObject(answers);
  });

  test.each([
    ["--pits 1 --seeds 1 --count 5", /only 1 different position/],
    ["--seeds-left 20-10", /seeds left must be/],
    ["--seeds-left 60-70", /48/],
  ])("%s is refused", async (flags, message) => {
    expect(await cli(`positions ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
