// The cost network, which orders a proof's moves far from the endgame table, so that cheap and safe moves go first.
// A move's "cost" is the logarithm of the nodes that it takes to prove it good enough, and the network forecasts that.
// It has the value network's shape. The inputs of the board after the move (network.ts) are followed by three more:
//
//   succeeds   whether the probe of that position has to reach its beta, or to fall short of it
//   seeds      how far the position is above the endgame table
//   margin     by how many seeds a look-ahead expects that probe to come out as it has to

import { rules } from "../rules";
import { WEIGHT_UNIT } from "./evaluation";
import { FAR_SEEDS, lookAhead, lookAheadDepth, UNBOUNDED } from "./look-ahead";
import { INPUT_BYTES, inputOf, writeBoardInputs } from "./network";
import { info, NETWORK_SCRATCH, Searcher } from "./state";
import { runNetwork, VALUE_COUNTS } from "./value-network";

/** The network is trained for this many seeds beyond FAR_SEEDS, and orders worse than the look-ahead past them. */
export const COST_SEEDS = 22;

/** The inputs for the seeds above the table and for the margin count up from these, in seeds. */
const MIN_PAST_TABLE = 6;
const MIN_MARGIN = -4;

// A move's priority rises with its margin and falls with its cost. It has a penalty for the margin's shortfall from
// SAFE_MARGIN, and a second one for its shortfall from 0.
const COST_WEIGHT = 16;
const MARGIN_WEIGHT = 2;
const SHORTFALL_WEIGHT = 4;
const SAFE_MARGIN = 3 * WEIGHT_UNIT;

/** A training sample is the inputs and then, at COST_SAMPLE_NODES, the nodes as an f32. */
export const COST_SAMPLE_NODES: usize = INPUT_BYTES;
export const COST_SAMPLE_BYTES: usize = COST_SAMPLE_NODES + 4;
/** While samples are recorded, noise of up to this much is added to a priority, so that poor moves are sampled too. */
const EXPLORATION = 1200;

/** The margin in 1/WEIGHT_UNIT of a seed: how far a look-ahead puts `node` above `beta`, or below if not `succeeds`. */
function marginOf(searcher: Searcher, node: usize, beta: i32, succeeds: bool, scratch: usize): i32 {
  const probe = searcher.probe;
  const farSeeds = info(node).seeds + info(node).gain - probe.tableSeeds - FAR_SEEDS;
  const value = lookAhead(searcher, node, scratch, lookAheadDepth(probe, farSeeds), -UNBOUNDED, UNBOUNDED);
  // Values mostly have the parity of the seeds, so the threshold is halfway between the two such values around beta.
  const threshold = WEIGHT_UNIT * (beta - 1 + ((beta - info(node).seeds) & 1));
  return succeeds ? value - threshold : threshold - value;
}

/** Writes the inputs for `node`, a byte each, and returns their end. */
function writeCostInputs(inputs: usize, node: usize, tableSeeds: i32, succeeds: bool, margin: i32): usize {
  const rest = writeBoardInputs(inputs, node, VALUE_COUNTS);
  store<u8>(rest, 8 * <i32>succeeds);
  store<u8>(rest, inputOf(info(node).seeds - tableSeeds - MIN_PAST_TABLE, VALUE_COUNTS), 1);
  store<u8>(rest, inputOf((margin + WEIGHT_UNIT / 2 - MIN_MARGIN * WEIGHT_UNIT) / WEIGHT_UNIT, VALUE_COUNTS), 2);
  return rest + 3;
}

/** The priority of the move to `child`. `beta` is the child's own, as `betaFor` gives it. */
export function priorityByCost(searcher: Searcher, child: usize, beta: i32, scratch: usize): i32 {
  const succeeds = info(child).again;
  const margin = marginOf(searcher, child, beta, succeeds, scratch);
  const inputs = changetype<usize>(searcher) + NETWORK_SCRATCH;
  const inputsEnd = writeCostInputs(inputs, child, searcher.probe.tableSeeds, succeeds, margin);
  const cost = runNetwork(rules().costNetwork, inputs, inputsEnd);
  const shortfall = min(0, margin - SAFE_MARGIN) + min(0, margin);
  const chance = TRAINING && rules().costSamples !== 0 ? <i32>(<u32>(info(child).key >> 20) % EXPLORATION) : 0;
  return MARGIN_WEIGHT * margin + SHORTFALL_WEIGHT * shortfall - COST_WEIGHT * cost + chance;
}

/** Writes a training sample of what a finished search of `node` cost, if its parent is far from the endgame table. */
export function recordCost(searcher: Searcher, node: usize, beta: i32, bound: i32, nodes: f64, scratch: usize): void {
  const tableSeeds = searcher.probe.tableSeeds;
  if (info(node).seeds + info(node).gain < tableSeeds + FAR_SEEDS) return;
  const sample = rules().costSamples;
  writeCostInputs(sample, node, tableSeeds, bound >= beta, marginOf(searcher, node, beta, bound >= beta, scratch));
  store<f32>(sample, <f32>nodes, COST_SAMPLE_NODES);
  rules().costSamples += COST_SAMPLE_BYTES;
}

/**
 * In the training build, makes exact probes write samples from `address` on, or none if it is 0. Use only one thread.
 * Returns the end of the samples written since the last call.
 */
export function recordCostsAt(address: usize): usize {
  const end = rules().costSamples;
  rules().costSamples = address;
  return end;
}
