// Move ordering. A probe needs only one move that reaches `beta`, so the move to try first is not the best, but the
// cheapest to prove good enough. The transposition table's move goes first, and the rest go by the first that applies:
//
//   an estimate by the value network   that network's value of the move (expand.ts)
//   a proof with order networks        their score (order-network.ts), or in its range the cost network's
//   any other search                   extra moves first, except under relay sowing; then fitted linear weights
//
// Far from the endgame table, most proofs also use a shallow search (look-ahead.ts). `farSeeds` is how many seeds a
// node has beyond the point where that starts, and is negative for a nearer node.

import { ORDER_WEIGHTS } from "../memory";
import { isRelay, rules } from "../rules";
import { COST_SEEDS, priorityByCost } from "./cost-network";
import { evaluate, WEIGHT_UNIT, weighMove } from "./evaluation";
import { FAR_SEEDS, lookAhead, lookAheadDepth, UNBOUNDED } from "./look-ahead";
import { orderScore, writeOrderInputs } from "./order-network";
import { betaFor, FRAME, Frame, info, NETWORK, Searcher } from "./state";

const HINTED_PRIORITY = 1 << 28;
const AGAIN_PRIORITY = 1 << 24;
/**
 * The weights with which a far node adds to an order network's score: the look-ahead's value, whose weight grows by
 * one with each of `farSeeds`, and the seeds that the move banks.
 */
const FAR_VALUE_WEIGHT = 8;
const FAR_BANKED_WEIGHT = 12;

/** What the move to `child` looks to be worth, in 1/WEIGHT_UNIT of a seed. */
function valueAhead(searcher: Searcher, child: usize, farSeeds: i32, scratch: usize): i32 {
  const reply = lookAhead(searcher, child, scratch, lookAheadDepth(searcher.probe, farSeeds), -UNBOUNDED, UNBOUNDED);
  return info(child).gain * WEIGHT_UNIT + select<i32>(reply, -reply, info(child).again);
}

/**
 * The order networks are trained on small proofs. Far from the endgame table, a cost network takes over if there is
 * one and the node is in its range. Otherwise the look-ahead and the banked seeds are added to their score.
 */
function priorityByNetwork(searcher: Searcher, child: usize, beta: i32, farSeeds: i32, scratch: usize): i32 {
  const probe = searcher.probe;
  if (farSeeds >= 0 && farSeeds < COST_SEEDS && rules().costNetwork !== 0)
    return priorityByCost(searcher, child, betaFor(child, beta), scratch);
  const inputsEnd = writeOrderInputs(scratch, child, info(child).seeds - probe.tableSeeds, betaFor(child, beta));
  const score = orderScore(scratch, inputsEnd, info(child).again);
  if (farSeeds < 0) return score;
  const value = (FAR_VALUE_WEIGHT + farSeeds) * valueAhead(searcher, child, farSeeds, scratch);
  const far = value + FAR_BANKED_WEIGHT * WEIGHT_UNIT * info(child).gain;
  return score + (probe.evaluation === NETWORK ? 2 * far : far);
}

/** The priority of the move from `node` to `child`. Where extra moves go first, the one nearest the store leads. */
function priorityOf(searcher: Searcher, node: usize, child: usize, beta: i32, scratch: usize): i32 {
  const probe = searcher.probe;
  const again = info(child).again;
  if (probe.prunes) return info(child).priority;
  const farSeeds = probe.isExact ? info(node).seeds - probe.tableSeeds - FAR_SEEDS : -1;
  if (probe.isExact && rules().orderNetworks !== 0) return priorityByNetwork(searcher, child, beta, farSeeds, scratch);
  if (again && !isRelay()) return AGAIN_PRIORITY + info(child).pit;
  const position = evaluate(child, ORDER_WEIGHTS);
  const move = weighMove(ORDER_WEIGHTS, info(node).seeds - info(child).seeds, info(child).pit);
  // Under relay sowing a look-ahead pays only beside the order networks.
  const ahead = farSeeds < 0 || isRelay() ? 0 : valueAhead(searcher, child, farSeeds, scratch);
  return move + select<i32>(position, -position, again) + ahead;
}

/** Insertion sort by falling priority. `hint` is the transposition table's move. The next frame is scratch space. */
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
