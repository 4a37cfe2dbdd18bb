import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { Beam } from "../../../src/engine/turn/beam.js";
import { scoreBound } from "../../../src/engine/turn/bound.js";
import { endings } from "../../../src/engine/turn/endings.js";
import { Perimeter } from "../../../src/engine/turn/perimeter.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { playLine } from "../../../src/game/move.js";
import { opponentOf, placeOf, rowOf, seedsInPits, storeOf } from "../../../src/game/position.js";
import { allows } from "../../../src/game/rules.js";
import { countTurns, findLines } from "../../../src/index.js";
import { nodeHost } from "../../../src/node/host.js";
import { awkwardStates, ordinary, runs, sparse, states } from "../../support/arbitraries.js";
import { allLines, maxOf, reaches, shortestOf, tiesOf } from "../../support/brute-force.js";
import { reference } from "../../support/data.js";
import { checkedHost } from "../../support/hosts.js";
import { shareOf, shortenSlices, startThreads, wasShared } from "../../support/search.js";

const EAGER = { soloMs: 0, smallTree: 0, ticketLevelNodes: 6, backwardShare: 200 };

/** Most turns end within a few moves, and leave nothing to share out. These have hundreds of lines. */
const bushyStates = states({ pits: [4, 5], seeds: ordinary })
  .map((state) => ({ ...state, rules: { ...state.rules, sowing: "relay" } }))
  .filter((state) => allLines(state, 800)?.length > 200);

function countsOf(lines, target) {
  const turns = lines.filter((line) => line.turnOver);
  const scores = {};
  for (const { score } of turns) scores[score] = (scores[score] ?? 0) + 1;
  return { wins: turns.filter(reaches(target)).length, scores };
}

describe("reference answers", () => {
  const rows = reference("first-turn").filter((row) => row.choicePoints < 1e9);
  test.each(rows)("$pits × $seeds, capture $capture", async ({ pits, seeds, capture, shortest, max }) => {
    expect(await findLines({ pits, seeds, capture })).toMatchObject({ complete: true, shortest, max });
  });

  test.each(reference("targets"))("$pits × $seeds to $target", async ({ shortest, ...options }) => {
    expect(await findLines({ ...options, find: "shortest" })).toMatchObject({ complete: true, shortest });
  });

  test.each(reference("ties"))("every best line of $variant $pits × $seeds", async ({ shortest, max, ...options }) => {
    expect(await findLines({ ...options, all: true })).toMatchObject({
      shortest: shortest ? { moves: shortest[0], ties: shortest, tiesComplete: true } : null,
      max: { moves: max[0], ties: max, tiesComplete: true },
    });
  });

  test.each(reference("counts"))("count $variant $pits × $seeds", async ({ turns, wins, scores, ...options }) => {
    const answer = await countTurns(options);
    expect([answer.turns, answer.wins, answer.scores, answer.complete]).toEqual([turns, wins, scores, true]);
  });

  test.each([
    [1, "8M"],
    [2, "8M"],
    [5, "64M"],
  ])("6 × 7 gives the same line on %i workers in %s", async (workers, memory) => {
    const { max } = rows.find((row) => row.pits === 6 && row.seeds === 7 && row.capture === "opposite");
    expect(await findLines({ seeds: 7, find: "max", workers, memory })).toMatchObject({ complete: true, max });
  });
});

describe.each([
  ["as tuned", { workers: 1 }, {}],
  ["as tuned, with assertions", { workers: 1 }, {}, checkedHost],
  ["with a perimeter, a beam and threads from the first node", { workers: 3, memory: "12M" }, EAGER],
  ["the same, with assertions", { workers: 3, memory: "12M" }, EAGER, checkedHost],
])("against brute force, %s", (_name, resources, tuning, host = nodeHost) => {
  const solver = new Engine(host, resources, tuning);
  if (tuning === EAGER) beforeAll(() => startThreads(solver), 60_000);
  afterAll(() => solver.close());

  test("lines and counts", async () => {
    const [beam, perimeter] = [vi.spyOn(Beam.prototype, "run"), vi.spyOn(Perimeter.prototype, "apply")];
    onTestFinished(() => vi.restoreAllMocks());
    const cases = [];
    const agrees = async (state, shortOfMax) => {
      const lines = allLines(state);
      fc.pre(lines !== null);
      const target = shortOfMax === undefined ? undefined : Math.max(0, maxOf(lines).score + 1 - shortOfMax);
      vi.clearAllMocks();
      const found = await solver.run({ call: "findLines", ...state, target });
      expect(found).toMatchObject({ complete: true, shortest: shortestOf(lines, target), max: maxOf(lines) });

      const shortest = shortestOf(lines, target);
      expect(await solver.run({ call: "findLines", ...state, target, all: true })).toMatchObject({
        complete: true,
        shortest: shortest && tiesOf(lines.filter(reaches(target)), shortest),
        max: tiesOf(lines, maxOf(lines)),
      });

      const { wins, scores } = await solver.run({ call: "countTurns", ...state, target });
      expect({ wins, scores }).toEqual(countsOf(lines, target));
      cases.push({
        beam: beam.mock.calls.length > 0,
        perimeter: perimeter.mock.calls.some(([moves]) => moves > 0),
        threads: wasShared(found),
      });
    };
    await fc.assert(
      fc.asyncProperty(awkwardStates, fc.option(fc.nat(4), { nil: undefined, freq: 2 }), agrees),
      runs(80),
    );
    if (tuning !== EAGER) return;
    // Many a turn ends within a move or two, and needs none of these.
    for (const way of Object.keys(cases[0]))
      expect(
        shareOf(cases, (used) => used[way]),
        way,
      ).toBeGreaterThan(0.05);
  });

  if (tuning !== EAGER) return;

  test("counts that threads share", async () => {
    shortenSlices(16);
    const answers = [];
    const agrees = async (state) => {
      const { wins, scores, stats } = await solver.run({ call: "countTurns", ...state });
      expect({ wins, scores }).toEqual(countsOf(allLines(state)));
      answers.push({ stats });
    };
    await fc.assert(fc.asyncProperty(bushyStates, agrees), runs(20));
    expect(shareOf(answers, wasShared)).toBeGreaterThan(0.5);
  });
});

test("no line passes the bound", () => {
  const holds = (state) => {
    const lines = allLines(state, 1500);
    fc.pre(lines !== null);
    expect(maxOf(lines).score).toBeLessThanOrEqual(scoreBound(state));
  };
  fc.assert(fc.property(awkwardStates, holds), runs(1500));
});

test("the bound from a uniform start", () => {
  const boundOf = (options) => scoreBound(stateInPlay(makeGame(options, "relay")));
  expect([8, 9, 10, 11, 12].map((size) => boundOf({ pits: size, seeds: size }))).toEqual([124, 158, 195, 237, 282]);
  expect(boundOf({ variant: "dakon" })).toBe(96);
});

test("every line that reaches a goal ends in a listed ending", () => {
  const isListed = (state) => {
    const { rules, position, toMove } = state;
    const lines = allLines(state, 500);
    fc.pre(lines !== null);
    fc.pre(allows(rules, "backwardSearch"));
    const goal = maxOf(lines).score;
    fc.pre(storeOf(position, toMove) + seedsInPits(position) - goal <= 5);
    const listed = new Set(
      [...endings(state, goal)].map(({ own, theirs, store, landing }) => JSON.stringify([own, theirs, store, landing])),
    );
    for (const { moves } of lines.filter(reaches(goal))) {
      const last = playLine({ ...rules, capture: "none", leftovers: "none" }, state, moves).at(-1);
      const { owner, pit } = placeOf(position, last.laps.at(-1).to);
      const landing = pit === null ? "store" : { row: owner === toMove ? "own" : "theirs", index: pit - 1 };
      const ending = [rowOf(last.position, toMove), rowOf(last.position, opponentOf(toMove)), last.score, landing];
      expect(listed.has(JSON.stringify(ending))).toBe(true);
    }
  };
  const small = fc.oneof(...[ordinary, sparse].map((seeds) => states({ pits: [1, 4], seeds })));
  fc.assert(fc.property(small, isListed), runs(200));
});

test("a board too large to finish gets a line that meets the bound, marked as unproven", async () => {
  const stop = new AbortController();
  const onProgress = ({ soFar }) => soFar.max?.score === 124 && stop.abort();
  const answer = await findLines({ pits: 8, seeds: 8, find: "max", signal: stop.signal, onProgress });
  expect(answer).toMatchObject({ complete: false, max: { score: 124, bound: 124, proven: false } });
  expect(answer.max.leastMoves).toBeLessThan(answer.max.moves.length);
});

test("a pit that would pass 255 in mid-search is refused", async () => {
  const options = { variant: "standard", position: "3,254,1/0/1,1,1/0" };
  expect((await countTurns(options)).complete).toBe(true);
  await expect(findLines({ ...options, position: "0,3,254,1/0/255,1,1,1/0" })).rejects.toMatchObject({ code: "limit" });
  await expect(countTurns({ position: "3,2,254/0/1,1,1/0", sowing: "single" })).rejects.toMatchObject({
    code: "limit",
  });
});
