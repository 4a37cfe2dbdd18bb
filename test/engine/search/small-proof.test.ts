import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { Threads } from "../../../src/engine/wasm/threads.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { playLine } from "../../../src/game/move.js";
import { leadOf, legalPits } from "../../../src/game/position.js";
import { seededRandom } from "../../../src/game/random.js";
import { samplePositions } from "../../../src/game/sample.js";
import { nodeHost } from "../../../src/node/host.js";
import { ordinary, runs, states } from "../../support/arbitraries.js";
import { minimax } from "../../support/minimax.js";
import { engineWithoutTable, shareOf, startThreads, wasSearched } from "../../support/search.js";

const kalah = (position) => ({ call: "analyze", ...stateInPlay(makeGame({ position }, "standard")) });

test.each([25_000, 20])("within %d nodes or not, a small position has plain minimax's values", async (nodes) => {
  const solver = engineWithoutTable({ smallProofNodes: nodes });
  const answers = [];
  const agrees = async (state, best) => {
    const { valueOfMove } = minimax(state.rules);
    const moves = legalPits(state).map((pit) => ({ pit, value: valueOfMove(state, pit) }));
    const value = Math.max(...moves.map((move) => move.value));
    const answer = await solver.run({ call: "analyze", ...state, best });
    answers.push(answer);
    expect(answer).toMatchObject({ value, best: moves.find((move) => move.value === value).pit, complete: true });
    expect(answer.moves?.map(({ pit, value }) => ({ pit, value }))).toEqual(best ? undefined : moves);
    const end = playLine(
      state.rules,
      state,
      answer.line.map(({ pit }) => pit),
    ).at(-1);
    expect([end.toMove, leadOf(end.position, state.toMove)]).toEqual([null, value]);
  };
  await fc.assert(
    fc.asyncProperty(states({ pits: [2, 4], seeds: ordinary, most: 14 }), fc.boolean(), agrees),
    runs(300),
  );
  const analysed = shareOf(answers, wasSearched);
  expect(nodes > 20 ? 1 - analysed : analysed).toBeGreaterThan(0.3);
});

test("the endgame table grows at once for a long file, and not for one position", async () => {
  const position = "2,0,1,3,1,1/16/1,2,0,1,2,2/16";
  const nodesWith = async (positionsToCome) =>
    (await new Engine(nodeHost, { workers: 1 }).run({ ...kalah(position), positionsToCome })).stats.nodes;
  expect(await nodesWith(0)).toBeGreaterThan(0);
  expect(await nodesWith(100_000)).toBe(0);
});

test("without values, each move still has plain minimax's outcome", async () => {
  const solver = engineWithoutTable({ smallProofNodes: 25_000 });
  const answers = [];
  const agrees = async (state) => {
    const { valueOfMove } = minimax(state.rules);
    const also = legalPits(state);
    const values = also.map((pit) => valueOfMove(state, pit));
    const outcomeOf = (value) => ["loss", "draw", "win"][Math.sign(value) + 1];
    const query = { outcome: true, withoutLine: true, withoutValues: true, also };
    const answer = await solver.run({ call: "analyze", ...state, ...query });
    answers.push(answer);
    expect(answer.moves.map(({ outcome }) => outcome)).toEqual(values.map(outcomeOf));
    expect(answer.outcome).toBe(outcomeOf(Math.max(...values)));
    expect(outcomeOf(values[also.indexOf(answer.best)])).toBe(answer.outcome);
    for (const [index, { lower, upper }] of answer.moves.entries())
      expect(Math.min(upper, Math.max(lower, values[index]))).toBe(values[index]);
  };
  await fc.assert(fc.asyncProperty(states({ pits: [2, 4], seeds: ordinary, most: 14 }), agrees), runs(200));
  expect(shareOf(answers, ({ proven }) => !proven)).toBeGreaterThan(0.2);
});

test.each([
  [{}, [4, 26]],
  [{ variant: "sungka", pits: 4, seeds: 4 }, [4, 22]],
  [{ variant: "mangala", pits: 8, seeds: 2 }, [4, 18]],
])("threads that take different positions of %j give the answers of one thread", async (game, seeds) => {
  const [shared, alone] = [3, 1].map((workers) => new Engine(nodeHost, { workers, memory: "64M" }));
  const positions = samplePositions(stateInPlay(makeGame(game, "standard")), seeds, seededRandom(1));
  const requests = Array.from({ length: 300 }, (_, index) => ({
    call: "analyze",
    ...positions.next().value,
    best: index % 3 === 0,
  }));
  const tooLarge = { call: "analyze", ...stateInPlay(makeGame({ ...game, seeds: 9 }, "standard")) };
  const delegate = vi.spyOn(Threads.prototype, "delegate");
  const answers = [];
  try {
    await startThreads(shared);
    while (answers.length < requests.length) {
      const batch = [tooLarge, ...requests.slice(answers.length, answers.length + 100)];
      const [first, ...rest] = (await shared.run({ call: "proveBatch", requests: batch })).answers;
      expect(first).toBeUndefined();
      answers.push(...rest);
    }
    const byHelpers = delegate.mock.settledResults.flatMap(({ value }) => value.flat());
    expect(byHelpers.filter(({ answer }) => answer).length).toBeGreaterThan(0);
  } finally {
    delegate.mockRestore();
    await shared.close();
  }
  expect(shareOf(answers, Boolean)).toBeGreaterThan(0.95);
  for (const [index, answer] of answers.entries()) {
    if (!answer) continue;
    const { line, turn, stats, ...expected } = await alone.run(requests[index]);
    expect(answer).toMatchObject(expected);
    const pits = answer.line.map(({ pit }) => pit);
    const end = playLine(answer.rules, answer, pits).at(-1);
    expect([end.toMove, leadOf(end.position, answer.toMove)]).toEqual([null, expected.value]);
  }
});
