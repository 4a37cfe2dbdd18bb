import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { legalPits } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { playForWin } from "../../src/opponent/play-for-win.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { minimax } from "../support/minimax.js";

const solver = new Engine(nodeHost, { workers: 1, memory: "16M" });

async function forTheWin(state) {
  let [pit] = legalPits(state);
  await playForWin(solver, state, 10, new AbortController().signal, (better) => {
    pit = better;
  });
  return pit;
}

test.each([
  ["cunning", async (state) => (await chooseMove(solver, state, "cunning", seededRandom(1))).pit],
  ["playing for the win", forTheWin],
])("%s never gives up a win or a draw", async (_name, choose) => {
  const property = fc.asyncProperty(states({ pits: [2, 4], seeds: ordinary, most: 13 }), async (state) => {
    const { valueOfMove } = minimax(state.rules);
    const best = Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit)));
    expect(Math.sign(valueOfMove(state, await choose(state))) + 0).toBe(Math.sign(best) + 0);
  });
  await fc.assert(property, runs(60));
});
