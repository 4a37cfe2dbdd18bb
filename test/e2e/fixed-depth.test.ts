import { describe, expect, test } from "vitest";
import { cli, json } from "../support/cli.js";

describe("--depth", () => {
  const withoutStats = ({ stats: _, ...answer }) => answer;

  test.each(["analyze --seeds 6 --depth 9", "review --seeds 5 --moves 2,1,4,3 --depth 7"])(
    "%s is the same whatever the machine has",
    async (command) => {
      const runs = ["--workers 1 --memory 8M --no-cache", "--workers 2 --memory 1G"];
      const [small, large] = await Promise.all(runs.map((flags) => json(`${command} ${flags}`)));
      expect([small.status, large.status]).toEqual([0, 0]);
      expect(withoutStats(large.answer)).toEqual(withoutStats(small.answer));
    },
  );

  test("does not depend on the rows before", async () => {
    const { stdout } = await cli("positions --count 12 --seeds-left 8-40 --random-seed 1");
    const lines = stdout.trim().split("\n");
    const values = async (rows) =>
      (await json("analyze --file - --depth 7", rows.join("\n"))).answers.map(({ moves }) => moves);
    expect((await values(lines.toReversed())).toReversed()).toEqual(await values(lines));
  });
});
