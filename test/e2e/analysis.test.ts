import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startPosition } from "../../src/game/position.js";
import { cli, json, scratch, startCli } from "../support/cli.js";
import { reference } from "../support/data.js";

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

describe.concurrent("the outcome", () => {
  const WON = "1,7,3,2,2,1,1,1/57/1,1,1,9,0,8,11,0/22";

  test("--outcome", async () => {
    expect(await json(`analyze --outcome --position ${WON}`)).toMatchObject({
      status: 0,
      answer: { outcome: "win", complete: true },
    });
    expect((await cli("analyze --outcome --pits 4 --seeds 3 --moves 1 --to-move north")).stdout).toMatch(
      /South wins if South plays pit \d \(proven\)/,
    );
  });

  test("the text tells the outcome while the search goes on, and SIGTERM ends it with the best so far", async () => {
    const { child, ended, printed } = startCli(`analyze --best --exact --no-cache --position ${WON}`);
    await printed(/^South wins if South plays pit \d \(proven\)/);
    child.kill("SIGTERM");
    expect(await ended).toMatchObject({
      status: 143,
      stdout: expect.stringMatching(/wins by about \d+.*Interrupted/s),
    });
  });

  test("review and play say when a game is decided", async () => {
    expect((await cli("review --pits 4 --seeds 3 --moves 1")).stdout).toContain("Move 1 decided the game");
    const bySeeds = await cli("play --opponent human --position 1,0,0,1/7/0,0,5,1/3", "1\n");
    expect(bySeeds.stdout).toContain("The game is decided: South leads by more");
    const byProof = await cli("play --level perfect --first computer --pits 4 --seeds 3");
    expect(byProof.stdout.match(/the computer has proven a win/g)).toHaveLength(1);
  });
});

test("the opening's values are the reference's, from the book, and a journal of them stands by itself", async () => {
  const { values } = reference("move-values").find(
    ({ variant, position }) => variant === "standard" && String(position) === String(startPosition(6, 4)),
  );
  const journal = join(scratch(), "journal.jsonl");
  const { answer } = await json(`analyze --journal ${journal}`);
  expect([answer.moves.map(({ value }) => value), answer.complete, answer.stats.fromBook]).toEqual([
    values,
    true,
    true,
  ]);
  expect(answer.stats.nodes).toBeLessThan(100_000);
  expect((await cli(`verify ${journal} --sample 0`)).status).toBe(0);
  expect((await json("analyze --no-cache --time 0.05")).answer).toMatchObject({
    complete: false,
    stats: { fromBook: false },
  });
});
