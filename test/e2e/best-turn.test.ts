import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { startPosition } from "../../src/game/position.js";
import { cli, json } from "../support/cli.js";

const SMALL = "--variant kalah --position 2,2,4,1/0/2,2,4,1/0";

// One at a time, as the advice has only two seconds.
describe("what to play", () => {
  test("the best turn for the game stands before a highest score that loses", async () => {
    const { status, stdout } = await cli("--variant capture --position 2,3,1,1,3/0/2,3,1,1,3/0");
    const advice =
      /Best for the game: a tie \(proven\)\n {2}4\n\nHighest score.*\n {2}5\n {2}With best play after it, North wins by 6\./;
    expect([status, stdout]).toEqual([0, expect.stringMatching(advice)]);
  });

  test("one line says so where the highest score is best too", async () => {
    const { stdout } = await cli("--variant kalah --pits 4 --seeds 3");
    expect(stdout).toMatch(
      /Best for the game: South wins by 6 \(proven\).*Highest score.*This is best for the game too/s,
    );
    expect(stdout).not.toContain("With best play");
  });

  test("an estimate is marked, changes no status, and gives the command that goes on", async () => {
    const { status, stdout } = await cli("--variant kalah --pits 9 --seeds 9 --zero-based --time 0.3");
    const [, command] = /\(an estimate\)\n.*To go on:\n {2}mancala-solve (analyze[^\n]*)/s.exec(stdout);
    const { answer } = await json(`${command} --depth 1`);
    expect([status, answer.position, command]).toEqual([
      0,
      startPosition(9, 9),
      expect.stringContaining("--zero-based"),
    ]);
  });

  test("analyze gives the whole turn first, and counts it from 0 if asked", async () => {
    // After pit 2, pits 3 and 4 are equally good.
    expect((await cli("analyze --pits 4 --seeds 3")).stdout).toMatch(/Play now: 2,[34]\n\nBest move: pit 2/);
    expect((await json("analyze --pits 4 --seeds 3 --zero-based")).answer.turn.join()).toMatch(/^1,[23]$/);
  });

  test("an answer with its turn can be read back as a file", async () => {
    const { stdout } = await cli("analyze --pits 4 --seeds 3 --moves 1 --json");
    expect(await json("analyze --file -", stdout)).toMatchObject({
      stderr: "",
      answer: { toMove: "north", proven: true },
    });
  });
});

test.each([
  [SMALL, true],
  ["", false],
  ...["--find both", "--target 99", "--csv", "--json"].map((flag) => [`${SMALL} ${flag}`, false]),
])("whether '%s' looks at the whole game: %s", async (args, looks) => {
  const run = vi.spyOn(Engine.prototype, "run");
  onTestFinished(() => run.mockRestore());
  await cli(args);
  expect(run.mock.calls.some(([{ call }]) => call === "analyze")).toBe(looks);
});
