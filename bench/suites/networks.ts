// What each game's networks are worth, whether they are its own or borrowed.

import assert from "node:assert/strict";
import { Engine } from "../../src/engine/engine.js";
import { NETWORK_KINDS, type Networks, networkFor, networkName } from "../../src/engine/search/networks.js";
import { collectDroppedArenas } from "../../src/engine/wasm/arena.js";
import { type GameOptions, type GameState, makeGame, stateInPlay } from "../../src/game/game.js";
import { pitCount, sum } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { samplePositions } from "../../src/game/sample.js";
import { nodeHost } from "../../src/node/host.js";
import { millions, type Section, times } from "../report.js";
import { shuffledBoards } from "../shuffled.js";

const BOARDS = 8;
const ESTIMATES = { count: 300, depth: 6, share: 0.7 };
const FOREVER = { time: Number.POSITIVE_INFINITY };

/** Each game, and the seeds in a row of the boards that are proven. */
const GAMES: Record<string, [GameOptions, rowSeeds: number]> = {
  "Kalah, 4 pits": [{ pits: 4 }, 32],
  "Kalah, 5 pits": [{ pits: 5 }, 27],
  "Kalah, 6 pits": [{}, 23],
  "Kalah, 7 pits": [{ pits: 7 }, 21],
  "Kalah, 8 pits": [{ pits: 8 }, 19],
  "`--capture opposite`": [{ capture: "opposite" }, 22],
  "`--capture even`": [{ capture: "even" }, 26],
  "`--capture none`": [{ capture: "none" }, 14],
  "`--empty-row pass`": [{ emptyRow: "pass" }, 23],
  "`--leftovers finisher`": [{ leftovers: "finisher" }, 23],
  "`--leftovers none`": [{ leftovers: "none" }, 23],
  "`--leftovers none`, 5 pits": [{ leftovers: "none", pits: 5 }, 27],
  Mangala: [{ variant: "mangala" }, 20],
  "Mangala, `--leftovers owner`": [{ variant: "mangala", leftovers: "owner" }, 20],
  Avalanche: [{ variant: "avalanche" }, 18],
  "Avalanche, `--leftovers owner`": [{ variant: "avalanche", leftovers: "owner" }, 16],
};

function engineWith(networks: Networks): Engine {
  collectDroppedArenas();
  return new Engine({ ...nodeHost, weights: { ...nodeHost.weights, networks } }, { workers: 1, memory: "1G" });
}

const BOTH_WAYS = [nodeHost.weights.networks, {}];

/** The kinds of network that a game has, with the borrowed ones in brackets. */
function kindsOf({ rules, position }: GameState): string {
  const pits = pitCount(position);
  const kinds = NETWORK_KINDS.flatMap((kind) => {
    const name = networkFor(kind, rules, pits, nodeHost.weights.networks);
    return name === undefined ? [] : [name === networkName(kind, rules, pits) ? kind : `(${kind})`];
  });
  return kinds.join(", ");
}

async function proofCells(boards: GameState[]): Promise<string[]> {
  const totals = BOTH_WAYS.map(() => ({ nodes: 0, seconds: 0 }));
  for (const board of boards) {
    const values = new Set<number>();
    for (const [index, total] of totals.entries()) {
      const engine = engineWith(BOTH_WAYS[index] ?? {});
      const { value, stats } = await engine.run({ call: "analyze", ...board, best: true }, FOREVER);
      values.add(value);
      total.nodes += stats.nodes;
      total.seconds += stats.seconds;
    }
    assert.equal(values.size, 1);
  }
  const [ours = 0, without = 0] = totals.map(({ seconds }) => seconds);
  return [totals.map(({ nodes }) => millions(nodes)).join(" / "), times(without / ours)];
}

async function seedsLost(start: GameState, maxSeeds: number): Promise<string> {
  const { count, depth } = ESTIMATES;
  const positions = samplePositions(start, [maxSeeds - 4, maxSeeds], seededRandom(1));
  const [judge, engines] = [engineWith(nodeHost.weights.networks), BOTH_WAYS.map(engineWith)];
  const losses = engines.map((): number[] => []);
  for (let left = count; left > 0; left--) {
    const request = { call: "analyze", ...(positions.next().value as GameState), withoutLine: true } as const;
    const { value, moves } = await judge.run({ ...request, positionsToCome: left }, FOREVER);
    for (const [index, engine] of engines.entries()) {
      const { best } = await engine.run({ ...request, best: true, depth });
      losses[index]?.push(value - (moves?.find(({ pit }) => pit === best)?.value ?? Number.NaN));
    }
  }
  return losses.map((each) => (sum(each) / count).toFixed(2)).join(" / ");
}

export async function* networks(): AsyncGenerator<Section> {
  const rows = [];
  for (const [name, [game, rowSeeds]] of Object.entries(GAMES)) {
    const boards = shuffledBoards(BOARDS, 1, game.pits, rowSeeds).map((position) =>
      stateInPlay(makeGame({ ...game, position }, "standard")),
    );
    const [first] = boards;
    assert(first);
    const lost = await seedsLost(first, Math.round(2 * rowSeeds * ESTIMATES.share));
    rows.push([name, kindsOf(first), String(2 * rowSeeds), ...(await proofCells(boards)), lost]);
  }
  yield {
    title: "With and without",
    method: `A network in brackets is borrowed from [the nearest game](../docs/internals/evaluation.md#which-networks-a-game-uses). Nodes and speed are for the best move of ${BOARDS} shuffled boards, each from nothing on one thread. Seeds lost are the mean for a move that is chosen ${ESTIMATES.depth} moves ahead, against the exact values of ${ESTIMATES.count} positions from random games that have about ${100 * ESTIMATES.share}% of those seeds left.`,
    head: ["Game", "Networks", "Seeds", "Nodes with / without", "Speed", "Seeds lost with / without"],
    rows,
  };
}
