import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { legalPits } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { playForWin } from "../../src/opponent/play-for-win.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { minimax } from "../support/minimax.js";
import { engineWithoutTable, shareOf, wasSearched } from "../support/search.js";

async function forTheWin(solver, state) {
  let [pit] = legalPits(state);
  await playForWin(solver, state, 10, new AbortController().signal, (better) => {
    pit = better;
  });
  return pit;
}

describe.each([
  ["by search", engineWithoutTable(), true],
  ["by look-up", new Engine(nodeHost, { workers: 1, memory: "16M" }), false],
])("%s", (_name, solver, searches) => {
  const run = vi.spyOn(solver, "run");

  test.each([
    ["cunning", async (solver, state) => (await chooseMove(solver, state, "cunning", seededRandom(1))).pit],
    ["playing for the win", forTheWin],
  ])("%s never gives up a win or a draw", async (_name, choose) => {
    const answers = [];
    const choices = states({ pits: [2, 4], seeds: ordinary, most: 13 }).filter((state) => legalPits(state).length > 1);
    const property = fc.asyncProperty(choices, async (state) => {
      const { valueOfMove } = minimax(state.rules);
      const best = Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit)));
      run.mockClear();
      expect(Math.sign(valueOfMove(state, await choose(solver, state))) + 0).toBe(Math.sign(best) + 0);
      // The first request finds the move. Any others only set a trap.
      answers.push(await run.mock.results[0].value);
    });
    await fc.assert(property, runs(searches ? 60 : 15));
    expect(shareOf(answers, (answer) => wasSearched(answer) === searches)).toBeGreaterThan(0.5);
  });
});
