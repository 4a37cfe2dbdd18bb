import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { playMove } from "../../src/game/move.js";
import { legalPits, seedsInPits, sum } from "../../src/game/position.js";
import { nodeHost } from "../../src/node/host.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { cli, json, scratch } from "../support/cli.js";
import { reference } from "../support/data.js";

describe("perft", () => {
  const solver = new Engine(nodeHost, { workers: 1, memory: "8M" });

  test.each(reference("perft"))("$variant $pits × $seeds", async ({ variant, pits, seeds, counts }) => {
    const { answer } = await json(
      `perft --variant ${variant} --pits ${pits} --seeds ${seeds} --depth ${counts.length}`,
    );
    expect(answer.counts).toEqual(counts);
  });

  test("counts as the readable rules do, under any rules", async () => {
    const property = fc.asyncProperty(states({ pits: [2, 9], seeds: ordinary }), async (start) => {
      const counts = [];
      for (let level = [start]; sum(counts) < 1500 && counts.length < 12; counts.push(level.length)) {
        level = level.flatMap((state) => legalPits(state).map((pit) => playMove(start.rules, state, pit)));
      }
      expect((await solver.run({ call: "perft", ...start, depth: counts.length })).counts).toEqual(counts);
    });
    await fc.assert(property, runs(40));
  });

  test("threads share the count, and --divide splits it by first move", async () => {
    const [alone, shared] = await Promise.all([1, 2].map((n) => json(`perft --depth 12 --divide --workers ${n}`)));
    expect(shared.answer).toMatchObject({
      counts: alone.answer.counts,
      divide: alone.answer.divide,
      stats: { workers: 2 },
    });
    expect(sum(shared.answer.divide.map(({ count }) => count))).toBe(shared.answer.counts.at(-1));
    expect((await json("perft --depth 11 --moves 1")).answer.counts.at(-1)).toBe(shared.answer.divide[0].count);
  });

  test("gives the depths that fit the time", async () => {
    const { status, answer } = await json("perft --depth 30 --time 0.3");
    expect([status, answer.complete, answer.counts.slice(0, 3)]).toEqual([3, false, [6, 35, 185]]);
  });
});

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
      { inputLine: 2, moves, summary },
    ]);
    expect(summary.south).toEqual({ moves: 1, mistakes: 1, loss: moves[0].loss, changedResult: 1 });
  });

  test("sums up each side", async () => {
    const { stdout } = await cli(`${REVIEW} --games -`, "1,1\n1,1\n");
    expect(stdout).toMatch(/In all, over 2 games:.*South\W+2\W+2\W/s);
  });
});
