import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Pacer, startControl } from "../../../src/engine/control.js";
import { Engine } from "../../../src/engine/engine.js";
import { SearchContext } from "../../../src/engine/search/context.js";
import { networkName } from "../../../src/engine/search/evaluation.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { seededRandom } from "../../../src/game/random.js";
import { samplePositions } from "../../../src/game/sample.js";
import { dispatch } from "../../../src/library/dispatch.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { ROOT } from "../../support/cli.js";

const GAMES = [
  ["standard", 6],
  ["empty-capture", 6],
  ["standard", 7],
  ["empty-capture", 7],
  ["standard", 8],
  ["empty-capture", 8],
  ["mangala", 6],
  ["avalanche", 6],
];
const loadKernel = kernelLoader("64M");
const startOf = (variant, pits, seeds = 4) => stateInPlay(makeGame({ pits, seeds }, variant));

function engineWith(network) {
  return new Engine({ ...nodeHost, weights: { ...nodeHost.weights, network } }, { workers: 1, memory: "64M" });
}

describe("the value networks", () => {
  test("these games are all that have one", () => {
    const names = GAMES.map(([variant, pits]) => `${networkName("value", startOf(variant, pits).rules, pits)}.bin`);
    expect(new Set(readdirSync(`${ROOT}/networks`).filter((name) => name.startsWith("value-")))).toEqual(
      new Set(names),
    );
  });

  test.each(GAMES)("%s on %i pits is nearer to the exact values than the linear evaluation", async (variant, pits) => {
    const start = startOf(variant, pits);
    const kernel = await loadKernel(start.rules, pits);
    const scratch = kernel.arena.allocate(kernel.VALUE_SCRATCH_BYTES);
    const { tablebase } = await SearchContext.open(kernel, nodeHost.weights);
    await tablebase.growTo(10, startControl(60, new Pacer(nodeHost.yieldToEventLoop)));
    const positions = samplePositions(start, [7, 10], seededRandom(1));
    const errors = { network: 0, linear: 0 };
    for (let count = 0; count < 150; count++) {
      const { position, toMove } = positions.next().value;
      const board = kernel.EXCHANGE;
      kernel.writeBoard(board, position, toMove);
      const exact = kernel.WEIGHT_UNIT * kernel.tableGain(board);
      errors.network += Math.abs(kernel.networkValue(board, scratch) - exact);
      errors.linear += Math.abs(kernel.evaluate(board, kernel.VALUE_WEIGHTS) - exact);
    }
    expect(errors.network / errors.linear).toBeLessThan(0.8);
  });

  test("random weights change the estimates, and no proven value", async () => {
    const random = seededRandom(1);
    const noise = async (name) => (await nodeHost.weights.network(name))?.map(() => 256 * random());
    const [trained, untrained] = [engineWith(nodeHost.weights.network), engineWith(noise)];
    const positions = samplePositions(startOf("standard", 6), [18, 24], random);
    for (let count = 0; count < 10; count++) {
      const request = { call: "analyze", ...positions.next().value };
      const { moves, complete } = await trained.run(request);
      expect(complete).toBe(true);
      expect((await untrained.run(request)).moves).toEqual(moves);
    }
    const request = { call: "analyze", ...startOf("standard", 6), depth: 3 };
    expect((await untrained.run(request)).moves).not.toEqual((await trained.run(request)).moves);
  });

  test("a board with more seeds than it was trained on, and the levels below perfect, do without it", async () => {
    const [trained, without] = [engineWith(nodeHost.weights.network), engineWith(async () => undefined)];
    const both = (request) => Promise.all([trained, without].map((engine) => dispatch(engine, request, {})));
    const [large, linear] = await both({ call: "analyze", ...startOf("standard", 6, 9), depth: 4 });
    expect(large.moves).toEqual(linear.moves);
    const positions = samplePositions(startOf("standard", 6), [30, 48], seededRandom(1));
    for (let randomSeed = 0; randomSeed < 30; randomSeed++) {
      const level = randomSeed % 2 ? "medium" : "hard";
      const [chosen, expected] = await both({ call: "chooseMove", ...positions.next().value, level, randomSeed });
      expect(chosen).toEqual(expected);
    }
  });
});
