import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, json, scratch } from "../support/cli.js";
import { withoutReviewLines } from "../support/data.js";

describe("review --games", () => {
  const REVIEW = "review --pits 4 --seeds 3 --no-cache";
  const GAMES = [
    [1, 1],
    [2, 3, 1],
  ];

  test.each([
    ["lines", "# two games\n1,1\n\n2 3 1\n"],
    ["digits, from Notepad", Buffer.from("\uFEFF11\r\n231", "utf16le")],
    ["a table", 'id,Moves\n7,"1,1"\n8,"2,3,1"\n'],
    ["a table with semicolons", "moves;winner\n1,1;me\n2,3,1;you\n"],
    ["JSON lines", '{"moves":[1,1]}\n{"moves":"2,3,1"}\n'],
    ["JSON from a chat", '```json\n// two games\n[{"moves":["1","1"]},{"moves":[2,3,1]}]\n```\n'],
    ["what match prints", JSON.stringify({ games: GAMES.map((moves) => ({ moves, margin: 0 })) }, null, 2)],
  ])("reads %s", async (_name, content) => {
    const path = join(scratch(), "games");
    writeFileSync(path, content);
    const { status, answers } = await json(`${REVIEW} --games ${path}`);
    expect([status, answers.map(({ moves }) => moves.map(({ pit }) => pit))]).toEqual([0, GAMES]);
  });

  test.each(['1,"2,3,1"', "1\t2,3,1", "1;2 3 1", "231\t1"])("does not play the id or result in %j", async (line) => {
    const { status, answers } = await json(`${REVIEW} --games -`, `${line}\n`);
    expect([status, answers[0].error]).toEqual([2, expect.stringContaining("header")]);
  });

  test("takes a row's variant and board, and its size", async () => {
    const { answers } = await json("review --depth 1 --games -", "Variant;board;moves\nAvalanche;1,2/0/2,1/0;1\n");
    expect(answers[0]).toMatchObject({ rules: { sowing: "relay" }, position: [1, 2, 0, 2, 1, 0] });
    expect((await json(`${REVIEW} --games -`, "seeds;moves\n1;1\n")).answer.position).toEqual([
      1, 1, 1, 1, 0, 1, 1, 1, 1, 0,
    ]);
  });

  test("answers as review does, and goes on after a bad game", async () => {
    const { status, answers } = await json(`${REVIEW} --games -`, "1,x\n1,1\n");
    const { moves, summary } = (await json(`${REVIEW} --moves 1,1`)).answer;
    expect(status).toBe(2);
    expect(answers).toMatchObject([
      { inputLine: 1, error: expect.anything() },
      { inputLine: 2, moves: withoutReviewLines(moves), summary },
    ]);
    expect(summary.south).toEqual({ moves: 1, mistakes: 1, loss: moves[0].loss, changedResult: 1 });
  });

  test("prints a line for each game, and the details only with --steps", async () => {
    const games = "id,moves\n7,1 1\n8,2\n";
    const [brief, whole] = await Promise.all(["", "--steps"].map((flag) => cli(`${REVIEW} --games - ${flag}`, games)));
    expect(brief.stdout.split("\n").slice(0, 4)).toEqual([
      expect.stringMatching(
        /^Line 2: id 7\. Unfinished after 2 moves\. Gave away: South \d+, North \d+\. Worst: move \d\.$/,
      ),
      "Line 3: id 8. Unfinished after 1 move. No mistake found.",
      "",
      "In all, over 2 games:",
    ]);
    expect(whole.stdout).toMatch(/Move 1: South plays pit 1.*In all, over 2 games/s);
  });

  test("sums up each side", async () => {
    const { stdout } = await cli(`${REVIEW} --games -`, "1,1\n1,1\n");
    expect(stdout).toMatch(/In all, over 2 games:.*South\W+2\W+2\W/s);
  });
});
