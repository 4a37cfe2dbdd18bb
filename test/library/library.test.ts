import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { LEVELS } from "../../src/opponent/levels.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { json, ROOT, scratch, start } from "../support/cli.js";
import { withoutReviewLines } from "../support/data.js";

const { analyze, chooseMove, countTurns, findLines, InputError, legalMoves, playMove, replay, review } = library;
const TAKE_OPTIONS = Object.entries(library).filter(([name]) => !["InputError", "formatPosition"].includes(name));
const GAME = { variant: "standard", pits: 3, seeds: 3 };
const SMALL = { ...GAME, cache: false };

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

test("the manual's whole game runs to its end", async () => {
  const [, code] = /whole game\n\n```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs", "library.md"), "utf8"));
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
    [() => playMove(GAME, "1"), /must be a number/],
    [() => playMove(GAME, 4), /pit 4/],
    [() => playMove(playMove({ ...GAME, seeds: 1, pits: 1 }, 1), 1), /over/],
  ])("a slip is refused: %s", (call, message) => {
    expect(call).toThrow(message);
    expect(call).toThrow(InputError);
  });
});

describe("chooseMove", () => {
  test.each(LEVELS)("%s repeats itself from a seed", async (level) => {
    const [first, again] = await Promise.all([0, 1].map(() => chooseMove({ ...SMALL, level, randomSeed: 5 })));
    expect(again).toEqual(first);
    expect(legalMoves(GAME)).toContain(first.pit);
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
    replay: () => replay(GAME),
  };

  test.each(Object.keys(ANSWERS))("of %s asks about its position, with no note", async (name) => {
    const game = { ...(await ANSWERS[name]()), onNote: expect.unreachable };
    const options = { ...game, cache: false };
    const { stats: _, ...expected } = await analyze(SMALL);
    expect(await analyze(options)).toMatchObject(expected);
    expect((await findLines(options)).max).toEqual((await findLines(SMALL)).max);
    expect(legalMoves(game)).toEqual([1, 2, 3]);
  });

  test("of a review reviews the same game", async () => {
    const first = await ANSWERS.review();
    expect((await review({ ...first, cache: false })).moves).toMatchObject(withoutReviewLines(first.moves));
  });

  test("of a review under --zero-based reviews the same game", async () => {
    const { answer } = await json("review --pits 3 --seeds 3 --moves 0,1 --zero-based");
    expect((await review({ ...answer, cache: false })).moves).toMatchObject(
      withoutReviewLines((await ANSWERS.review()).moves),
    );
  });

  test("never asks for the depth that its time reached", async () => {
    const signal = AbortSignal.abort();
    const hurried = { ...(await analyze({ pits: 5, seeds: 4, signal, cache: false })), cache: false };
    expect(hurried).toMatchObject({ complete: false, depth: expect.any(Number) });
    expect(await analyze(hurried)).toMatchObject({ value: 10, best: 2, proven: true });
    expect(await analyze({ ...hurried, time: 60 })).toMatchObject({ value: 10, proven: true });
    expect(await analyze({ ...hurried, depth: hurried.depth + 1 })).toMatchObject({ depth: hurried.depth + 1 });
    await expect(analyze({ ...hurried, stats: undefined })).rejects.toThrow(/"depth" could be a request/);
  });

  test("asks for the depth that it was asked for, even if it was cut short", async () => {
    const hurried = await analyze({ ...SMALL, depth: 4, signal: AbortSignal.abort() });
    expect(hurried).toMatchObject({ depth: 1, fixedDepth: 4, complete: false });
    const whole = await analyze(hurried);
    expect([whole, await analyze(whole)]).toMatchObject(Array(2).fill({ depth: 4, fixedDepth: 4, complete: true }));
    expect(await analyze({ ...whole, depth: undefined, cache: false })).toMatchObject({ proven: true });
    expect(await analyze({ ...whole, outcome: true })).not.toHaveProperty("fixedDepth");
    expect(await review(await review({ ...SMALL, moves: [1], depth: 2 }))).toMatchObject({ fixedDepth: 2 });
  });

  test("may bring a target or a depth to a call that has no use for them", async () => {
    const [lines, estimate] = [await findLines({ ...SMALL, target: 3 }), await analyze({ ...SMALL, depth: 2 })];
    expect(await countTurns(lines)).toMatchObject({ target: 3 });
    for (const answer of [lines, estimate]) expect(await chooseMove(answer)).toHaveProperty("pit");
    await expect(chooseMove({ ...estimate, depth: 3 })).rejects.toThrow(/does not take "depth"/);
    await expect(chooseMove({ ...estimate, target: 3 })).rejects.toThrow(/does not take "target"/);
  });

  test("keeps its stores, whatever pits says", async () => {
    const answer = replay({ variant: "kalah", pits: 5 });
    expect(replay({ ...answer, pits: 6 }).position).toEqual(answer.position);
  });
});

test.each([
  ["varient", "variant"],
  ["to_move", "toMove"],
  ["seed", "seeds"],
  ["board", "position"],
  ["player", "toMove"],
  ["turn", "toMove"],
  ["pit", "pits"],
  ["captured", "capture"],
])("every call on a game refuses %s, and names %s", async (key, meant) => {
  for (const call of [replay, legalMoves, playMove, findLines, countTurns, analyze, review, chooseMove]) {
    await expect(async () => call({ ...replay(GAME), [key]: "x" })).rejects.toThrow(`did you mean ${meant}?`);
  }
});

test.each(TAKE_OPTIONS)("%s suggests only a name that it takes", async (name, call) => {
  const messageFor = async (options) => (async () => call(options))().catch(({ message }) => message);
  expect(await messageFor({ unheardOf: 1 })).toBe(`"unheardOf" is not an option of ${name}`);
  for (const slip of ["levle", "max", "dept", "board", "journl", "cash"]) {
    const [, suggested] = /did you mean (\w+)\?/.exec(await messageFor({ [slip]: 1 })) ?? [];
    if (!suggested) continue;
    // The first name that a call does not take is the one that is refused.
    expect(await messageFor({ [suggested]: 1, zzz: 1 }), `${name} ${slip}`).toMatch(/^"zzz"/);
  }
});

test.each([
  [() => analyze({ ...SMALL, cache: "false" }), /"cache" must be true or false/],
  [() => analyze({ rules: { varient: "avalanche" } }), /"varient"/],
  [() => library.createSolver({ position: "1/0/1/0" }), /createSolver does not take "position"/],
  [() => library.createSolver().analyze({ journal: "proof.jsonl" }), /give journal to createSolver/],
  [() => library.createSolver().analyze({ cache: false }), /give cache to createSolver/],
  [() => chooseMove({ fixedDepth: 3 }), /"fixedDepth" is not an option of chooseMove$/],
  [() => analyze({ fixedDepth: 3 }), /did you mean depth/],
  [() => chooseMove({ depth: 3 }), /chooseMove does not take "depth"; did you mean level/],
  [() => chooseMove({ find: "max" }), /chooseMove does not take "find"/],
  [() => analyze({ target: 10 }), /analyze does not take "target"/],
  [() => review({ moves: [1], zeroBased: true }), /"zeroBased" is not an option/],
  [() => library.verifyJournal({ journal: "proof.jsonl", variant: "kalah" }), /does not take "variant"/],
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

describe("a solver's call asks what the plain call with its defaults asks", () => {
  const questionOf = ({ rules, position, pie }) => ({ rules, position, pie });
  const asked = async (defaults, call) => {
    const solver = library.createSolver({ ...defaults, cache: false });
    return questionOf(await solver.analyze({ ...call, depth: 1 }).finally(() => solver.close()));
  };

  test.each([
    [{ pits: 4 }, { position: [1, 2, 3, 4, 1, 2, 3, 4] }],
    [{ pits: 4 }, { position: "1 2 3 0 / 1 2 3 0" }],
    [{ pie: "move" }, { position: "1,2/0/2,1/0" }],
    [
      { pie: "move", variant: "avalanche", seeds: 2 },
      { leftovers: "owner", pits: 3 },
    ],
  ])("%j and %j", async (defaults, call) => {
    expect(await asked(defaults, call)).toEqual(questionOf(replay({ variant: "kalah", ...defaults, ...call })));
  });

  test.each([
    [{ pits: 4, seeds: 3 }, { position: "1,2/0/2,1/0" }],
    [{ pie: "move", capture: "none" }, { variant: "mangala" }],
    [{ pie: "move", pits: 4, variant: "avalanche" }, replay(GAME)],
  ])("but %j does not change the rules or the board of %j", async (defaults, call) => {
    expect(await asked(defaults, call)).toEqual(questionOf(replay({ variant: "kalah", ...call })));
  });

  test("its signal too", async () => {
    const solver = library.createSolver({ signal: AbortSignal.abort(), cache: false });
    expect(await solver.analyze({ seeds: 3 }).finally(() => solver.close())).toMatchObject({ complete: false });
  });
});

describe("positions", () => {
  test("stops at its time with those that it has", async () => {
    for (const puzzles of [false, true]) {
      const some = await library.positions({ count: 5e6, time: 0.3, randomSeed: 1, puzzles, cache: false });
      expect(some.length).toBeLessThan(1e6);
    }
    const { status, stderr } = await json("positions --count 5000000 --time 0.05");
    expect([status, stderr]).toEqual([3, expect.stringMatching(/time ran out after [\d,]+ position/)]);
  });

  test("lets the event loop run while its games find nothing new", async () => {
    const stop = new AbortController();
    setTimeout(() => stop.abort());
    // Only the start has this many seeds. Unless the abort is heard, the call gives up after 20,000 games and throws.
    const options = { variant: "kalah", pits: 15, seeds: 15, seedsLeft: 450, count: 500, signal: stop.signal };
    expect((await library.positions(options)).length).toBe(1);
  });
});

test("playMove says when the game is over, and refuses a move after that as analyze does", () => {
  let game = replay({ variant: "kalah", pits: 2, seeds: 1 });
  while (!game.over) game = playMove(game, legalMoves(game)[0]);
  expect(game.toMove).toBeNull();
  expect(() => playMove(game, 1)).toThrow(expect.objectContaining({ code: "game-over" }));
});
