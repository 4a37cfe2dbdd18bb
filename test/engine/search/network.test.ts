import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Pacer, startControl } from "../../../src/engine/control.js";
import { Engine } from "../../../src/engine/engine.js";
import { SearchContext } from "../../../src/engine/search/context.js";
import { NETWORK_KINDS, networkFor } from "../../../src/engine/search/networks.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { seededRandom } from "../../../src/game/random.js";
import { samplePositions } from "../../../src/game/sample.js";
import { dispatch } from "../../../src/library/dispatch.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { ROOT } from "../../support/cli.js";

const GAMES = [
  ...[4, 5, 6, 7, 8].flatMap((pits) => [{ pits }, { pits, capture: "always" }]),
  { capture: "opposite" },
  { capture: "even" },
  { capture: "none" },
  { emptyRow: "pass" },
  { emptyRow: "on-turn" },
  { leftovers: "finisher" },
  { leftovers: "none" },
  { variant: "mangala" },
  { variant: "mangala", capture: "both" },
  { variant: "avalanche" },
];
const loadKernel = kernelLoader("64M");
const startOf = (variant, pits, seeds = 4) => stateInPlay(makeGame({ pits, seeds }, variant));

const { networks } = nodeHost.weights;

function engineWith(networks) {
  return new Engine({ ...nodeHost, weights: { ...nodeHost.weights, networks } }, { workers: 1, memory: "64M" });
}

function namesFor(game) {
  const { rules } = stateInPlay(makeGame(game, "standard"));
  return NETWORK_KINDS.map((kind) => networkFor(kind, rules, game.pits ?? 6, networks)?.replace(/^\w+-|-\dpits/g, ""));
}

const KALAH = "single-both-owner";
test.each([
  [{}, [KALAH, KALAH, KALAH]],
  [{ capture: "opposite", emptyRow: "on-turn", pits: 7 }, [KALAH, KALAH, KALAH]],
  [{ capture: "opposite", leftovers: "none" }, ["single-both-none", KALAH, KALAH]],
  [{ emptyRow: "pass", leftovers: "none" }, [`${KALAH}-pass`, KALAH, KALAH]],
  [{ leftovers: "finisher", pits: 5 }, [undefined, KALAH, undefined]],
  [{ capture: "none" }, ["single-none-owner", undefined, undefined]],
  [{ variant: "mangala", leftovers: "owner" }, [undefined, "leave-one-even-finisher", undefined]],
  [{ variant: "relay" }, [undefined, undefined, undefined]],
  [{ pits: 9 }, [undefined, undefined, undefined]],
])("%j takes its value, order and cost networks from %j", (game, names) => {
  expect(namesFor(game)).toEqual(names);
});

test.each([
  [{ pits: 4 }, 34],
  [{ pits: 5 }, 30],
  [{ pits: 7 }, 26],
  [{ pits: 8 }, 25],
  [{ capture: "opposite" }, 28],
])("the networks of %j shorten its proofs, and change no value", async (game, seeds) => {
  const positions = samplePositions(
    stateInPlay(makeGame({ ...game, seeds: 6 }, "standard")),
    [seeds, seeds],
    seededRandom(1),
  );
  const [trained, without] = [networks, {}].map((networks) => engineWith(networks));
  const nodes = [0, 0];
  for (let count = 0; count < 6; count++) {
    const request = { call: "analyze", ...positions.next().value, best: true };
    const answers = [await trained.run(request), await without.run(request)];
    expect(answers[0]).toMatchObject({ complete: true, value: answers[1].value, best: answers[1].best });
    for (const [index, { stats }] of answers.entries()) nodes[index] += stats.nodes;
  }
  expect(nodes[0] / nodes[1]).toBeLessThan(0.85);
});

describe("the value networks", () => {
  test("these games use them all", () => {
    const names = GAMES.map((game) => `value-${namesFor(game)[0]}-${game.pits ?? 6}pits.bin`);
    expect(new Set(readdirSync(`${ROOT}/networks`).filter((name) => name.startsWith("value-")))).toEqual(
      new Set(names),
    );
  });

  test.each(GAMES)("that of %j is nearer to the exact values than the linear evaluation", async (game) => {
    const { pits = 6 } = game;
    const start = stateInPlay(makeGame(game, "standard"));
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
    const noise = Object.entries(networks).map(([name, load]) => [
      name,
      async () => (await load()).map(() => 256 * random()),
    ]);
    const [trained, untrained] = [engineWith(networks), engineWith(Object.fromEntries(noise))];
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
    const [trained, without] = [engineWith(networks), engineWith({})];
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
