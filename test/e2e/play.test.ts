import { describe, expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { CLI, cli, json, start, startCli } from "../support/cli.js";
import { engineWithoutTable } from "../support/search.js";

/** Trying each pit in turn plays any game to its end. At "Play again?" the rest is refused until the input ends. */
const EVERY_PIT = "1\n2\n3\n4\n5\n6\n".repeat(100);

async function play(args, ...lines) {
  const { stdout, ...rest } = await cli(`play ${args}`, lines.map((line) => `${line}\n`).join(""));
  return { ...rest, stdout, prose: stdout.replace(/\n */g, " ") };
}

const commandIn = (stdout, name) => new RegExp(`^ {2}mancala-solve (${name} .*)$`, "m").exec(stdout)[1];
const lastBoard = (stdout) => stdout.match(/^│.*\n│.*\n│.*$/gm).at(-1);

describe.concurrent("play", () => {
  test("a whole game fits 80 columns without colour, repeats with its seed, and can be reviewed", async () => {
    const [one, two] = await Promise.all([1, 2].map(() => cli("play --seeds 3 --random-seed 7", EVERY_PIT)));
    expect(one).toEqual(two);
    expect(one).toMatchObject({ status: 0, stderr: "" });
    expect(one.stdout).toMatch(/Game over: the computer wins \d+ to \d+/);
    expect(one.stdout).not.toContain("\x1b");
    const lines = one.stdout.split("\n").filter((line) => !line.startsWith("  mancala-solve"));
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
    expect((await json(commandIn(one.stdout, "review"))).answer.complete).toBe(true);
  });

  test.each([3000, 50_000])("%i piped lines are all read, in order", async (count) => {
    const lines = Array.from({ length: count }, (_, index) => `word${index}`);
    // The input ends while the computer is thinking about its reply.
    const { status, stdout, stderr } = await cli("play --first you --no-cache", ["1", ...lines].join("\n"));
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout.match(/word\d+$/gm)).toEqual(lines);
  });

  test("the opening rules follow the options in force", async () => {
    const [kalah, avalanche] = await Promise.all([play("--first you"), play("--first you --variant avalanche")]);
    expect(kalah.prose).toMatch(/you capture.*keeps the/);
    expect(kalah.prose).not.toContain("keep sowing");
    expect(avalanche.prose).toMatch(/keep sowing.*nobody/);
    expect(avalanche.prose).not.toContain("you capture");
  });

  test("bad input gets the reason and the prompt again", async () => {
    const { prose, status } = await play("--first you", "7", "0", "3", "3", "two", "", "\x1b[2J", "help", "quit");
    expect(status).toBe(0);
    expect(prose).toMatch(
      /no pit 7; the pits are 1 to 6.*no pit 0.*You move again.*Your pit 3 is empty.*"two" is not a pit.*Nothing was typed/,
    );
    expect(prose).not.toContain("\x1b");
    expect(prose.match(/Your move \(/g)).toHaveLength(9);
  });

  test("an extra move that ends the game, in a tie; then playing again keeps the tally", async () => {
    const { prose } = await play("--first you --position 0,1/2/2,1/0", "2", "maybe", "y", "2", "n");
    expect(prose).not.toContain("You move again");
    expect(prose).toMatch(
      /The computer sweeps up the 3 seeds left.*Game over: a tie, 3 to 3.*ties 1.*Type y or n.*you 0, the computer 0, ties 2/,
    );
  });

  test("a typed-in board starts with South, whatever the seed", async () => {
    const games = await Promise.all([1, 2].map((seed) => play(`--position 1,2/0/2,1/0 --random-seed ${seed}`)));
    for (const { prose } of games) expect(prose).toMatch(/You move first.*play --position 1,2\/0\/2,1\/0 $/);
  });

  test("undo goes back across the computer's turn", async () => {
    const [before, after] = await Promise.all([
      play("--first you", "3"),
      play("--first you", "undo", "3", "1", "undo"),
    ]);
    expect(after.prose).toMatch(/no move to undo.*The computer sows.*Took back \d moves/);
    expect(lastBoard(after.stdout)).toBe(lastBoard(before.stdout));
    expect(commandIn(after.stdout, "play")).toBe("play --moves 3");
  });

  test.each(["--first computer", "--first you --to-move north --zero-based --capture always", "--opponent human"])(
    "the end of input prints a command that resumes the game: %s",
    async (flags) => {
      const left = await play(`${flags} --level easy --random-seed 1`, "2");
      const resumed = await cli(commandIn(left.stdout, "play"));
      expect(lastBoard(resumed.stdout)).toBe(lastBoard(left.stdout));
      expect(commandIn(resumed.stdout, "play")).toBe(commandIn(left.stdout, "play"));
    },
  );

  test("under npx, the commands that it prints begin with npx", async () => {
    const env = { npm_command: "exec", npm_lifecycle_script: "'mancala-solve'" };
    const { child, ended } = start(process.execPath, [CLI, "play", "--first", "you"], env);
    child.stdin.end();
    expect((await ended).stdout).toContain("\n  npx mancala-solve play --first you");
  });

  test("hints, for a person who enters both sides", async () => {
    const { prose } = await play("--opponent human --hints --pits 4 --seeds 3", "1", "hint");
    expect(prose).toMatch(
      /Best move: pit 2\. With perfect play, South wins by 6.*South's move.*North's move.*Best move/,
    );
  });

  test("perfect wins by the value of the game or more, and says when it is guessing", async () => {
    const proven = await cli("play --level perfect --first computer --seeds 2", EVERY_PIT);
    const [, theirs, yours] = /the computer wins (\d+) to (\d+)/.exec(proven.stdout);
    expect(theirs - yours).toBeGreaterThanOrEqual(6);
    expect(proven.stdout).not.toContain("best guess");
    expect((await play("--level perfect --first computer --pits 8 --seeds 8 --time 0.1")).prose).toContain(
      "best guess",
    );
  });

  test("Ctrl-C leaves cleanly, even while the computer is thinking ahead", async () => {
    const { child, ended, printed } = startCli("play --first you --level perfect --seeds 6");
    await printed(/Your move/);
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stderr: "", stdout: expect.stringContaining("To resume") });
  });

  test.each([
    ["--level hardest", /level must be/],
    ["--first me", /first must be/],
    ["--position 0,0/1/1,1/0", /already over/],
  ])("refuses %s", async (args, cause) => {
    expect(await cli(`play ${args}`)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
  });
});

test.each(["easy", "medium", "hard", "perfect"])("%s varies its play among equal moves", async (level) => {
  const state = stateInPlay(makeGame({ position: "1,0,1,0,0,0/0/0,0,0,0,0,1/0" }, "standard"));
  // A look-up and a search each break ties in their own way.
  for (const solver of [new Engine(nodeHost, { workers: 1 }), engineWithoutTable()]) {
    const pits = new Set();
    for (let seed = 0; seed < 20; seed++) pits.add((await chooseMove(solver, state, level, seededRandom(seed))).pit);
    expect([...pits].sort()).toEqual([1, 3]);
  }
});
