// Trains a network of src/kernel/search/value-network.ts from random weights. Each round plays games with the network
// so far, adds their positions to a replay buffer, and trains on a sample of that.

import { SearchContext } from "../../engine/search/context.js";
import { MIB } from "../../engine/wasm/resources.js";
import { seededRandom } from "../../game/random.js";
import type { RuleValues } from "../../game/rules.js";
import { kernelLoader } from "../bare-kernel.js";
import type { TrainedGame } from "./games.js";
import { control } from "./linear-samples.js";
import { Network } from "./network.js";
import { type Sample, SelfPlay } from "./self-play.js";

const POSITIONS_A_ROUND = 40_000;
/** The buffer holds this share of all the positions so far, as older labels came from a weaker network. */
const BUFFER_SHARE = 0.3;
const BATCHES_A_ROUND = 80;
const BATCH = 1024;
const FIRST_RATE = 0.003;
/** Huber's loss: an error of more than this many seeds pulls no harder. */
const MAX_PULL = 2;
/** In half moves. At first many cheap labels teach more than a few good ones; the last `lateShare` of the rounds search further. */
const DEPTHS = { early: 2, late: 5, lateShare: 0.4 };
const REPORTS = 10;

interface Player {
  selfPlay: SelfPlay;
  /** Where its kernel reads the network. */
  address: number;
}

/** Each player has a kernel and an endgame table of its own. */
async function playerFor(rules: RuleValues, { pits, tableSeeds }: TrainedGame, seed: number): Promise<Player> {
  const kernel = await kernelLoader("2G")(rules, pits);
  const [scratch, address] = [kernel.arena.allocate(MIB), kernel.arena.allocate(MIB)];
  const context = await SearchContext.open(kernel, { linear: {}, networks: {} });
  await context.tablebase.growTo(tableSeeds, control);
  kernel.setValueNetwork(address);
  return { selfPlay: new SelfPlay(context, seededRandom(seed), scratch), address };
}

export async function fitValueNetwork(game: TrainedGame, rounds: number): Promise<Buffer> {
  const { ruleSets, seeds } = game;
  const random = seededRandom(1);
  const [first, ...others] = ruleSets;
  const players = await Promise.all([
    playerFor(first, game, 2),
    ...others.map((rules, index) => playerFor(rules, game, 3 + index)),
  ]);
  const { kernel } = players[0].selfPlay;
  const inputs =
    kernel.writeValueInputs(kernel.EXCHANGE + kernel.BOARD, kernel.EXCHANGE) - kernel.EXCHANGE - kernel.BOARD;
  const network = new Network(
    { inputs, counts: kernel.VALUE_COUNTS, units: kernel.VALUE_UNITS, hidden: kernel.VALUE_HIDDEN },
    random,
  );
  const labels = new Float32Array(rounds * POSITIONS_A_ROUND);
  const buffer = new Uint8Array(labels.length * inputs);
  const meanError = (samples: Sample[]): string => {
    const errors = samples.map(({ inputs, label }) => Math.abs(kernel.OUTPUT_SEEDS * network.forward(inputs) - label));
    return (errors.reduce((total, error) => total + error, 0) / errors.length).toFixed(2);
  };

  for (let round = 1, size = 0; round <= rounds; round++) {
    const bytes = network.bytes(kernel);
    for (const { selfPlay, address } of players) selfPlay.kernel.arena.bytes.set(bytes, address);
    const fresh: Sample[] = [];
    const depth = round > (1 - DEPTHS.lateShare) * rounds ? DEPTHS.late : DEPTHS.early;
    while (fresh.length < POSITIONS_A_ROUND) {
      for (const { selfPlay } of players)
        fresh.push(...selfPlay.game(seeds[Math.floor(random() * seeds.length)] ?? 0, depth));
    }
    if (round % Math.ceil(rounds / REPORTS) === 0) {
      const [exact, searched] = [true, false].map((is) => meanError(fresh.filter(({ isExact }) => isExact === is)));
      console.error(
        `round ${round}: on new games the mean error is ${exact} seeds from exact values, ${searched} from searched ones`,
      );
    }
    for (const sample of fresh.slice(0, POSITIONS_A_ROUND)) {
      buffer.set(sample.inputs, size * inputs);
      labels[size++] = sample.label;
    }
    const window = Math.max(POSITIONS_A_ROUND, BUFFER_SHARE * size);
    for (let batch = 0; batch < BATCHES_A_ROUND; batch++) {
      for (let count = 0; count < BATCH; count++) {
        const index = size - 1 - Math.floor(random() * window);
        const error = kernel.OUTPUT_SEEDS * network.forward(buffer, index * inputs) - (labels[index] ?? 0);
        network.backward(Math.max(-MAX_PULL, Math.min(MAX_PULL, error)), buffer, index * inputs);
      }
      network.step(FIRST_RATE * (1 - (round - 1 + batch / BATCHES_A_ROUND) / rounds));
    }
  }
  return network.bytes(kernel);
}
