// Puts a node's moves in order. The one to try first is not the best but the cheapest to prove good enough.

import { ORDER_WEIGHTS } from "../memory";
import { isRelay, rules } from "../rules";
import { evaluate, WEIGHT_UNIT, weighMove } from "./evaluation";
import { lookAhead, lookAheadDepth, UNBOUNDED } from "./look-ahead";
import { orderScore, writeOrderInputs } from "./order-network";
import { betaFor, FRAME, Frame, info, NETWORK, Searcher } from "./state";

const HINTED_PRIORITY = 1 << 28;
const AGAIN_PRIORITY = 1 << 24;
/** The further from the table, the less the network has seen and the more the look-ahead counts beside it. */
const FAR_TRUST_SEEDS = 10;

/** What the move to `child` looks to be worth, or 0 where looking ahead does not pay. */
function lookAheadOf(searcher: Searcher, node: usize, child: usize, scratch: usize): i32 {
  const depth = lookAheadDepth(searcher.probe, info(node).seeds);
  if (depth === 0) return 0;
  const reply = lookAhead(searcher, child, scratch, depth, -UNBOUNDED, UNBOUNDED);
  return info(child).gain * WEIGHT_UNIT + select<i32>(reply, -reply, info(child).again);
}

/** A search goes by its network if it has one. Otherwise the moves that keep the turn come first, nearest the store. */
function priorityOf(searcher: Searcher, node: usize, child: usize, beta: i32, scratch: usize): i32 {
  const probe = searcher.probe;
  const again = info(child).again;
  if (probe.evaluation === NETWORK) return info(child).priority;
  if (!WIDE && probe.isExact && rules().orderNetworks !== 0) {
    const trust = info(node).seeds - probe.tableSeeds - FAR_TRUST_SEEDS;
    writeOrderInputs(scratch, child, info(child).seeds - probe.tableSeeds, betaFor(child, beta));
    return orderScore(scratch, again) + trust * lookAheadOf(searcher, node, child, scratch);
  }
  if (again && !isRelay()) return AGAIN_PRIORITY + info(child).pit;
  const position = evaluate(child, ORDER_WEIGHTS);
  const move = weighMove(ORDER_WEIGHTS, info(node).seeds - info(child).seeds, info(child).pit);
  return move + select<i32>(position, -position, again) + lookAheadOf(searcher, node, child, scratch);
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
