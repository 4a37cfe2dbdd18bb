import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compactJournal } from "../../src/files/compact.js";
import { FileStorage } from "../../src/files/storage.js";
import { makeGame, stateInPlay, withMove } from "../../src/game/game.js";
import { playMove } from "../../src/game/move.js";
import { leadOf, legalPits } from "../../src/game/position.js";
import { VARIANTS } from "../../src/game/rules.js";
import { analyze, chooseMove, verifyJournal } from "../../src/index.js";
import { openEngine } from "../../src/solvers/engines.js";
import { PROOFS } from "../../src/tools/results/proofs.js";
import { cli, json, ROOT, scratch } from "../support/cli.js";
import { inFormat1 } from "../support/data.js";

const HEADER = `${JSON.stringify({ format: "mancala-journal", version: 1, rules: VARIANTS.standard })}\n`;

function file(content) {
  const path = join(scratch(), "journal.jsonl");
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

async function journalOf(command) {
  const path = file();
  return { path, answer: (await json(`${command} --no-cache --journal ${path}`)).answer };
}

describe.concurrent("verify", () => {
  test("states a value's claim, and none for the positions inside its proof", async () => {
    const { path, answer } = await journalOf("analyze --seeds 3 --best");
    const { rules, position } = answer;
    expect((await json(`verify ${path}`)).answer.claims).toEqual([{ rules, position, lower: 2, upper: 2, pit: 5 }]);
    expect((await cli(`verify ${path}`)).stdout).toContain(
      "At 3,3,3,3,3,3/0/3,3,3,3,3,3/0, the value is +2, by pit 5.",
    );
    expect((await cli(`verify ${path} --sample 1`)).stdout).toMatch(/^A partial check/);
  });

  test.each(["--find both", "--find shortest --target 30", "--find max", "count"])(
    "claims the answer of %s",
    async (command) => {
      const { path, answer } = await journalOf(command);
      const { stats, toMove, ...claim } = answer;
      expect(await json(`verify ${path}`)).toMatchObject({ status: 0, answer: { claims: [claim] } });
    },
  );

  test("fails a shortest win that is cut short, and a search refuses it", async () => {
    const { path } = await journalOf("--find shortest");
    writeFileSync(path, inFormat1(readFileSync(path, "utf8")).replaceAll("[2,1,5,1,2,6]", "[2,1]"));
    const reason = expect.stringContaining("short of the goal");
    expect(await json(`verify ${path}`)).toMatchObject({ status: 1, answer: { fault: { reason }, claims: [] } });
    expect(await cli(`--find shortest --journal ${path}`)).toMatchObject({ status: 2, stderr: reason });
  });

  test("fails a journal that claims nothing", async () => {
    expect(await cli(`verify ${file(HEADER)}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("without a claim"),
    });
  });

  test("stops at its time with status 3", async () => {
    const journal = join(ROOT, "results", "kalah-6x6-standard.jsonl");
    const claims = expect.arrayContaining([expect.objectContaining({ lower: 4, upper: 4, pit: 1 })]);
    expect(await json(`verify ${journal} --time 1 --no-cache --memory 64M`)).toMatchObject({
      status: 3,
      answer: { holds: false, complete: false, fault: null, claims },
    });
  });

  test("goes on from where it was stopped, unless the journal has changed", async () => {
    const { path } = await journalOf("analyze --seeds 3");
    const cacheDir = scratch();
    const stopped = (afterLooks) => {
      // It looks at its signal before each leaf.
      const signal = Object.defineProperty(new AbortController().signal, "aborted", { get: () => afterLooks-- <= 0 });
      return verifyJournal({ journal: path, cacheDir, signal });
    };
    let first = await stopped(0);
    for (let looks = 1; first.searched === 0; looks++) first = await stopped(looks);
    expect([first.holds, first.searched > 0, first.searched < first.leaves]).toEqual([false, true, true]);
    expect((await stopped(0)).searched).toBe(first.searched);
    const [progress] = readdirSync(join(cacheDir, "checks")).map((name) => join(cacheDir, "checks", name));
    const saved = readFileSync(progress, "utf8");
    for (const damaged of [saved.replace("[0", "[9"), saved.replace('"version":2', '"version":1')]) {
      writeFileSync(progress, damaged);
      expect((await stopped(0)).searched).toBe(0);
    }
    writeFileSync(progress, saved);
    const original = readFileSync(path, "utf8");
    writeFileSync(path, original.replace('"nodes":', '"nodes":1'));
    expect((await stopped(0)).searched).toBe(0);
    writeFileSync(path, original);
    expect(await verifyJournal({ journal: path, cacheDir })).toMatchObject({ complete: true, searched: first.leaves });
    expect(readdirSync(join(cacheDir, "checks"))).toEqual([]);
  });
});

describe.concurrent("a journal", () => {
  const step = '{"kind":"step","position":"3,3,3,3,3,3/0/3,3,3,3,3,3/0","lower":6,"upper":6,"pit":1}\n';

  test("with a step that rests on nothing is refused", async () => {
    expect(await cli(`analyze --seeds 3 --outcome --journal ${file(HEADER + step)}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("wrong at line 2"),
    });
  });

  test("that is finished is only read", async () => {
    const { path, answer } = await journalOf("analyze --seeds 3");
    const before = readFileSync(path, "utf8");
    chmodSync(path, 0o444);
    const again = await json(`analyze --seeds 3 --no-cache --journal ${path}`);
    expect([again.status, again.stderr, again.answer.moves]).toEqual([0, "", answer.moves]);
    expect(readFileSync(path, "utf8")).toBe(before);
  });

  test("of the cache folder is set aside if it is damaged", async () => {
    const cacheDir = scratch();
    const notes = [];
    const open = () =>
      new FileStorage({ onNote: (note) => notes.push(note) }, cacheDir).journalFor(VARIANTS.standard, "");
    const path = join(cacheDir, "journals", "v1-single-both-owner-0.jsonl");
    mkdirSync(join(cacheDir, "journals"));
    writeFileSync(path, HEADER + step);
    await open();
    await open();
    expect(notes).toEqual([expect.stringContaining("a new one is begun")]);
    expect([existsSync(path), readFileSync(`${path}.damaged`, "utf8")]).toEqual([false, HEADER + step]);
  });

  test("of the cache folder is left alone if it cannot be read", async () => {
    const cacheDir = scratch();
    const path = join(cacheDir, "journals", "v1-single-both-owner-0.jsonl");
    mkdirSync(join(path, ".."));
    symlinkSync(scratch(), path);
    writeFileSync(join(path, "content"), "");
    const notes = [];
    await new FileStorage({ onNote: (note) => notes.push(note) }, cacheDir).journalFor(VARIANTS.standard, "");
    expect([existsSync(path), notes]).toEqual([true, [expect.stringContaining("cannot be read")]]);
  });

  test("that loses a line says how many steps go with it", async () => {
    const { path } = await journalOf("analyze --seeds 3 --best");
    const lines = readFileSync(path, "utf8").split("\n");
    writeFileSync(
      path,
      lines.map((line) => (line.includes('"leaf"') ? line.replace("leaf", "leaF") : line)).join("\n"),
    );
    expect((await cli(`compact ${path} ${file()}`)).stderr).toMatch(
      /\d+ steps? of the journal .* rested on a lost line/,
    );
  });

  test("of the cache folder is listed, and removed only with --journals", async () => {
    const folder = scratch();
    const path = join(folder, "journals", "v1-single-both-owner-0.jsonl");
    mkdirSync(join(folder, "journals"));
    writeFileSync(path, HEADER + step);
    writeFileSync(join(folder, "journals", "mine.jsonl"), HEADER);
    const journals = async (words) => (await json(`tables ${words} --cache-dir ${folder}`)).answer.journals;
    expect(await journals("list")).toMatchObject([{ file: path, pits: 6, bytes: statSync(path).size }]);
    expect(await journals("remove")).toBeUndefined();
    for (const other of ["--variant avalanche", "--pits 5"])
      expect(await journals(`remove --journals ${other}`)).toEqual([]);
    expect(await journals("remove --journals --variant standard")).toHaveLength(1);
    expect(readdirSync(join(folder, "journals"))).toEqual(["mine.jsonl"]);
  });
});

describe.concurrent("the shipped proofs", () => {
  test("are those that npm run results makes", () => {
    const names = readdirSync(join(ROOT, "results")).filter((name) => name.endsWith(".jsonl"));
    expect(names.sort()).toEqual(
      Object.keys(PROOFS)
        .map((name) => `${name}.jsonl`)
        .sort(),
    );
  });

  test.each(Object.keys(PROOFS))(
    "%s answers all its questions with no search, even if compacted again",
    async (name) => {
      const journal = file();
      await compactJournal(join(ROOT, "results", `${name}.jsonl`), journal);
      const engine = await openEngine({ journal, cache: false, workers: 1, memory: "64M" });
      for (const question of PROOFS[name])
        expect(await engine.run(question, { time: 20 })).toMatchObject({ complete: true, stats: { jobs: 0 } });
      await engine.close();
    },
  );

  test.each([
    ["--seeds 5", 10, 2],
    ["--seeds 5 --variant empty-capture", 12, 2],
    ["--seeds 6", 4, 1],
    ["--seeds 6 --variant empty-capture", 2, 1],
  ])("give %s its value and main line with no search", async (flags, value, best) => {
    const { status, answer } = await json(`analyze --best ${flags}`);
    expect([status, answer]).toMatchObject([0, { value, best, proven: true, stats: { jobs: 0, fromBook: true } }]);
    const end = (
      await json(
        `replay ${flags.includes("variant") ? "" : "--variant standard "}${flags} --moves ${answer.line.map(({ pit }) => pit)}`,
      )
    ).answer;
    expect([end.toMove, end.position[6] - end.position[13]]).toEqual([null, value]);
  });

  test.each([
    ["standard", [4, 2, 0, 0, 0, -2]],
    ["empty-capture", [2, 2, 0, 0, 0, -2]],
  ])("give every first move of %s 6 × 6 its value with no search", async (variant, values) => {
    expect(await json(`analyze --seeds 6 --variant ${variant}`)).toMatchObject({
      status: 0,
      answer: { moves: values.map((value) => ({ value, proven: true })), stats: { jobs: 0 } },
    });
  });

  test("give every move's value and the main line within two moves of the 6 × 5 start", async () => {
    const after = (game) => legalPits(stateInPlay(game)).map((pit) => withMove(game, pit));
    const start = makeGame({ seeds: 5 }, "standard");
    const games = [start, ...after(start), ...after(start).flatMap(after)];
    expect(games).toHaveLength(42);
    const cacheDir = scratch();
    for (const state of games.map(stateInPlay)) {
      const { complete, stats, moves, line, value } = await analyze({ ...state, cacheDir });
      expect([complete, stats.jobs, moves.length]).toEqual([true, 0, legalPits(state).length]);
      const end = line.reduce((from, { pit }) => playMove(state.rules, from, pit), state);
      expect([end.toMove, leadOf(end.position, state.toMove) + 0]).toEqual([null, value]);
    }
  });

  test("are not used under --no-cache", async () => {
    expect((await json("analyze --best --seeds 6 --no-cache --time 0.2")).answer.proven).toBe(false);
  });

  test("are what perfect plays by", async () => {
    let game = makeGame({ seeds: 6 }, "standard");
    for (const pit of [1, 3]) {
      expect(await chooseMove({ ...stateInPlay(game), level: "perfect", cacheDir: scratch() })).toEqual({
        pit,
        proven: true,
        outcome: "win",
      });
      game = withMove(game, pit);
    }
  });
});
