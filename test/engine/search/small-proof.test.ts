import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { Analysis } from "../../../src/engine/search/analysis.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { playLine } from "../../../src/game/move.js";
import { leadOf, legalPits } from "../../../src/game/position.js";
import { nodeHost } from "../../../src/node/host.js";
import { ordinary, runs, states } from "../../support/arbitraries.js";
import { minimax } from "../../support/minimax.js";
import { engineWithoutTable, shareOf, wasSearched } from "../../support/search.js";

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

test("a review whose first look proves the value, but not the lowest best pit, goes on", async () => {
  const { answer } = Analysis.prototype;
  const spy = vi.spyOn(Analysis.prototype, "answer");
  spy.mockImplementationOnce(function () {
    return { ...answer.call(this), best: 4, complete: false };
  });
  const { call, ...state } = kalah("1,0,0,0,0,1/23/0,0,0,0,0,1/22");
  const solver = engineWithoutTable();
  const review = await solver.run({ call: "review", ...state, moves: [1] });
  spy.mockRestore();
  const { best } = await solver.run({ call, ...state });
  expect([review.complete, review.moves[0].best]).toEqual([true, best]);
});
