import { Matrix } from "ml-matrix";
import { Pacer, startControl } from "../../engine/control.js";
import { SearchContext } from "../../engine/search/context.js";
import { FEATURES, installWeights, type Weights } from "../../engine/search/evaluation.js";
import type { Kernel } from "../../engine/wasm/kernel.js";
import type { GameState } from "../../game/game.js";
import { playMove } from "../../game/move.js";
import { legalPits, type State, seedsInPits, startPosition } from "../../game/position.js";
import { seededRandom, shuffled } from "../../game/random.js";
import type { Rules } from "../../game/rules.js";
import { nodeHost } from "../../node/host.js";
import { kernelLoader } from "../bare-kernel.js";

const RANDOM_MOVE_CHANCE = 0.5;
const SAMPLE_CHANCE = 0.15;

export const control = startControl(Number.POSITIVE_INFINITY, new Pacer(nodeHost.yieldToEventLoop));

/** One thread and an endgame table that stays at `tableSeeds`, so that every run gives the same weights. */
export async function steadySearch(rules: Rules, pits: number, tableSeeds: number): Promise<SearchContext> {
  const context = await SearchContext.open(
    await kernelLoader("1G", nodeHost, { growsTable: false, jobNodes: Number.MAX_SAFE_INTEGER })(rules, pits),
    // The linear weights are for games that have no network.
    { ...nodeHost.weights, networks: {} },
  );
  await context.tablebase.growTo(tableSeeds, control);
  return context;
}

/** Positions from games in which half the moves are greedy and half random. */
export function sample(rules: Rules, pits: number, seeds: number[], minSeeds: number, count: number): GameState[] {
  const random = seededRandom(1);
  const states: GameState[] = [];
  for (let game = 0; states.length < count; game++) {
    let state: State = { position: startPosition(pits, seeds[game % seeds.length] ?? 4), toMove: "south" };
    while (state.toMove !== null && seedsInPits(state.position) >= minSeeds) {
      if (random() < SAMPLE_CHANCE) states.push({ rules, position: state.position, toMove: state.toMove });
      const moves = shuffled(legalPits(state), random).map((pit) => playMove(rules, state, pit));
      const appeal = moves.map((move) => move.score + Number(move.toMove === move.player));
      state = moves[random() < RANDOM_MOVE_CHANCE ? 0 : appeal.indexOf(Math.max(...appeal))] ?? state;
    }
  }
  return states;
}

export function toWeights(values: readonly number[]): Weights {
  return {
    mover: values.slice(0, FEATURES.length),
    opponent: values.slice(FEATURES.length, 2 * FEATURES.length),
    ...(values.length > 2 * FEATURES.length && { move: values.slice(2 * FEATURES.length) }),
  };
}

/** The evaluation is linear, so the kernel itself gives each feature when that one's weight is 1. */
export function measure(kernel: Kernel, states: readonly GameState[]): Matrix {
  const units = Matrix.eye(2 * FEATURES.length).to2DArray();
  const columns = units.map((unit) => {
    installWeights(kernel, kernel.VALUE_WEIGHTS, toWeights(unit));
    return states.map(({ position, toMove }) => {
      kernel.writeBoard(kernel.EXCHANGE, position, toMove);
      return kernel.evaluate(kernel.EXCHANGE, kernel.VALUE_WEIGHTS) / kernel.WEIGHT_UNIT;
    });
  });
  return new Matrix(columns).transpose();
}
