import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LEVELS } from "../../src/engine/request.js";
import * as library from "../../src/index.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { ROOT, scratch, start } from "../support/cli.js";

const { analyze, chooseMove, countTurns, findLines, InputError, legalMoves, playMove, replay, review } = library;
const TAKE_OPTIONS = Object.entries(library).filter(([name]) => !["InputError", "formatPosition"].includes(name));
const SMALL = { variant: "standard", pits: 3, seeds: 3, cache: false };

test.each(TAKE_OPTIONS)("%s refuses anything but an object as its options", async (_name, call) => {
  for (const options of [null, [4, 4, 0, 4, 4, 0], "avalanche"]) {
    await expect(async () => call(options)).rejects.toThrow(/^the options must be an object/);
  }
});

test("a variant's name in place of the rules is refused", async () => {
  await expect(findLines({ rules: "avalanche" })).rejects.toThrow(InputError);
});

test("a variant's name may have capitals", () => {
  expect(replay({ variant: "Avalanche" }).rules.variant).toBe("avalanche");
});

test("the game that opens the manual runs to its end", async () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs", "library.md"), "utf8"));
  const script = join(scratch(), "game.mjs");
  writeFileSync(script, code.replace('"mancala-solve"', `"${pathToFileURL(join(ROOT, "dist", "index.js"))}"`));
  const { status, stdout } = await start(process.execPath, [script]).ended;
  expect(code.trim().split("\n").length).toBeLessThanOrEqual(12);
  const [, south, north] = /0,0,0,0,0,0\/(\d+)\/0,0,0,0,0,0\/(\d+)\n$/.exec(stdout);
  expect([status, Number(south) + Number(north)]).toEqual([0, 48]);
});

describe("the rules", () => {
  test("moves passed straight back give the game that replay gives", () => {
    const choices = fc.array(fc.nat(), { maxLength: 12 });
    const property = fc.property(states({ pits: [1, 6], seeds: ordinary }), choices, (start, picks) => {
      let game = start;
      const played = [];
      for (const pick of picks) {
        const pits = legalMoves(game);
        expect(pits.length === 0).toBe(game.toMove === null);
        if (pits.length === 0) break;
        game = playMove(game, pits[pick % pits.length]);
        played.push(game);
      }
      const { rules, steps } = replay({ ...start, moves: played.map(({ pit }) => pit) });
      expect(played).toMatchObject(steps.map((step) => ({ rules, ...step, over: step.toMove === null })));
    });
    fc.assert(property, runs(100));
  });

  test.each([
    [() => legalMoves({}), /legalMoves needs a variant/],
    [() => playMove({ position: "1/0/1/0" }, 1), /playMove needs a variant/],
    [() => playMove(SMALL, "1"), /must be a number/],
    [() => playMove(SMALL, 4), /pit 4/],
    [() => playMove(playMove({ ...SMALL, seeds: 1, pits: 1 }, 1), 1), /over/],
  ])("a slip is refused: %s", (call, message) => {
    expect(call).toThrow(message);
    expect(call).toThrow(InputError);
  });
});

describe("chooseMove", () => {
  test.each(LEVELS)("%s repeats itself from a seed", async (level) => {
    const [first, again] = await Promise.all([0, 1].map(() => chooseMove({ ...SMALL, level, randomSeed: 5 })));
    expect(again).toEqual(first);
    expect(legalMoves(SMALL)).toContain(first.pit);
  });

  test("perfect gives a proven best move", async () => {
    expect(await chooseMove({ pits: 4, seeds: 3, level: "perfect", cache: false })).toEqual({
      pit: 2,
      proven: true,
      outcome: "win",
    });
  });
});

describe("an answer that is spread back in", () => {
  const ANSWERS = {
    analyze: () => analyze(SMALL),
    "analyze, best": () => analyze({ ...SMALL, best: true }),
    findLines: () => findLines(SMALL),
    countTurns: () => countTurns(SMALL),
    review: () => review({ ...SMALL, moves: [1, 2] }),
    replay: () => replay(SMALL),
  };

  test.each(Object.keys(ANSWERS))("of %s asks about its position, with no note", async (name) => {
    const options = { ...(await ANSWERS[name]()), cache: false, onNote: expect.unreachable };
    const { stats: _, ...expected } = await analyze(SMALL);
    expect(await analyze(options)).toMatchObject(expected);
    expect((await findLines(options)).max).toEqual((await findLines(SMALL)).max);
    expect(legalMoves(options)).toEqual([1, 2, 3]);
  });

  test("of a review reviews the same game", async () => {
    const first = await ANSWERS.review();
    expect((await review({ ...first, cache: false })).moves).toEqual(first.moves);
  });

  test("keeps its depth, unless a new time replaces it", async () => {
    const hurried = { ...(await analyze({ pits: 8, seeds: 8, time: 0.05, cache: false })), cache: false };
    const small = { ...hurried, position: "1,2,3/0/3,2,1/0" };
    expect(await analyze({ ...small, time: 60 })).toMatchObject({ proven: true });
    expect(await analyze({ ...hurried, depth: hurried.depth })).toMatchObject({ depth: hurried.depth, complete: true });
    const depth = hurried.depth === 1 ? 2 : 1;
    expect(await analyze({ ...hurried, depth, time: 60 })).toMatchObject({ depth, complete: true });
  });
});

test.each([
  ["varient", "variant"],
  ["to_move", "toMove"],
  ["seed", "seeds"],
  ["levle", "level"],
  ["board", "position"],
  ["player", "toMove"],
  ["turn", "toMove"],
  ["pit", "pits"],
  ["max", "find"],
])("every call refuses %s, and names %s", async (key, meant) => {
  for (const [name, call] of TAKE_OPTIONS) {
    const message = name === "createSolver" || name === "removeTables" ? `"${key}"` : `did you mean ${meant}?`;
    await expect(async () => call({ variant: "kalah", cacheDir: scratch(), [key]: 1 }), name).rejects.toThrow(message);
  }
});

test.each([
  [() => analyze({ ...SMALL, cache: "false" }), /"cache" must be true or false/],
  [() => analyze({ rules: { varient: "avalanche" } }), /"varient"/],
  [() => library.createSolver({ position: "1/0/1/0" }), /createSolver does not take "position"/],
  [() => library.createSolver().analyze({ journal: "proof.jsonl" }), /give journal to createSolver/],
  [() => library.removeTables({ seeds: 20, cacheDir: scratch() }), /removeTables does not take "seeds"/],
])("an option that would be passed over is refused: %s", async (call, message) => {
  await expect(async () => call()).rejects.toThrow(message);
});

test("another variant beside an answer replaces its rules, and the same one keeps its house rules", () => {
  const game = library.replay({ variant: "kalah", leftovers: "finisher" });
  const rulesAs = (variant) => library.replay({ ...game, variant }).rules;
  expect([rulesAs("avalanche"), rulesAs("standard")]).toEqual([
    library.replay({ variant: "avalanche" }).rules,
    game.rules,
  ]);
});

test("a game in place of its position, or a controller in place of its signal, is refused", async () => {
  expect(() => library.formatPosition(library.replay({ variant: "kalah" }))).toThrow(library.InputError);
  await expect(library.analyze({ signal: new AbortController() })).rejects.toThrow(/AbortSignal/);
});

test("an entry of listTables selects just itself", async () => {
  const cacheDir = scratch();
  for (const variant of ["kalah", "avalanche"]) await library.buildTables({ variant, seeds: 10, cacheDir });
  const [first, second] = await library.listTables({ cacheDir });
  const top = { ...first, layers: first.layers.slice(-1), cacheDir };
  expect(await library.removeTables(top)).toMatchObject([{ rules: first.rules, layers: [10] }]);
  await library.removeTables({ ...first, cacheDir });
  expect(await library.listTables({ cacheDir })).toEqual([second]);
});
