// How long the rest of an analysis should take. The constants are fitted to proofs of 10 million to 3.5 billion nodes.

import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import { tableBudget } from "../effort.js";
import { MIN_FORECAST_MS, type TimeLeft } from "../progress.js";
import { nodesLeft } from "../schedule/proof-numbers.js";
import { openTree } from "../schedule/proof-tree.js";
import type { Prover } from "./prover.js";
import type { RootDriver } from "./root-driver.js";

/** Multipliers of a probe's expected nodes. A probe that is split tends to take more, and one that is not reuses the work of those before it. */
const WEIGHTS = { split: 1.7, unsplit: 0.5 };
/** A first choice of move may yet fail. That work shows in no probe, and is taken as this share of the work so far. */
const UNSEEN_SHARE = 0.25;
/** The scheduler's `overrun` is raised to this power, as the jobs to come will not all be like those so far. */
const OVERRUN_POWER = 0.75;
/** The range runs from the time of the open probes divided by this, to that time and the unseen work's multiplied by it. */
const SPREAD = 3;

/** The time that an analysis has left. There is no forecast until it has run long enough to know its speed. */
export function timeLeftOf(driver: RootDriver, prover: Prover, { deadline, counters }: Control): TimeLeft | undefined {
  const { proven, context, queue } = prover;
  const speed = queue ? counters.nodes / deadline.secondsSpent : context.exact.nodesASecond;
  if (1000 * deadline.secondsSpent < MIN_FORECAST_MS || !(speed > 0)) return undefined;

  const trees = driver.root.likelyProbes().flatMap(([move, probe]) => openTree(proven, probe, move.beliefAfter) ?? []);
  const scale = prover.overrun ** OVERRUN_POWER;
  const inProbes =
    scale * sum(trees.map(({ moves, numbers }) => (moves ? WEIGHTS.split : WEIGHTS.unsplit) * nodesLeft(numbers)));
  const expected = driver.expectedNodes();
  // Earlier runs count only up to the size expected, as the journal may hold other questions too.
  const spent = Math.max(driver.nodes, Math.min(proven.journal.nodes, scale * expected));
  const left = inProbes + UNSEEN_SHARE * spent;

  const maxCost = tableBudget(driver.nodes + left, expected, Infinity, context.kernel.tuning);
  const layers = queue ? 0 : context.tablebase.costWithin(maxCost);
  const secondsLeft = (left + layers) / speed;
  const forecast = {
    least: Math.ceil((inProbes + layers) / speed / SPREAD),
    most: Math.ceil(secondsLeft * SPREAD),
  };
  return { done: spent / (spent + left), secondsLeft, forecast };
}
