import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { RootMove } from "../../../src/engine/search/root-moves.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { playLine, playMove } from "../../../src/game/move.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { storageOf } from "../../support/jobs.js";

test("a proven bound that crosses the other is an error, and an estimate's is not", () => {
  const state = stateInPlay(makeGame({}, "standard"));
  const learn = (isExact, bound) => {
    const candidate = new RootMove(playMove(state.rules, state, 1), { unit: 1, grain: 2, patience: 3, isExact });
    candidate.learn({ beta: -2 }, -2);
    candidate.learn({ beta: 2 }, bound);
    return candidate;
  };
  expect(() => learn(true, -4)).toThrow(/contradicts itself/);
  expect(learn(false, -4).upper).toBe(2);
  // One between two possible values is merely weak, as one that was too large for its byte may be.
  expect(learn(true, 1)).toMatchObject({ lower: 0, upper: 2 });
});

const RESOURCES = { workers: 1, memory: "32M" };

/** The position's value, or the name of its error, with a 12-seed table in which one entry is out by `error`. */
async function valueWithWrongEntry(state, { position, toMove }, error) {
  const kernel = await kernelLoader(RESOURCES.memory)(state.rules, 6);
  kernel.numberPositions(14);
  kernel.writeBoard(kernel.EXCHANGE, position, toMove);
  const number = Number(kernel.numberOf(kernel.EXCHANGE));
  // A store is handed each new layer where it lies in the search's memory.
  const save = async ({ seeds }, layer) => {
    layer[number - kernel.layerStart(seeds)] += error;
  };
  const storage = { ...storageOf([]), hasNamedJournal: false, layers: { has: () => false, load: () => false, save } };
  // A 13th layer would turn the proof into a look-up.
  const solver = new Engine({ ...nodeHost, storage }, RESOURCES, { growsTable: false, smallProofNodes: 0 });
  await solver.run({ call: "buildTable", ...state, seeds: 12 });
  return solver.run({ call: "analyze", ...state, best: true }).then(
    ({ value }) => value,
    ({ name }) => name,
  );
}

test("one wrong endgame entry that the proof meets gives an internal error, not a proof", async () => {
  const state = stateInPlay(makeGame({ position: "1,0,2,1,1,1/20/0,1,2,0,1,3/15" }, "standard"));
  const right = await new Engine(nodeHost, RESOURCES).run({ call: "analyze", ...state, best: true });
  const opening = right.line.slice(0, 2).map(({ pit }) => pit);
  for (const move of playLine(state.rules, state, opening)) {
    expect(await valueWithWrongEntry(state, move, 0)).toBe(right.value);
    for (const error of [-4, -2, 2, 4]) expect(await valueWithWrongEntry(state, move, error)).toBe("Contradiction");
  }
});

test("a look-up holds a position's entry against those after its moves", async () => {
  const state = stateInPlay(makeGame({ position: "1,0,2,1,1,1/20/0,1,2,0,1,2/16" }, "standard"));
  expect(await valueWithWrongEntry(state, state, 0)).toBeTypeOf("number");
  for (const error of [-2, 2]) expect(await valueWithWrongEntry(state, state, error)).toBe("Contradiction");
});
