// The network that orders a proof's moves far from the endgame table. It forecasts the logarithm of the nodes that it
// takes to prove a move good enough. It has the value network's shape and inputs, with the last replaced by three:
//
//   whether the probe is to succeed   seeds above the table   the margin by which a look-ahead says that it will

import { rules } from "../rules";
import { WEIGHT_UNIT } from "./evaluation";
import { FAR_SEEDS, lookAhead, lookAheadDepth, UNBOUNDED } from "./look-ahead";
import { info, NETWORK_SCRATCH, Searcher } from "./state";
import { runNetwork, VALUE_COUNTS, writeValueInputs } from "./value-network";

/** The network is trained for this many seeds beyond FAR_SEEDS, and orders worse than the look-ahead past them. */
export const COST_SEEDS = 14;

/** The seeds above the table, and the margin in seeds, for which those inputs are 0. */
const MIN_PAST_TABLE = 6;
const MIN_MARGIN = -4;

// A move's priority weighs its cost against its margin. A move that may not be good enough is marked down, and one
// that looks too poor is marked down again.
const COST_WEIGHT = 16;
const MARGIN_WEIGHT = 2;
const SHORTFALL_WEIGHT = 4;
const SAFE_MARGIN = 3 * WEIGHT_UNIT;

/** A training sample is the inputs and then, at COST_SAMPLE_NODES, the nodes as an f32. */
export const COST_SAMPLE_NODES: usize = 20;
export const COST_SAMPLE_BYTES: usize = COST_SAMPLE_NODES + 4;
/** While samples are recorded, up to this much chance is added to a priority, so that poor moves are sampled too. */
const EXPLORATION = 1200;

/** How far a look-ahead puts the value of `node` above `beta`, or below it if not `succeeds`. In 1/WEIGHT_UNIT of a seed. */
function marginOf(searcher: Searcher, node: usize, beta: i32, succeeds: bool, scratch: usize): i32 {
  const probe = searcher.probe;
  const farSeeds = info(node).seeds + info(node).gain - probe.tableSeeds - FAR_SEEDS;
  const value = lookAhead(searcher, node, scratch, lookAheadDepth(probe, farSeeds), -UNBOUNDED, UNBOUNDED);
  // Values mostly have the parity of the seeds, so the margin is taken from between two such values.
  const threshold = WEIGHT_UNIT * (beta - 1 + ((beta - info(node).seeds) & 1));
  return succeeds ? value - threshold : threshold - value;
}

/** Returns the end of the inputs. */
function writeCostInputs(inputs: usize, node: usize, tableSeeds: i32, succeeds: bool, margin: i32): usize {
  const maxCount = <i32>VALUE_COUNTS - 1;
  const rest = writeValueInputs(inputs, node) - 1;
  store<u8>(rest, 8 * <i32>succeeds);
  store<u8>(rest, max(0, min(maxCount, info(node).seeds - tableSeeds - MIN_PAST_TABLE)), 1);
  store<u8>(rest, max(0, min(maxCount, (margin + WEIGHT_UNIT / 2 - MIN_MARGIN * WEIGHT_UNIT) / WEIGHT_UNIT)), 2);
  return rest + 3;
}

/** The priority of the move to `child`, whose own probe is `beta`. */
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

/** Records for the trainer what a finished probe cost, if a cost network would have ordered its node. */
export function recordCost(searcher: Searcher, node: usize, beta: i32, bound: i32, nodes: f64, scratch: usize): void {
  const tableSeeds = searcher.probe.tableSeeds;
  if (info(node).seeds + info(node).gain < tableSeeds + FAR_SEEDS) return;
  const sample = rules().costSamples;
  writeCostInputs(sample, node, tableSeeds, bound >= beta, marginOf(searcher, node, beta, bound >= beta, scratch));
  store<f32>(sample, <f32>nodes, COST_SAMPLE_NODES);
  rules().costSamples += COST_SAMPLE_BYTES;
}

/**
 * Has one thread's exact probes write samples from `address` on, if this is the training build.
 * Returns the end of the samples written since the last call.
 */
export function recordCostsAt(address: usize): usize {
  const end = rules().costSamples;
  rules().costSamples = address;
  return end;
}
