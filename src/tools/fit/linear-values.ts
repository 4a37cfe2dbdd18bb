// Fits the weights that guess a position's value. Each round searches a fixed sample of positions with the weights so
// far, and fits the weights to what it found by least squares. The endgame table anchors the values, and each round
// carries them further from the end.

import { Matrix, solve } from "ml-matrix";
import type { SearchContext } from "../../engine/search/context.js";
import { Estimate } from "../../engine/search/estimate.js";
import { familyOf, installWeights, NO_WEIGHTS, type Weights } from "../../engine/search/evaluation.js";
import type { GameState } from "../../game/game.js";
import { leadOf, legalPits } from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import { control, measure, sample, steadySearch, toWeights } from "./linear-samples.js";

const POSITIONS = 3000;
const ROUNDS = 3;
const NODES_A_POSITION = 4000;
/** Keeps the weights of features that the sample barely shows near 0. */
const RIDGE = 3;
export const BOARDS = [
  { pits: 6, seeds: [4, 5, 6], tableSeeds: { single: 18, relay: 12 } },
  { pits: 8, seeds: [4, 6, 8], tableSeeds: { single: 13, relay: 9 } },
];

async function searchedGain(context: SearchContext, state: GameState): Promise<number> {
  const estimate = new Estimate(context, state, { order: legalPits(state), also: [] });
  const { estimator } = context;
  const stopAt = estimator.nodes + NODES_A_POSITION;
  while (estimate.canDeepen && estimator.nodes < stopAt) await estimate.deepen(control, 2 * NODES_A_POSITION);
  return estimate.finished.leader.belief / estimate.finished.scale.unit - leadOf(state.position, state.toMove);
}

export async function fitValues(rules: Rules, { pits, seeds, tableSeeds }: (typeof BOARDS)[number]): Promise<Weights> {
  const context = await steadySearch(rules, pits, tableSeeds[rules.sowing === "relay" ? "relay" : "single"]);
  const { kernel } = context;
  const states = sample(rules, pits, seeds, context.tablebase.seeds, POSITIONS);
  const features = measure(kernel, states);
  const normal = features
    .transpose()
    .mmul(features)
    .add(Matrix.eye(features.columns, features.columns, RIDGE));
  let weights = NO_WEIGHTS;
  for (let round = 1; round <= ROUNDS; round++) {
    installWeights(kernel, kernel.VALUE_WEIGHTS, weights);
    context.estimator.forget();
    const gains: number[] = [];
    for (const state of states) gains.push(await searchedGain(context, state));
    const fitted = solve(normal, features.transpose().mmul(Matrix.columnVector(gains)));
    const error = features.mmul(fitted).sub(Matrix.columnVector(gains)).norm() / Math.sqrt(gains.length);
    console.error(`${familyOf(rules, pits)}, round ${round}: root mean square error ${error.toFixed(2)} seeds`);
    weights = toWeights(fitted.to1DArray().map((weight) => Number(weight.toFixed(2))));
  }
  return weights;
}
