import fc from "fast-check";
import { expect, test } from "vitest";
import { Solver } from "../../src/engine/engine.js";
import { legalPits } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { playForWin } from "../../src/opponent/play-for-win.js";
import { ordinary, puzzles, runs } from "../support/arbitraries.js";
import { minimax } from "../support/minimax.js";

const solver = new Solver(nodeHost, { workers: 1, memory: "16M" });

async function forTheWin(puzzle) {
  let [pit] = legalPits(puzzle);
  await playForWin(solver, puzzle, 10, new AbortController().signal, (better) => {
    pit = better;
  });
  return pit;
}

test.each([
  ["cunning", async (puzzle) => (await chooseMove(solver, puzzle, "cunning", seededRandom(1))).pit],
  ["playing for the win", forTheWin],
])("%s never gives up a win or a draw", async (_name, choose) => {
  const property = fc.asyncProperty(puzzles({ pits: [2, 4], seeds: ordinary, most: 13 }), async (puzzle) => {
    const { valueOfMove } = minimax(puzzle.rules);
    const best = Math.max(...legalPits(puzzle).map((pit) => valueOfMove(puzzle, pit)));
    expect(Math.sign(valueOfMove(puzzle, await choose(puzzle))) + 0).toBe(Math.sign(best) + 0);
  });
  await fc.assert(property, runs(60));
});
