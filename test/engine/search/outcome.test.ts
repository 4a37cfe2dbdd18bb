import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { legalPits } from "../../../src/game/position.js";
import { analyze, review } from "../../../src/index.js";
import { nodeHost } from "../../../src/node/host.js";
import { ordinary, runs, states } from "../../support/arbitraries.js";
import { minimax } from "../../support/minimax.js";
import { engineWithoutTable, shareOf, wasSearched } from "../../support/search.js";

const WON = "1,7,3,2,2,1,1,1/57/1,1,1,9,0,8,11,0/22";
const outcomeOf = (value) => ["loss", "draw", "win"][Math.sign(value) + 1];

test.each([
  ["searched", engineWithoutTable(), true],
  ["looked up", new Engine(nodeHost, { workers: 1 }), false],
])("the outcome alone, %s, is plain minimax's, and its best move achieves it", async (_name, solver, searches) => {
  const answers = [];
  const agrees = async (state) => {
    const { valueOfMove } = minimax(state.rules);
    const outcome = outcomeOf(Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit))));
    const answer = await solver.run({ call: "analyze", ...state, outcome: true });
    answers.push(answer);
    expect([answer.outcome, outcomeOf(valueOfMove(state, answer.best)), answer.complete]).toEqual([
      outcome,
      outcome,
      true,
    ]);
  };
  await fc.assert(
    fc.asyncProperty(states({ pits: [2, 4], seeds: ordinary, most: 14 }), agrees),
    runs(searches ? 300 : 100),
  );
  expect(shareOf(answers, (answer) => wasSearched(answer) === searches)).toBeGreaterThan(0.5);
});

test("a quick win is proven although its value is out of reach", async () => {
  const stop = new AbortController();
  const onProgress = ({ soFar }) => soFar.outcome && stop.abort();
  const answer = await analyze({ position: WON, cache: false, signal: stop.signal, onProgress });
  expect(answer).toMatchObject({ outcome: "win", proven: false });
  expect(answer.moves.find(({ pit }) => pit === answer.best).outcome).toBe("win");
});

test("an answer's own outcome, spread back in, asks for nothing", async () => {
  const { moves, best, ...answer } = await analyze({ pits: 3, seeds: 2, cache: false });
  expect((await analyze({ ...answer, cache: false })).moves).toEqual(moves);
});

test("a review says which move decided the game", async () => {
  const decided = async (moves) => (await review({ pits: 4, seeds: 3, moves, cache: false })).decided;
  expect([await decided([2]), await decided([1])]).toEqual([
    { after: 0, winner: "south" },
    { after: 1, winner: "north" },
  ]);
});
