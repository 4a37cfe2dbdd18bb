import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { playLine } from "../../../src/game/move.js";
import { leadOf, legalPits, seedsInPits } from "../../../src/game/position.js";
import { analyze, review } from "../../../src/index.js";
import { nodeHost } from "../../../src/node/host.js";
import { ordinary, runs, sparse, states } from "../../support/arbitraries.js";
import { reference } from "../../support/data.js";
import { checkedHost } from "../../support/hosts.js";
import { storageOf } from "../../support/jobs.js";
import { minimax } from "../../support/minimax.js";
import {
  engineWithoutTable,
  shareOf,
  shortenSlices,
  startThreads,
  wasSearched,
  wasShared,
} from "../../support/search.js";

const outcomeOf = (value) => ["loss", "draw", "win"][Math.sign(value) + 1];

function expectLinePlaysOut(answer) {
  const played = playLine(
    answer.rules,
    answer,
    answer.line.map(({ pit }) => pit),
  );
  expect(played.map(({ player, pit }) => ({ player, pit }))).toEqual(answer.line);
  expect([played[0].pit, played.at(-1).toMove]).toEqual([answer.best, null]);
  expect(leadOf(played.at(-1).position, answer.toMove)).toBe(answer.value);
}

describe("reference answers", () => {
  const searcher = engineWithoutTable();

  /** The library's answer and, if that was a look-up, the search's too. */
  async function answersTo(options, query = {}) {
    const answer = await analyze({ ...options, ...query, cache: false });
    if (wasSearched(answer)) return [answer];
    const state = stateInPlay(makeGame(options, "standard"));
    const searched = await searcher.run({ call: "analyze", ...state, ...query });
    const endsAtOnce = legalPits(state).every((pit) => playLine(state.rules, state, [pit])[0].toMove === null);
    expect(wasSearched(searched)).toBe(!endsAtOnce);
    return [answer, searched];
  }

  const quickMoves = reference("move-values").filter(({ position }) => seedsInPits(position) < 48);
  test.each(quickMoves)("$variant $position", async ({ values, ...options }) => {
    const expected = values.flatMap((value, at) =>
      value === null ? [] : { pit: at + 1, value, lower: value, upper: value, proven: true, outcome: outcomeOf(value) },
    );
    for (const answer of await answersTo({ ...options, pits: options.position.length / 2 - 1 })) {
      expect(answer.moves).toEqual(expected);
      expect(answer.best).toBe(values.indexOf(Math.max(...expected.map(({ value }) => value))) + 1);
      expectLinePlaysOut(answer);
    }
  });

  const quickStarts = reference("start-values").filter(({ pits, seeds }) => pits * seeds < 24);
  test.each(quickStarts)("$variant $pits × $seeds is $value", async ({ variant, pits, seeds, value }) => {
    for (const answer of await answersTo({ variant, pits, seeds }, { best: true })) {
      expect(answer).toMatchObject({ value, lower: value, upper: value, proven: true, complete: true });
      expect(answer).not.toHaveProperty("moves");
      expectLinePlaysOut(answer);
    }
  });
});

describe.each([
  ["as tuned", { workers: 1 }, {}],
  ["as tuned, with assertions", { workers: 1 }, {}, checkedHost],
  [
    "with a tiny table on three threads",
    { workers: 3, memory: "12M" },
    { soloMs: 0, maxTranspositionBytes: 1, growsTable: false, smallProofNodes: 0 },
  ],
  [
    "on three threads, with assertions",
    { workers: 3, memory: "12M" },
    { soloMs: 0, growsTable: false, smallProofNodes: 0 },
    checkedHost,
  ],
])("against plain minimax, %s", (_name, resources, tuning, host = nodeHost) => {
  const solver = new Engine(host, resources, tuning);
  const hasThreads = resources.workers > 1;
  if (hasThreads) beforeAll(() => startThreads(solver), 60_000);
  afterAll(() => solver.close());

  test("every move's value, and the best alone", async () => {
    if (hasThreads) shortenSlices(16);
    const firsts = [];
    const agrees = async (state) => {
      const { valueOfMove } = minimax(state.rules);
      const moves = legalPits(state).map((pit) => ({ pit, value: valueOfMove(state, pit), proven: true }));
      const value = Math.max(...moves.map((move) => move.value));
      const expected = { value, best: moves.find((move) => move.value === value).pit, complete: true };
      firsts.push(await solver.run({ call: "analyze", ...state, best: true }));
      expect(firsts.at(-1)).toMatchObject(expected);
      const answer = await solver.run({ call: "analyze", ...state });
      expect(answer).toMatchObject({ ...expected, moves });
      expectLinePlaysOut(answer);
    };
    const small = fc.oneof(
      states({ pits: [1, 1], seeds: fc.nat(255), most: 255 }),
      states({ pits: [2, 2], seeds: fc.nat(12) }),
      states({ pits: [3, 4], seeds: ordinary, most: 14 }),
      states({ pits: [5, 7], seeds: sparse, most: 9 }),
      states({ pits: [8, 15], seeds: fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 1, 1, 2), most: 5 }),
    );
    await fc.assert(fc.asyncProperty(small, agrees), runs(host === nodeHost ? 120 : 60));
    // As tuned, most are looked up, and the rest search with a table to end in.
    expect(shareOf(firsts, wasSearched)).toBeGreaterThan(tuning.growsTable === false ? 0.5 : 0);
    if (hasThreads) expect(shareOf(firsts, wasShared)).toBeGreaterThan(0.1);
  });

  test("a search that overflows the table many times over", async () => {
    const { values, ...options } = reference("move-values").find(({ position }) => seedsInPits(position) === 30);
    const answer = await solver.run({ call: "analyze", ...stateInPlay(makeGame(options, "standard")) });
    expect(answer.moves.map(({ value }) => value)).toEqual(values.filter((value) => value !== null));
    expect([wasSearched(answer), wasShared(answer)]).toEqual([true, hasThreads]);
  });
});

test("values past a byte, with more seeds than positions are numbered for", async () => {
  const state = stateInPlay(makeGame({ position: "0,1/0/0,200/0" }, "standard"));
  expect(await analyze({ ...state, cache: false })).toMatchObject({ value: -199, proven: true });
  const crowded = stateInPlay(makeGame({ position: "200/0/130/0" }, "standard"));
  expect((await analyze({ ...crowded, cache: false })).value).toBe(minimax(crowded.rules).valueOfMove(crowded, 1));
  await expect(analyze({ position: "3,2,254/0/1,1,1/0", cache: false })).rejects.toMatchObject({ code: "limit" });
});

test("the one-thread node count, which changes only when the search does", async () => {
  const solver = new Engine(nodeHost, { workers: 1 });
  const start = stateInPlay(makeGame({ seeds: 3 }, "standard"));
  expect(
    (await solver.run({ call: "analyze", ...start, best: true }, { time: Number.POSITIVE_INFINITY })).stats.nodes,
  ).toBe(113_378);
});

test("a small endgame builds no large table", async () => {
  const sizes = [];
  const layers = {
    has: () => false,
    load: async () => false,
    save: async (_name, layer) => void sizes.push(layer.length),
  };
  const solver = new Engine(
    { ...nodeHost, storage: { ...storageOf([]), hasNamedJournal: false, layers } },
    { workers: 1 },
  );
  await solver.run({
    call: "analyze",
    ...stateInPlay(makeGame({ position: "0,3,0,2,0,3/14/0,1,3,0,1,7/14" }, "standard")),
  });
  expect(Math.max(...sizes)).toSatisfy((bytes) => bytes > 0 && bytes < 2e6);
});

test.each([{ seeds: 6 }, { pits: 12, seeds: 12 }, { variant: "dakon", pits: 15, seeds: 16 }])(
  "where the time runs out, the answer is an estimate within proven bounds: %j",
  async (options) => {
    const answer = await analyze({ ...options, time: 0.3, cache: false });
    expect(answer).toMatchObject({ proven: false, complete: false });
    expect(answer.stats.depthReached).toBe(answer.depth);
    // The first moves of Kalah(6,6) have these values.
    const values = options.pits ? [] : [4, 2, 0, 0, 0, -2];
    for (const [index, value] of values.entries()) {
      const { lower, upper, value: estimate } = answer.moves[index];
      expect([lower <= value, value <= upper, Math.abs(estimate - value) < 12]).toEqual([true, true, true]);
    }
    expect(answer.line[0].pit).toBe(answer.best);
    expect(
      playLine(
        answer.rules,
        answer,
        answer.line.map(({ pit }) => pit),
      ),
    ).toHaveLength(answer.line.length);
  },
);

test("an interrupted search leaves nothing false in the tables", async () => {
  const solver = new Engine(nodeHost, { workers: 2 });
  const state = stateInPlay(makeGame({ seeds: 3 }, "standard"));
  const values = [-14, -16, -10, -2, 2, 0];
  let answer;
  let interruptions = -1;
  for (let time = 0.002; !answer?.complete; time *= 1.3) {
    answer = await solver.run({ call: "analyze", ...state }, { time });
    interruptions++;
    for (const { pit, lower, upper } of answer.moves)
      expect(lower <= values[pit - 1] && values[pit - 1] <= upper).toBe(true);
  }
  expect(answer.moves.map(({ value }) => value)).toEqual(values);
  expect(interruptions).toBeGreaterThan(2);
  await solver.close();
});

test("review gives each move's loss, and marks those that changed the result", async () => {
  const options = { pits: 3, seeds: 3, moves: [2, 2, 1, 3, 3, 1] };
  const game = makeGame(options, "standard");
  const { valueOfMove } = minimax(game.rules);
  const expected = game.moves.map(({ player, pit }, index) => {
    const state = stateInPlay(game, index);
    const values = legalPits(state).map((other) => valueOfMove(state, other));
    const [value, most] = [valueOfMove(state, pit), Math.max(...values)];
    const best = legalPits(state)[values.indexOf(most)];
    return {
      player,
      pit,
      value,
      best,
      loss: most - value,
      proven: true,
      outcome: outcomeOf(value),
      changedResult: Math.sign(most) !== Math.sign(value),
    };
  });
  expect((await review({ ...options, cache: false })).moves).toMatchObject(expected);
  expect(expected.some(({ changedResult }) => changedResult)).toBe(true);
});

test("a published perfect game gives nothing away", async () => {
  const { variant, position, moves } = reference("replays").find(({ about }) => about.includes("Kalah(4,5)"));
  const answer = await review({ variant, position, moves, cache: false });
  expect(answer.moves.map(({ loss }) => loss)).toEqual(moves.map(() => 0));
  expect(answer.complete).toBe(true);
});
