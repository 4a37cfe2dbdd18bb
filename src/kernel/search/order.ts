// Puts a node's moves in order. The one to try first is not the best but the cheapest to prove good enough.

import { ORDER_WEIGHTS } from "../memory";
import { isRelay, rules } from "../rules";
import { COST_SEEDS, priorityByCost } from "./cost-network";
import { evaluate, WEIGHT_UNIT, weighMove } from "./evaluation";
import { FAR_SEEDS, lookAhead, lookAheadDepth, UNBOUNDED } from "./look-ahead";
import { orderScore, writeOrderInputs } from "./order-network";
import { betaFor, FRAME, Frame, info, NETWORK, Searcher } from "./state";

const HINTED_PRIORITY = 1 << 28;
const AGAIN_PRIORITY = 1 << 24;
/** Against an order network's score: the weight of the look-ahead's value, which grows by one a seed, and of a banked seed. */
const FAR_VALUE_WEIGHT = 8;
const FAR_BANKED_WEIGHT = 12;

/** What the move to `child` looks to be worth, in 1/WEIGHT_UNIT of a seed. */
function valueAhead(searcher: Searcher, child: usize, farSeeds: i32, scratch: usize): i32 {
  const reply = lookAhead(searcher, child, scratch, lookAheadDepth(searcher.probe, farSeeds), -UNBOUNDED, UNBOUNDED);
  return info(child).gain * WEIGHT_UNIT + select<i32>(reply, -reply, info(child).again);
}

/** The order networks are trained on small proofs. Further from the table a cost network takes over, or else a look-ahead and the banked seeds count too. */
function priorityByNetwork(searcher: Searcher, child: usize, beta: i32, farSeeds: i32, scratch: usize): i32 {
  const probe = searcher.probe;
  if (farSeeds >= 0 && farSeeds < COST_SEEDS && rules().costNetwork !== 0)
    return priorityByCost(searcher, child, betaFor(child, beta), scratch);
  writeOrderInputs(scratch, child, info(child).seeds - probe.tableSeeds, betaFor(child, beta));
  const score = orderScore(scratch, info(child).again);
  if (farSeeds < 0) return score;
  const value = (FAR_VALUE_WEIGHT + farSeeds) * valueAhead(searcher, child, farSeeds, scratch);
  const far = value + FAR_BANKED_WEIGHT * WEIGHT_UNIT * info(child).gain;
  return score + (probe.evaluation === NETWORK ? 2 * far : far);
}

/** A search goes by a network if it has one. Otherwise the moves that keep the turn come first, nearest the store. */
function priorityOf(searcher: Searcher, node: usize, child: usize, beta: i32, scratch: usize): i32 {
  const probe = searcher.probe;
  const again = info(child).again;
  if (probe.prunes) return info(child).priority;
  const farSeeds = probe.isExact ? info(node).seeds - probe.tableSeeds - FAR_SEEDS : -1;
  if (!WIDE && probe.isExact && rules().orderNetworks !== 0)
    return priorityByNetwork(searcher, child, beta, farSeeds, scratch);
  if (again && !isRelay()) return AGAIN_PRIORITY + info(child).pit;
  const position = evaluate(child, ORDER_WEIGHTS);
  const move = weighMove(ORDER_WEIGHTS, info(node).seeds - info(child).seeds, info(child).pit);
  // Under relay sowing a look-ahead pays only beside the order networks.
  const ahead = farSeeds < 0 || isRelay() ? 0 : valueAhead(searcher, child, farSeeds, scratch);
  return move + select<i32>(position, -position, again) + ahead;
}

/** `hint` is the move that worked here before. The next frame serves as scratch space. */
export function sortAgenda(searcher: Searcher, frame: Frame, node: usize, hint: u32, beta: i32): void {
  const scratch = changetype<usize>(frame) + FRAME;
  for (let entry = frame.next; entry < frame.end; entry += 4) {
    const child = load<usize>(entry);
    const priority = info(child).pit === hint ? HINTED_PRIORITY : priorityOf(searcher, node, child, beta, scratch);
    info(child).priority = priority;
    let place = entry;
    for (; place > frame.next && info(load<usize>(place - 4)).priority < priority; place -= 4) {
      store<usize>(place, load<usize>(place - 4));
    }
    store<usize>(place, child);
  }
}
