import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatPosition, replay } from "../../src/index.js";
import { CLI, scratch, start } from "../support/cli.js";

const SMALL = "--pits 3 --seeds 2 --level easy --random-seed 1 --no-cache --memory 32M --workers 1".split(" ");

/** Runs a match against a script that answers each line by `reply`, a function of its own pits and the number of the question. */
function match(reply, flags = "", before = "") {
  const folder = scratch();
  writeFileSync(
    join(folder, "bot.cjs"),
    `const first = (pits) => pits.findIndex((seeds) => seeds > 0) + 1;
     require("node:fs").writeFileSync(__dirname + "/pid", String(process.pid));
     ${before}
     let asked = 0;
     require("node:readline").createInterface(process.stdin).on("line", (line) => {
       const answer = (${reply})(line.split("/")[0].split(",").map(Number), ++asked, line);
       if (answer !== undefined) console.log(String(answer));
     });`,
  );
  // The second command keeps the shell from handing its own process over to the script.
  const command = `"${process.execPath}" "${join(folder, "bot.cjs")}" && exit`;
  const run = start(process.execPath, [
    CLI,
    "match",
    "--engine",
    command,
    ...SMALL,
    ...flags.split(" ").filter(Boolean),
  ]);
  const isRunning = () => {
    try {
      const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
      // A process whose parent has gone may stay a while as a zombie.
      return (
        process.kill(pid, 0) && !(process.platform === "linux" && / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
      );
    } catch {
      return false;
    }
  };
  return { ...run, isRunning };
}

describe("match --engine", () => {
  test("gives the program each position as South, passes on its standard error, and scores each side", async () => {
    const { status, stdout, stderr } = await match(
      "(pits, _, line) => (console.error(line), ' ' + first(pits) + '\\r')",
      "--games 6 --json",
    ).ended;
    const { games, score, scoreAsFirst, scoreAsSecond, complete } = JSON.parse(stdout);
    const asked = games.flatMap(({ moves, client }) =>
      moves.flatMap((_, index) => {
        const { position, toMove } = replay({ variant: "standard", pits: 3, seeds: 2, moves: moves.slice(0, index) });
        return toMove === client
          ? formatPosition(client === "south" ? position : [...position.slice(4), ...position.slice(0, 4)])
          : [];
      }),
    );
    expect([status, complete, stderr.trim().split("\n")]).toEqual([0, true, asked]);
    const meanAs = (side) =>
      games.filter(({ client }) => client === side).reduce((all, { margin }) => all + (1 + Math.sign(margin)) / 6, 0);
    expect(scoreAsFirst.mean).toBeCloseTo(meanAs("south"));
    expect(scoreAsSecond.mean).toBeCloseTo(meanAs("north"));
    expect(score.mean).toBeCloseTo((meanAs("south") + meanAs("north")) / 2);
  });

  test.each([
    [
      "an illegal pit",
      "() => 0",
      /answered "0" to 2,2,2\/0\/2,2,2\/0, whose pits count from 1: there is no pit 0; the pits are 1 to 3/,
    ],
    ["words", "() => 'thinking...'", /answered "thinking\.\.\." to 2,2,2\/0\/2,2,2\/0, .*standard error/],
    ["an endless line", "() => void process.stdout.write('x'.repeat(1e6))", /answered "xxx.* to 2,2,2/],
    ["two lines", "(pits) => first(pits) + '\\n3'", /wrote "3" before it was given \d/],
    ["silence", "() => undefined", /did not answer 2,2,2\/0\/2,2,2\/0 in 3 s; .*flush/],
    [
      "a crash that leaves a child",
      "() => { require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' }); process.exit(7); }",
      /exited with status 7/,
    ],
    ["a crash", "() => process.exit(7)", /exited with status 7 without answering 2,2,2/],
  ])("%s ends the match in one line, and the program with it", async (_name, reply, cause) => {
    const { ended, isRunning } = match(reply, "--time 3", "setInterval(() => {}, 1000);");
    const { status, stderr } = await ended;
    expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(cause)]]);
    await expect.poll(isRunning).toBe(false);
  });

  test("the games that were finished before a fault are reported", async () => {
    const { status, stdout, stderr } = await match("(pits, asked) => (asked > 12 ? 9 : first(pits))", "--games 20")
      .ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/ends after [1-9] of 20 games/)]);
    expect(stdout).toMatch(/Game 1, moving first.*Score: .*As first player: /s);
  });

  test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM", "SIGHUP"])(
    "%s ends a program that ignores every signal",
    async (signal) => {
      const deaf = `for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => {}); setInterval(() => {}, 1000);`;
      const { child, ended, isRunning } = match("() => undefined", "--time 50", deaf);
      await expect.poll(isRunning, { timeout: 20_000 }).toBe(true);
      child.kill(signal);
      await ended;
      await expect.poll(isRunning).toBe(false);
    },
  );

  test.each([
    [["--engine", " "], 2, /needs a command/],
    [["--engine", "bot", "--port", "0"], 2, /cannot be used with/],
    [["--engine", "no-such-program-anywhere"], 1, /exited with status \d+ without answering/],
  ])("%j is refused", async (flags, status, cause) => {
    expect(await start(process.execPath, [CLI, "match", ...flags, ...SMALL]).ended).toMatchObject({
      status,
      stderr: expect.stringMatching(cause),
    });
  });
});
