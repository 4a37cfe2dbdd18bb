import { describe, expect, test } from "vitest";
import { cli, json } from "../support/cli.js";

describe.concurrent("analyze and review on the command line", () => {
  test("the text gives each value in words, and a main line that replays to it", async () => {
    const { status, stdout } = await cli("analyze --pits 4 --seeds 3");
    expect(status).toBe(0);
    expect(stdout).toMatch(/Best move: pit 2\. With perfect play, South wins by 6 \(proven\)/);
    const [, line] = /As a list of moves: ([\d,]+)/.exec(stdout);
    expect(stdout).toMatch(/turn by turn:\n {2}South 2(,\d)*; North \d/);
    const { answer } = await json(["replay", "--variant", "standard", "--pits", "4", "--seeds", "3", "--moves", line]);
    expect(answer).toMatchObject({ over: true, position: [0, 0, 0, 0, 15, 0, 0, 0, 0, 9] });
  });

  test("an estimate is marked, and never claims a win", async () => {
    const { status, stdout } = await cli("analyze --pits 8 --seeds 8 --time 0.3");
    expect(status).toBe(3);
    expect(stdout).toMatch(/An estimate, looking \d+ moves ahead/);
    expect(stdout).not.toMatch(/wins|\(proven\)/);
  });

  test("--zero-based renumbers every pit in the JSON, and no value", async () => {
    const [{ answer: one }, { answer: zero }] = await Promise.all(
      ["", "--zero-based"].map((flag) => json(`analyze --seeds 2 ${flag}`)),
    );
    const lowered = (items) => items.map((item) => ({ ...item, pit: item.pit - 1 }));
    expect(zero).toMatchObject({ value: 6, best: one.best - 1, moves: lowered(one.moves), line: lowered(one.line) });
  });

  test("--file keeps its tables warm, and copes with a change of board", async () => {
    const board = "4,1,5,3,0,4/9/3,0,0,10,0,0/9";
    const { answers } = await json(
      "analyze --file - --no-cache",
      [board, board, "3,3,3,3/0/3,3,3,3/0", board].join("\n"),
    );
    expect(answers.map(({ value }) => value)).toEqual([4, 4, 6, 4]);
    expect(answers[1].stats.nodes).toBeLessThan(answers[0].stats.nodes / 3);
  });

  test("review marks the move that changed the result", async () => {
    const { status, stdout } = await cli("review --seeds 3 --moves 1");
    expect(status).toBe(0);
    expect(stdout).toMatch(/1 │ South +│ +1 │ +-14 │ +5 │ +16 │ win → loss/);
    expect(await cli("review")).toMatchObject({ status: 2, stderr: expect.stringContaining("--moves") });
  });

  test("a review that runs out of time still judges every move", async () => {
    const { status, answer } = await json("review --pits 8 --seeds 8 --moves 1,2,3,4 --time 0.2");
    expect([status, answer.moves.map(({ proven }) => proven)]).toEqual([3, [false, false, false, false]]);
  });
});
