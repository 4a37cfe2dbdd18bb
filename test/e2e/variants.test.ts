import { describe, expect, test } from "vitest";
import { cli, json } from "../support/cli.js";
import { withoutReviewLines } from "../support/data.js";

const prose = ({ stdout }) => stdout.replace(/\n */g, " ");

describe.concurrent("passes, further variants and ties", () => {
  test("a pass is announced, and is not written in a move list", async () => {
    const game = "--variant standard --empty-row pass --position 0,1/0/2,1/0";
    expect(prose(await cli(`replay ${game} --moves 2,2,1`))).toMatch(
      /South's row is empty, so South passes.*North moves again/,
    );
    const analysis = await cli("analyze --variant sungka --position 1,0,0/0/0,0,0/0");
    expect(prose(analysis)).toMatch(/South \d; North passes; South \d/);
  });

  test("a start with the mover's row empty is the other player's, with a note", async () => {
    const { answer, stderr } = await json("--variant congkak --position 0,0,0/0/3,1,1/0");
    expect(stderr).toContain("South passes and North is to move");
    expect(answer).toMatchObject({ toMove: "north", max: { score: 5, moves: [3, 1, 3, 2, 3] } });
  });

  test("Mangala's moves are told in its own terms", async () => {
    const told = prose(await cli("replay --variant mangala --position 1,0,3/0/3,2,2/0 --moves 3"));
    expect(told).toMatch(/leaving one there, banking 1.*North's pit 1. That makes it even: a capture of 4 seeds/);
  });

  test("Oware is named as another game", async () => {
    expect(await cli("--variant Oware")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/different game.*not supported/),
    });
  });

  test("--all in text, and from 0 in JSON and CSV", async () => {
    expect(prose(await cli("--all"))).toContain("All 2 lines with that length and score: 2,1,5,1,2,6 2,1,5,1,3,6");
    const { answer } = await json("--all --zero-based --find shortest");
    expect(answer.shortest.ties.map(String)).toEqual(["1,0,4,0,1,5", "1,0,4,0,2,5"]);
    expect((await cli("--all --csv")).stdout).toContain("2 1 5 1 2 6 | 2 1 5 1 3 6,true");
    expect((await json("--find shortest")).answer.shortest).not.toHaveProperty("ties");
  });

  test.each(["mangala", "sungka"])("a game of %s is played out, and reviewed at the prompt", async (variant) => {
    const lines = `${"1\n2\n3\n".repeat(60)}review\nn\n`;
    const played = await cli(`play --variant ${variant} --pits 3 --seeds 3 --first you --level perfect`, lines);
    expect(played).toMatchObject({ status: 0, stderr: "" });
    expect(prose(played)).toMatch(/Game over.*You made \d+ mistakes? in/);
  });
});

test("the fairest opening of 6 × 4 comes from the book", async () => {
  const { answer } = await json("analyze --pie move --best");
  expect(answer).toMatchObject({
    pie: "move",
    proven: true,
    complete: true,
    value: -2,
    best: 3,
    stats: { fromBook: true },
  });
  expect(answer.stats.nodes).toBeLessThan(100_000);
});

test("a game with a swap is played, resumed, and reviewed from any kind of file", async () => {
  const { stdout } = await cli("play --pie turn --level perfect --first you", "3\n6\nundo\n6\nquit\n");
  expect(stdout).toMatch(/The computer swaps sides.*Took back 2 moves.*--pie turn.*--moves 3,6,swap /s);
  const own = await json("review --pits 3 --seeds 3 --pie move --moves 1,swap,1");
  const expected = withoutReviewLines(own.answer.moves);
  for (const [flags, file] of [
    ["--pie move", "1,swap,1"],
    ["--pie move", "1 Swap 1"],
    ["--pie move", '[1,"swap",1]'],
    ["", 'pie,moves\nmove,"1,swap,1"'],
  ]) {
    const { answer } = await json(`review --games - --pits 3 --seeds 3 ${flags}`, file);
    expect(withoutReviewLines(answer.moves)).toEqual(expected);
  }
  const { answer } = await json("review --games -", JSON.stringify(own.answer));
  expect(withoutReviewLines(answer.moves)).toEqual(expected);
});

test.each(["", "count", "perft --depth 2", "positions", "tables list", "match"])(
  "%j refuses the pie rule",
  async (command) => {
    const { status, stderr } = await cli(`${command} --pie turn`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/the pie rule does not apply/)]);
  },
);
