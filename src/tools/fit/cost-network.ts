// Trains a network of src/kernel/search/cost-network.ts. Each round runs proofs in the order that the network gives
// so far, records what each of their larger subtrees cost, and then learns from all the rounds.

import type { SearchContext } from "../../engine/search/context.js";
import { guessAt } from "../../engine/search/null-window.js";
import { type Edge, edgesOf, type Node, nodeOf } from "../../engine/store/bounds.js";
import { MIB } from "../../engine/wasm/resources.js";
import { type Random, seededRandom } from "../../game/random.js";
import { hostOfBuild, kernelLoader } from "../bare-kernel.js";
import { openWithLatest, type TrainedGame } from "./games.js";
import { control } from "./linear-samples.js";
import { Network } from "./network.js";

const NODES_A_ROUND = 1e8;
/** The proofs use endgame tables between these shares of the game's `tableSeeds`. */
const TABLE_SHARE = { min: 2 / 3, max: 5 / 6 };
/** A proof starts this many seeds above the table, or as near as its game comes. */
const PAST_TABLE = { min: 16, from: 20, to: 36 };
const MAX_PROOF_NODES = 1_500_000;
/** A proof tests a value up to this far from the evaluation's. */
const MAX_OFFSET = 6;
/** Small subtrees are by far the commonest. Each step of the "seeds above the table" input below this keeps fewer. */
const THINNING = { from: 10, share: 0.8 };
/** What ordering a node's moves costs, however small its subtree. */
const FIXED_NODES = 3;
const NODES_A_BATCH = 50_000;
const BATCH = 1024;
const FIRST_RATE = 0.003;
/** Errors count up to these sizes, in doublings. A forecast that is too low does more harm than one that is too high. */
const ERROR = { min: -3, max: 2, lowWeight: 1.3 };

/** Plays from an even or a shuffled start of 4 to 6 seeds a pit, well for one side and mostly at random for the other, down to `seeds`. */
function playDownTo(seeds: number, { kernel, exact }: SearchContext, random: Random): Node | undefined {
  const below = (count: number): number => Math.floor(random() * count);
  const each = 4 + below(2) + Number(random() < 0.2);
  const isShuffled = random() < 0.7;
  const row = Array.from({ length: kernel.pits }, () => (isShuffled ? 1 + below(2 * each - 1) : each));
  const worth = ({ gain, child, again }: Edge): number =>
    gain + (child ? (again ? 1 : -1) * guessAt(kernel, exact.searches[0], child.position, "south") : 0);
  let node: Node | undefined = nodeOf([...row, 0, ...row, 0], "south");
  let isCareless = random() < 0.5;
  while (node && node.seeds > seeds) {
    const edges: Edge[] = edgesOf(kernel.rules, node);
    const edge: Edge | undefined =
      isCareless && random() < 0.8 ? edges[below(edges.length)] : edges.reduce((a, b) => (worth(b) > worth(a) ? b : a));
    if (!edge?.again) isCareless = !isCareless;
    node = edge?.child;
  }
  return node;
}

export async function fitCostNetwork(game: TrainedGame, rounds: number, nodesARound = NODES_A_ROUND): Promise<Buffer> {
  const random = seededRandom(1);
  const below = (count: number): number => Math.floor(random() * count);
  const kernel = await kernelLoader("2G", hostOfBuild("training"))(game.ruleSets[0], game.pits);
  const { arena, OUTPUT_SEEDS, COST_SAMPLE_BYTES, COST_SAMPLE_NODES } = kernel;
  const [weights, recorded] = [arena.allocate(MIB), arena.allocate(128 * MIB)];
  const context = await openWithLatest(kernel);
  const { exact } = context;
  const [minTable, maxTable] = [
    Math.round(TABLE_SHARE.min * game.tableSeeds),
    Math.round(TABLE_SHARE.max * game.tableSeeds),
  ];
  await context.tablebase.growTo(maxTable, control);
  const inputCount = 2 * game.pits + 5;
  const shape = {
    inputs: inputCount,
    counts: kernel.VALUE_COUNTS,
    units: kernel.VALUE_UNITS,
    hidden: kernel.VALUE_HIDDEN,
  };
  const network = new Network(shape, random);
  kernel.setCostNetwork(weights);

  // Far fewer than one node in sixteen becomes a sample.
  const inputs = new Uint8Array((inputCount * rounds * (nodesARound + MAX_PROOF_NODES)) / 16);
  const costs: number[] = [];
  const sampleProof = async (): Promise<void> => {
    const tableSeeds = minTable + below(maxTable - minTable + 1);
    const node = playDownTo(tableSeeds + PAST_TABLE.from + below(PAST_TABLE.to - PAST_TABLE.from + 1), context, random);
    if (!node || node.seeds < tableSeeds + PAST_TABLE.min) return;
    const beta = Math.round(
      guessAt(kernel, exact.searches[0], node.position, "south") + MAX_OFFSET * (2 * random() - 1),
    );
    exact.forget();
    kernel.recordCostsAt(recorded);
    await exact.run(
      { node, beta },
      { depth: kernel.EXACT, tableSeeds, stopAt: exact.nodes + MAX_PROOF_NODES },
      control,
    );
    const [end, view] = [kernel.recordCostsAt(0), new DataView(kernel.image.memory.buffer)];
    for (let at = recorded; at < end; at += COST_SAMPLE_BYTES) {
      if (random() > THINNING.share ** (THINNING.from - view.getUint8(at + inputCount - 2))) continue;
      inputs.set(arena.bytes.subarray(at, at + inputCount), inputCount * costs.length);
      costs.push(Math.log2(FIXED_NODES + view.getFloat32(at + COST_SAMPLE_NODES, true)));
    }
  };

  const batches = Math.ceil(nodesARound / NODES_A_BATCH);
  for (let round = 0; round < rounds; round++) {
    arena.bytes.set(network.bytes(kernel), weights);
    while (exact.nodes < (round + 1) * nodesARound) await sampleProof();
    let errors = 0;
    for (let batch = 0; batch < batches; batch++) {
      for (let count = 0; count < BATCH; count++) {
        const sample = below(costs.length);
        const error = OUTPUT_SEEDS * network.forward(inputs, inputCount * sample) - (costs[sample] ?? 0);
        errors += Math.abs(error);
        const gradient = Math.max(ERROR.min, Math.min(ERROR.max, error)) * (error < 0 ? ERROR.lowWeight : 1);
        network.backward(gradient, inputs, inputCount * sample);
      }
      network.step(FIRST_RATE * (1 - (round + batch / batches) / rounds));
    }
    const off = (errors / batches / BATCH).toFixed(2);
    console.error(`round ${round + 1}: ${costs.length} samples, with forecasts off by ${off} doublings`);
  }
  return network.bytes(kernel);
}
