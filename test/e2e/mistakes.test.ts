import Papa from "papaparse";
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
      [...(await cli(`review ${GAME} ${flags}`)).stdout.matchAll(/^Move \d+: .* costs (\d+) seeds in the end\.$/gm)]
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

  test("--json and --csv --steps have the sentences that the terminal prints, and the three parts", async () => {
    const run = "review --position 1,0,0,3/5/1,0,0,0/5 --moves 4 --steps";
    const [{ answer }, text, csv] = await Promise.all([json(run), cli(run), cli(`${run} --csv`)]);
    const [{ explanation, breakdown }] = answer.moves;
    expect(explanation).toMatch(/^Pit 4 feeds North 2 seeds/);
    expect(text.stdout.replaceAll("\n", " ")).toContain(explanation);
    expect(Papa.parse(csv.stdout, { header: true, dynamicTyping: true }).data[0]).toMatchObject({
      explanation,
      loss_sown: breakdown.sown,
      loss_captured: breakdown.captured,
      loss_leftovers: breakdown.leftovers,
      leftovers: "owner",
    });
  });

  test("in a game, hint gives a reason, and why explains the last turn or any move", async () => {
    const lines = ["why", "hint", "1", "why", "why 2", "why 99", "retry 1"];
    const { stdout } = await cli("play --level perfect --first you", `${lines.join("\n")}\n`);
    expect(stdout.replaceAll("\n", " ")).toMatch(
      /not moved yet.*Best move: pit 3\. .*Why not pit 4\? Pit 4 .*Pit 3 \(then pit 6\) is better.*Move 1: you play pit 1, which costs 22 seeds.*Move 2: the computer plays pit \d, which is a best move.*from 1 to \d\..*after the game/,
    );
  });

  test.each([
    ["0,2/0/1,1/0", "It is the only move."],
    ["1,0,1,0,0,0/0/0,0,0,0,0,1/0", "Every move is as good."],
  ])("a hint on %s says: %s", async (position, words) => {
    expect((await cli(`play --position ${position}`, "hint\n")).stdout).toContain(words);
  });

  test.each(["standard", "mangala", "avalanche", "sungka"])(
    "under %s, the review explains each of the person's mistakes on a screen of 80 by 24",
    async (variant) => {
      const game = `play --variant ${variant} --pits 6 --seeds 3 --level medium --random-seed 3`;
      const { stdout } = await cli(game, `${"6\n5\n4\n3\n2\n1\n".repeat(40)}review${"\n".repeat(40)}`);
      const screens = stdout.split(/^Play again.*\n/m).filter((screen) => screen.includes("retry"));
      const lines = screens.map((screen) => screen.trim().split("\n"));
      expect(screens).toHaveLength(+/You made (\d+) mistake/.exec(screens[0])[1]);
      for (const screen of screens) expect(screen).toMatch(/^Move \d+: you play/m);
      // A blank line and the prompt follow.
      expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(22);
      expect(Math.max(...lines.flat().map(({ length }) => length))).toBeLessThanOrEqual(80);
    },
  );

  test("--zero-based renumbers the lines and the explanation", async () => {
    const [one, zero] = await Promise.all(
      ["--moves 1", "--moves 0 --zero-based"].map((flags) => json(`review --pits 4 --seeds 3 --no-cache ${flags}`)),
    );
    const pitsOf = ({ answer }) => [...answer.moves[0].better, ...answer.moves[0].refutation.map(({ pit }) => pit)];
    expect(pitsOf(zero)).toEqual(pitsOf(one).map((pit) => pit - 1));
    expect(zero.answer.moves[0].mainLines.played[0].pit).toBe(0);
    expect([one, zero].map(({ answer }) => answer.moves[0].explanation.slice(0, 5))).toEqual(["Pit 1", "Pit 0"]);
  });

  test("after a game, why explains a move and retry plays on from before it", async () => {
    const lines = [...Array(9).fill("1\n2\n3\n4"), "why 99", "why 1", "retry 1", "quit"];
    const { stdout } = await cli(
      "play --level perfect --no-cache --pits 4 --seeds 3 --first you",
      `${lines.join("\n")}\n`,
    );
    expect(stdout).toMatch(/from 1 to \d+\./);
    expect(stdout).toMatch(/Move 1: you play pit 1, which costs \d+ seeds/);
    expect(stdout.match(/You move first/g)).toHaveLength(2);
  });

  test("analyze --steps draws the best turn, and a turn of one move is not told twice", async () => {
    expect((await cli("analyze --best --steps")).stdout).toMatch(
      /Play now: 3,6\n.*Move 1\. South sows pit 3.*Move 2\. South sows pit 6/s,
    );
    expect((await cli("analyze --best --position 1,0/0/1,0/0")).stdout).not.toContain("Play now");
  });
});
