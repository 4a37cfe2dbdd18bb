import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { built, CLI, scratch, start, startCli } from "../support/cli.js";

const { cli, json } = built;
const START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";

describe.concurrent("the sequence search", () => {
  test("with no arguments it draws the board, names the rules and gives both lines", async () => {
    const { status, stdout, stderr } = await cli("");
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("Rules: relay (sowing relay, capture opposite, leftovers owner)");
    expect(stdout).toMatch(/pit +1 +2 +3 +4 +5 +6/);
    expect(stdout).toMatch(/6 moves, for 25 of 48 seeds \(proven\)\n {2}2,1,5,1,2,6\n/);
    expect(stdout).toContain("44 of 48 seeds, in 26 moves (proven)");
    expect(stdout).not.toContain("\x1b");
  });

  test("JSON has the fixed fields, and only the line asked for", async () => {
    const { answer } = await json("--find shortest");
    expect(answer).toMatchObject({
      rules: { variant: "relay", sowing: "relay", capture: "opposite", leftovers: "owner" },
      position: START.split(",").map(Number),
      toMove: "south",
      complete: true,
      shortest: { moves: [2, 1, 5, 1, 2, 6], score: 25, turnOver: true, proven: true },
      stats: { nodes: expect.any(Number), seconds: expect.any(Number), workers: 1 },
    });
    expect(answer).not.toHaveProperty("max");
  });

  test("--zero-based reads and writes pits from 0", async () => {
    const { answer } = await json("--find shortest --zero-based --moves 1,0");
    expect(answer.shortest.moves).toEqual([4, 0, 1, 5]);
  });

  test("North's line is South's, and the board does not flip", async () => {
    const { answer } = await json("--find shortest --to-move north --position 4,4,4,4,4,4/1/4,4,4,4,4,4/2");
    expect(answer).toMatchObject({ toMove: "north", position: [4, 4, 4, 4, 4, 4, 1, 4, 4, 4, 4, 4, 4, 2] });
    expect(answer.shortest.score).toBe(27);
  });

  test("no such line is an answer", async () => {
    expect(await json("--variant kalah")).toMatchObject({ status: 0, answer: { shortest: null, complete: true } });
    expect((await cli("--target 45 --find shortest")).stdout).toContain("no line of this turn scores 45 (proven)");
  });

  test("the text says how a line ends", async () => {
    expect((await cli("--variant avalanche --find max")).stdout).toMatch(
      /another choice.*To finish the turn, play pit/s,
    );
    expect((await cli("--pits 2 --seeds 1")).stdout).toContain("That ends the game: South wins 4 to 0.");
  });

  test("--steps explains each move", async () => {
    const { stdout } = await cli("--find shortest --steps");
    expect(stdout.match(/^Move \d\./gm)).toHaveLength(6);
    expect(stdout.replaceAll("\n", " ")).toMatch(/moves again.*a capture of \d+ seeds/);
  });

  test("fifteen pits fit 80 columns", async () => {
    const { stdout } = await cli("replay --variant relay --pits 15 --seeds 16 --moves 15");
    const drawn = stdout.split("\n").filter((line) => !line.startsWith("Position:"));
    expect(Math.max(...drawn.map((line) => line.length))).toBeLessThanOrEqual(80);
  });
});

describe.concurrent("count and replay", () => {
  test("count on real workers", async () => {
    const { answer } = await json("count --pits 7 --seeds 5 --workers 2");
    expect(answer).toMatchObject(
      (({ stats, ...rest }) => rest)((await json("count --pits 7 --seeds 5 --workers 1")).answer),
    );
    expect((await cli("count")).stdout).toMatch(/26,286 complete turns.\nWinning: 22,098/);
  });

  test("replay's answer feeds back in, and flags may come before the command", async () => {
    const { answer } = await json("--variant kalah replay --moves 36");
    expect(answer).toMatchObject({ toMove: "north", over: false, rules: { variant: "standard" } });
    const rest = `replay --variant kalah --position ${JSON.stringify(answer.position)} --to-move north --moves 2`;
    expect((await json(rest)).answer.position).toEqual(
      (await json("replay --variant kalah --moves 36-2")).answer.position,
    );
  });
});

describe.concurrent("bad input gets one line and status 2", () => {
  test.each([
    ["--variant chess", /variant must be one of .*"chess"/],
    ["--empty-row skip", /empty-row must be one of end, on-turn, pass/],
    ["--pits 16", /1 to 15/],
    ["--seeds 50", /limit is 500/],
    ["--seeds four", /--seeds takes a number/],
    ["--time 0", /above 0/],
    ["--time 5 --exact", /cannot be used with/],
    ["--workers 0", /workers must be/],
    ["--memory 5G", /8M to 4G/],
    ["--find most", /find must be/],
    ["--find max --target 3", /--target/],
    ["--moves 7", /move 1 .*no pit 7/],
    ["--variant kalah --moves 3,3", /move 2 .*South's pit 3 is empty/],
    ["--position 0,0/3/1,1/0", /already over: South wins 3 to 2/],
    ["--position 3,2,254/0/1,1,1/0 --sowing single", /255/],
    ["--positon 1", /did you mean --position/],
    ["--file missing.txt", /no such file/],
    ["cuont", /the commands are/],
    ["--steps count", /does not apply to count/],
    ["replay --moves 1", /needs --variant/],
  ])("%s", async (args, cause) => {
    const { status, stdout, stderr } = await cli(args);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^mancala-solve: [^\n]+\n$/);
    expect(stderr).toMatch(cause);
  });
});

describe.concurrent("--file", () => {
  const text = `My boards\nsouth 1,south 2,…\n\n${START} # the start\n"2,2/0/2,2/0"\n`;
  const utf16 = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");

  test.each([
    ["UTF-8", text],
    ["a BOM and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["CR alone", text.replaceAll("\n", "\r")],
    ["UTF-16", utf16],
    ["UTF-16, big-endian", Buffer.from(utf16).swap16()],
  ])("reads %s", async (_name, content) => {
    const path = join(scratch(), "boards.csv");
    writeFileSync(path, content);
    const { status, answers, stderr } = await json(["--file", path]);
    expect(answers.map(({ inputLine, max }) => [inputLine, max.score])).toEqual([
      [4, 44],
      [5, 7],
    ]);
    expect([status, stderr.match(/is a title/g).length]).toEqual([0, 2]);
  });

  test("a bad line is reported and the rest are answered", async () => {
    const lines = [START, "4,4,oops", "1,".repeat(40_000), "1,1,0,1,1,#N/A", "2,2/0/2,2/0"];
    const { status, answers } = await json("count --file -", lines.join("\n"));
    expect(status).toBe(2);
    expect(answers).toMatchObject([
      { inputLine: 1, turns: 26286 },
      { inputLine: 2, error: expect.stringContaining("oops") },
      { inputLine: 3, error: expect.stringContaining("64 KiB") },
      { inputLine: 4, error: expect.stringContaining("#N") },
      { inputLine: 5, complete: true },
    ]);
  });
});

describe("running", () => {
  test("when the time runs out, the status is 3", async () => {
    const { status, answer } = await json("--pits 9 --seeds 9 --find max --time 0.3");
    expect([status, answer.complete, answer.max.proven]).toEqual([3, false, false]);
  });

  test("Ctrl-C prints the best so far", async () => {
    const { child, ended, printed } = startCli("--find max --exact --file -");
    child.stdin.write(`${START}\n${"9,".repeat(9)}0,${"9,".repeat(9)}0\n`);
    await printed(/Searched/);
    await setTimeout(400);
    child.kill("SIGINT");
    const { status, stdout } = await ended;
    expect(status).toBe(130);
    expect(stdout).toMatch(/Line 2.*Highest score: 1\d\d of 162.*Interrupted/s);
  });

  test("a closed pipe is no error", async () => {
    const { child, ended } = startCli("--steps");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });

  test.runIf(process.platform === "linux")("a limit on address space gets a clear message", async () => {
    const { ended } = start("sh", ["-c", `ulimit -v 4000000; exec "$0" "$1"`, process.execPath, CLI]);
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/^[^\n]*ulimit -v[^\n]*\n$/) });
  });

  test.each(["", "analyze", "review", "play", "count"])(
    "the help of '%s' has a player's flags first, and those for long proofs last",
    async (command) => {
      const flags = (await cli(`${command} --help`)).stdout.match(/(?<=^ {2}--)[\w-]+/gm);
      const order = ["time", "variant", "position", "capture", "zero-based", "exact", "memory", "no-cache"];
      expect(flags.filter((flag) => order.includes(flag))).toEqual(order);
      expect(flags.at(-1)).toBe(command === "play" ? "no-cache" : "queue");
    },
  );

  test("the bare command says what relay sowing is, unless the rules were chosen", async () => {
    expect((await cli("--find shortest")).stdout).toMatch(/This is relay sowing.*--variant\skalah/s);
    for (const rules of ["--variant relay", "--sowing single"])
      expect((await cli(`--find shortest ${rules}`)).stdout).not.toContain("This is relay sowing");
  });

  test("--help has examples", async () => {
    expect(await cli("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
  });
});
