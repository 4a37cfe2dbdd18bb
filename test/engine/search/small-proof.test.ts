import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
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
