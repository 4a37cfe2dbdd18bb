// Expands a node: plays every move, "settles" those that can be compared with `beta` without a search, and sorts the
// rest into the frame's "agenda". A move can be settled by the end of the game, the seeds that are left, the endgame
// table or the transposition table (enhanced transposition cutoffs), and in an estimate by the evaluation.
//
// Looked up one by one, the children would spend nearly all of a node's time waiting for memory. So their entries are
// all prefetched first, and the cache misses overlap.

import { hashBoard, OWN_PITS, occupied, ROW, rowSeeds } from "../board";
import { finalGain, handOver, isOver } from "../game-over";
import { isRelay, rules } from "../rules";
import { capture, sow, sownSeeds, sownStop } from "../sowing";
import { entryAt } from "../tablebase/endgame-table";
import { numberOf } from "../tablebase/numbering";
import { ESTIMATE_UNIT } from "./evaluation";
import { guess } from "./leaf";
import { sortAgenda } from "./order";
import { AGENDA, CHILDREN, Frame, INFINITE, info, MOVE_BOUNDS, NO_PIT, Probe, SEARCH_NODE, Searcher } from "./state";
import {
  bucketOf,
  estimateLower,
  estimateUpper,
  exactLower,
  exactUpper,
  findEstimate,
  findExact,
  scramble,
  UNNUMBERED,
} from "./transpositions";

/** The depth that a move uses up. Depths are in half moves, as a move that keeps the turn uses up only half of this. */
export const MOVE_DEPTH = 2;

/** The deepest estimate, in moves. The limit is that an entry holds its depth in a byte. */
export const MAX_DEPTH = 120;

/** How far a search is assumed to differ from the network's value at most, for each half move of depth. */
const FUTILITY_MARGIN = ESTIMATE_UNIT / 2;
/** One relay can change the whole board, so the network is much less sure there. */
const RELAY_FUTILITY_MARGIN = 2 * ESTIMATE_UNIT;

export function keyOf(probe: Probe, node: usize): u64 {
  return probe.isExact && info(node).seeds <= probe.numberedSeeds
    ? scramble(numberOf(node))
    : hashBoard(node) | UNNUMBERED;
}

/** Gives a node its key, and the address at which its value is looked up. */
function locate(searcher: Searcher, node: usize): void {
  const probe = searcher.probe;
  const seeds = info(node).seeds;
  if (seeds > probe.tableSeeds && !(probe.isExact && seeds <= probe.numberedSeeds)) {
    info(node).key = keyOf(probe, node);
    info(node).entry = bucketOf(searcher, node);
    return;
  }
  // A branch on whether the node is in the endgame table would often be mispredicted, so both addresses are computed.
  const number = numberOf(node);
  info(node).key = scramble(number);
  info(node).entry = select<usize>(entryAt(number), bucketOf(searcher, node), seeds <= probe.tableSeeds);
}

/** A child's value, or a bound on it, as its parent sees it. */
export function forParent(child: usize, value: i32): i32 {
  return info(child).gain + select<i32>(value, -value, info(child).again);
}

/** Records the result of a finished move in its frame. `value` is from the parent's side. */
export function consider(frame: Frame, child: usize, value: i32): void {
  frame.bestPit = select<u32>(info(child).pit, frame.bestPit, value > frame.best);
  frame.best = max(frame.best, value);
  store<i16>(changetype<usize>(frame) + 2 * <usize>info(child).pit, value, MOVE_BOUNDS);
}

/** Settles a child whose value lies between `lower` and `upper`, if that is enough to compare it with `beta`. */
function settles(frame: Frame, child: usize, lower: i32, upper: i32, beta: i32): bool {
  const low = forParent(child, select<i32>(lower, upper, info(child).again));
  const high = forParent(child, select<i32>(upper, lower, info(child).again));
  if (low < beta && high >= beta) return false;
  consider(frame, child, low >= beta ? low : high);
  return true;
}

/** Plays each move into the frame, and settles those that need no table. Returns the end of the unsettled children. */
function playMoves(searcher: Searcher, frame: Frame, node: usize, beta: i32, depth: i32): usize {
  const probe = searcher.probe;
  const unit = probe.isExact ? 1 : ESTIMATE_UNIT;
  let child = changetype<usize>(frame) + CHILDREN;
  for (let pits = occupied(node) & OWN_PITS; pits !== 0 && frame.best < beta; pits &= pits - 1) {
    const pit = <usize>ctz(pits);
    const sowing = sow(child, node, pit);
    const gain = sownSeeds(sowing) + capture(child, sownStop(sowing));
    const again = handOver(child, sownStop(sowing));
    const seeds = info(node).seeds - gain;
    assert(rules().overflowed || seeds === rowSeeds(child) + rowSeeds(child + ROW));
    info(child).seeds = seeds;
    info(child).gain = gain * unit;
    info(child).depth = depth - MOVE_DEPTH + <i32>again;
    info(child).pit = <u8>pit;
    info(child).again = again;

    if (isOver(child)) {
      consider(frame, child, forParent(child, unit * finalGain(child)));
    } else if (info(child).depth <= 0 && seeds > probe.tableSeeds) {
      consider(frame, child, forParent(child, guess(searcher, child)));
    } else if (!settles(frame, child, -seeds * unit, seeds * unit, beta)) {
      locate(searcher, child);
      child += SEARCH_NODE;
    }
  }
  return child;
}

function isSettledByTables(probe: Probe, frame: Frame, child: usize, beta: i32): bool {
  let lower: i32;
  let upper: i32;
  if (info(child).seeds <= probe.tableSeeds) {
    lower = <i32>load<i8>(info(child).entry) * (probe.isExact ? 1 : ESTIMATE_UNIT);
    upper = lower;
  } else if (probe.isExact) {
    const known = findExact(info(child).entry, child);
    lower = exactLower(known);
    upper = exactUpper(known);
  } else {
    const known = findEstimate(info(child).entry, child);
    lower = estimateLower(known, info(child).depth);
    upper = estimateUpper(known, info(child).depth);
  }
  return settles(frame, child, lower, upper, beta);
}

/**
 * Futility pruning: settles a child if its network value is so far from `beta` that the depth left is unlikely to
 * change the verdict. That value also becomes the child's priority in the move order.
 */
function isSettledByNetwork(searcher: Searcher, frame: Frame, child: usize, beta: i32): bool {
  const value = guess(searcher, child);
  const margin = (isRelay() ? RELAY_FUTILITY_MARGIN : FUTILITY_MARGIN) * (1 + info(child).depth);
  info(child).priority = forParent(child, value);
  return settles(frame, child, value - margin, value + margin, beta);
}

/** Fills the frame for `node`, with the pit `hint` first. If `frame.best` already reaches `beta`, ignore the agenda. */
export function expand(searcher: Searcher, frame: Frame, node: usize, beta: i32, hint: u32): void {
  const probe = searcher.probe;
  const first = changetype<usize>(frame) + CHILDREN;
  frame.best = -INFINITE;
  frame.bestPit = NO_PIT;
  frame.isVerifying = false;
  frame.next = changetype<usize>(frame) + AGENDA;
  frame.end = frame.next;
  const end = playMoves(searcher, frame, node, beta, info(node).depth);
  if (frame.best >= beta) return;

  // WebAssembly has no prefetch instruction, so a byte of each entry is loaded.
  let warmed: u32 = 0;
  for (let child = first; child < end; child += SEARCH_NODE) warmed ^= load<u8>(info(child).entry);
  searcher.warmed = warmed;

  for (let child = first; child < end; child += SEARCH_NODE) {
    store<usize>(frame.end, child);
    if (isSettledByTables(probe, frame, child, beta)) continue;
    if (probe.prunes && (frame.best >= beta || isSettledByNetwork(searcher, frame, child, beta))) continue;
    frame.end += 4;
  }
  frame.deferred = frame.end;
  if (frame.best < beta && frame.end - frame.next > 4) sortAgenda(searcher, frame, node, hint, beta);
}
