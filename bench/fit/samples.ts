import { Matrix } from "ml-matrix";
import { Clock } from "../../src/engine/clock.js";
import { Workspace } from "../../src/engine/machine.js";
import { Analyst } from "../../src/engine/play/analyst.js";
import { FEATURES, installWeights, type Weights } from "../../src/engine/play/evaluation.js";
import { TUNING } from "../../src/engine/tuning.js";
import type { Puzzle } from "../../src/game/game.js";
import { playMove } from "../../src/game/move.js";
import { legalPits, type State, seedsInPits, startPosition } from "../../src/game/position.js";
import { seededRandom, shuffled } from "../../src/game/random.js";
import type { Rules } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";

const RANDOM_MOVE_CHANCE = 0.5;
const SAMPLE_CHANCE = 0.15;

export const clock = new Clock({ time: Number.POSITIVE_INFINITY }, nodeHost.pause);

/** One thread and an endgame table that stays at `tableSeeds`, so that every run gives the same weights. */
export async function steadyAnalyst(rules: Rules, pits: number, tableSeeds: number): Promise<Analyst> {
  const workspace = new Workspace(nodeHost, { workers: 1 }, { ...TUNING, growsTable: false });
  const analyst = new Analyst(await workspace.load(rules, pits));
  await analyst.buildTable(tableSeeds, clock);
  return analyst;
}

/** Positions from games in which half the moves are greedy and half random. */
export function sample(rules: Rules, pits: number, seeds: number[], leastSeeds: number, count: number): Puzzle[] {
  const random = seededRandom(1);
  const puzzles: Puzzle[] = [];
  for (let game = 0; puzzles.length < count; game++) {
    let state: State = { position: startPosition(pits, seeds[game % seeds.length] ?? 4), toMove: "south" };
    while (state.toMove !== null && seedsInPits(state.position) >= leastSeeds) {
      if (random() < SAMPLE_CHANCE) puzzles.push({ rules, position: state.position, toMove: state.toMove });
      const moves = shuffled(legalPits(state), random).map((pit) => playMove(rules, state, pit));
      const appeal = moves.map((move) => move.score + Number(move.toMove === move.player));
      state = moves[random() < RANDOM_MOVE_CHANCE ? 0 : appeal.indexOf(Math.max(...appeal))] ?? state;
    }
  }
  return puzzles;
}

export function toWeights(values: readonly number[]): Weights {
  return {
    mover: values.slice(0, FEATURES.length),
    opponent: values.slice(FEATURES.length, 2 * FEATURES.length),
    ...(values.length > 2 * FEATURES.length && { move: values.slice(2 * FEATURES.length) }),
  };
}

/** The evaluation is linear, so the kernel itself gives each feature when that one's weight is 1. */
export function measure({ machine }: Analyst, puzzles: readonly Puzzle[]): Matrix {
  const { kernel } = machine;
  const units = Matrix.eye(2 * FEATURES.length).to2DArray();
  const columns = units.map((unit) => {
    installWeights(machine, kernel.VALUE_WEIGHTS, toWeights(unit));
    return puzzles.map(({ position, toMove }) => {
      machine.writeBoard(kernel.EXCHANGE, position, toMove);
      return kernel.evaluate(kernel.EXCHANGE, kernel.VALUE_WEIGHTS) / kernel.WEIGHT_UNIT;
    });
  });
  return new Matrix(columns).transpose();
}
