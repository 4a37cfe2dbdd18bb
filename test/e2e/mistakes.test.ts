import { describe, expect, test } from "vitest";
import { cli, json } from "../support/cli.js";

const GAME = "--pits 4 --seeds 3 --moves 1,1,2,3,1,4,2,1 --no-cache";

describe("mistakes", () => {
  test("review explains the three costliest, and with --steps all of them", async () => {
    const { answer } = await json(`review ${GAME}`);
    const losses = answer.moves
      .map(({ loss }) => loss)
      .filter(Boolean)
      .sort((a, b) => b - a);
    const explained = async (flags) =>
      [...(await cli(`review ${GAME} ${flags}`)).stdout.matchAll(/^Move \d+: .* giving away (\d+)\.$/gm)]
        .map(([, loss]) => +loss)
        .sort((a, b) => b - a);
    expect(losses.length).toBeGreaterThan(3);
    expect([await explained(""), await explained("--steps")]).toEqual([losses.slice(0, 3), losses]);
  });

  test("--csv --steps gives a row for each move, which reads back as the position before it", async () => {
    const { answer } = await json(`review ${GAME}`);
    const { stdout } = await cli(`review ${GAME} --csv --steps`);
    const { answers } = await json("analyze --best --file - --no-cache", stdout);
    expect(answers.map(({ value, fields }) => [value, +fields.played, fields.better])).toEqual(
      answer.moves.map(({ value, loss, pit, better = [] }) => [value + loss, pit, better.join(" ")]),
    );
  });

  test("--zero-based renumbers both lines", async () => {
    const [one, zero] = await Promise.all(
      ["--moves 1", "--moves 0 --zero-based"].map((flags) => json(`review --pits 4 --seeds 3 --no-cache ${flags}`)),
    );
    const pitsOf = ({ answer }) => [...answer.moves[0].better, ...answer.moves[0].refutation.map(({ pit }) => pit)];
    expect(pitsOf(zero)).toEqual(pitsOf(one).map((pit) => pit - 1));
  });

  test("after a game, why explains a move and retry plays on from before it", async () => {
    const lines = [...Array(9).fill("1\n2\n3\n4"), "why 99", "why 1", "retry 1", "quit"];
    const { stdout } = await cli(
      "play --level perfect --no-cache --pits 4 --seeds 3 --first you",
      `${lines.join("\n")}\n`,
    );
    expect(stdout).toMatch(/from 1 to \d+\./);
    expect(stdout).toMatch(/Move 1: you play pit 1, giving away \d+\./);
    expect(stdout.match(/You move first/g)).toHaveLength(2);
  });

  test("analyze --steps draws the best turn, and a turn of one move is not told twice", async () => {
    expect((await cli("analyze --best --steps")).stdout).toMatch(
      /Play now: 3,6\n.*Move 1\. South sows pit 3.*Move 2\. South sows pit 6/s,
    );
    expect((await cli("analyze --best --position 1,0/0/1,0/0")).stdout).not.toContain("Play now");
  });
});
