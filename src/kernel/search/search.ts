// The two-player search: fail-soft alpha-beta with a null window. One such search is a "probe", and asks whether the
// mover can still gain at least `beta`. It goes to the end of the game (it is "exact"), or to a depth (an "estimate",
// which also uses late move reductions). expand.ts turns each node into an "agenda": the moves that need a search, in
// order. The path is kept in frames (state.ts), so a search can pause, and resumes by descending through them again.
//
// The threads cooperate by ABDADA. All run the same probe on one shared transposition table. A thread puts off a move
// that another is searching, unless it is the node's first. So the threads spread out at the nodes where every move has
// to be refuted, and need no locks or queues.

import { copyBoard } from "../board";
import { rules } from "../rules";
import { entryOf } from "../tablebase/endgame-table";
import { recordCost } from "./cost-network";
import { consider, expand, forParent, keyOf, MOVE_DEPTH } from "./expand";
import {
  AGENDA,
  BUSY,
  BUSY_SLOTS,
  betaFor,
  CHILDREN,
  EXACT,
  FRAME,
  FRAMES,
  Frame,
  INFINITE,
  info,
  NETWORK,
  NO_PIT,
  Probe,
  ROOT,
  Searcher,
} from "./state";
import {
  bucketOf,
  estimateLower,
  estimatePit,
  estimateUpper,
  exactLower,
  exactPit,
  exactUpper,
  findEstimate,
  findExact,
  recordEstimate,
  recordExact,
} from "./transpositions";

/** Returned in place of a value: the node budget is spent, and the next call will go on from here. */
const PAUSED = INFINITE + 1;
/** Returned in place of a value: the line needs more frames than a searcher has. */
export const TOO_DEEP = INFINITE + 2;

/** The near tables hold the positions with up to this many seeds more than the endgame table. */
const NEAR_SEEDS = 6;
// A node is marked as busy only if its subtree is large: this far above the endgame table, or with this depth left.
const SHARED_SEEDS = 6;
const SHARED_DEPTH = 5 * MOVE_DEPTH;
// Late move reductions: an estimate searches the moves after its first few one move less deeply, and then again at
// full depth if they reach `beta`.
const FULL_DEPTH_MOVES: usize = 2;
const MIN_REDUCED_DEPTH = 2 * MOVE_DEPTH;

function isWorthSharing(probe: Probe, node: usize): bool {
  if (!probe.isShared) return false;
  return probe.isExact ? info(node).seeds >= probe.tableSeeds + SHARED_SEEDS : info(node).depth >= SHARED_DEPTH;
}

function busySlot(probe: Probe, node: usize): usize {
  return changetype<usize>(probe) + BUSY + 4 * (<usize>(info(node).key >> 32) % BUSY_SLOTS);
}

function reductionFor(probe: Probe, frame: Frame, child: usize): i32 {
  if (probe.isExact || frame.isVerifying || info(child).again || info(child).depth < MIN_REDUCED_DEPTH) return 0;
  return frame.next - (changetype<usize>(frame) + AGENDA) >= 4 * FULL_DEPTH_MOVES ? MOVE_DEPTH : 0;
}

/** Searches the frame's agenda until a move reaches `beta`. Returns the frame's best, or PAUSED or TOO_DEEP. */
function searchAgenda(searcher: Searcher, frame: Frame, beta: i32): i32 {
  const probe = searcher.probe;
  const deeper = changetype<usize>(frame) + FRAME;
  while (frame.best < beta && frame.next < frame.end) {
    const child = load<usize>(frame.next);
    const isShared = isWorthSharing(probe, child);
    if (isShared) {
      const mayWait = frame.next > changetype<usize>(frame) + AGENDA && frame.next < frame.deferred;
      const isBusy = load<u32>(busySlot(probe, child)) === <u32>info(child).key;
      // A child that this thread paused in has an open frame, and is resumed even though it is marked as busy.
      if (mayWait && isBusy && searcher.openEnd <= deeper) {
        assert(frame.end < changetype<usize>(frame) + CHILDREN);
        store<usize>(frame.end, child);
        frame.end += 4;
        frame.next += 4;
        frame.isVerifying = false;
        continue;
      }
      store<u32>(busySlot(probe, child), <u32>info(child).key);
    }

    const reduction = reductionFor(probe, frame, child);
    info(child).depth -= reduction;
    const bound = alphaBeta(searcher, changetype<Frame>(deeper), child, betaFor(child, beta));
    info(child).depth += reduction;
    if (bound >= PAUSED) return bound;
    if (isShared) store<u32>(busySlot(probe, child), 0);

    const value = forParent(child, bound);
    frame.isVerifying = reduction > 0 && value >= beta;
    if (frame.isVerifying) continue;
    consider(frame, child, value);
    frame.next += 4;
  }
  return frame.best;
}

/**
 * Decides whether the mover at `node` will still gain at least `beta`. Returns PAUSED, TOO_DEEP or a bound:
 *   if the result is `beta` or more, the value is at least the result;
 *   if the result is less, the value is at most the result.
 * Only a finished node is recorded. The root never takes its result from the tables, so that it always has a move.
 */
function alphaBeta(searcher: Searcher, frame: Frame, node: usize, beta: i32): i32 {
  const probe = searcher.probe;
  const address = changetype<usize>(frame);
  const isExact = probe.isExact;

  // The table is read again whenever the search resumes, as another thread may have settled this node meanwhile.
  const bucket = bucketOf(searcher, node);
  const known = isExact ? findExact(bucket, node) : findEstimate(bucket, node);
  const lower = isExact ? exactLower(known) : estimateLower(known, info(node).depth);
  const upper = isExact ? exactUpper(known) : estimateUpper(known, info(node).depth);
  if ((lower >= beta || upper < beta) && address !== changetype<usize>(searcher) + FRAMES) {
    searcher.openEnd = address;
    return lower >= beta ? lower : upper;
  }

  if (searcher.openEnd <= address) {
    if (searcher.nodes >= searcher.pauseAt) return PAUSED;
    // Two frames are needed, as move ordering uses the next one as scratch space.
    if (address + 2 * FRAME > searcher.framesEnd) return TOO_DEEP;
    frame.nodesBefore = searcher.nodes++;
    expand(searcher, frame, node, beta, isExact ? exactPit(known) : estimatePit(known));
    searcher.openEnd = address + FRAME;
  }
  const best = searchAgenda(searcher, frame, beta);
  if (best >= PAUSED) return best;

  assert(best > -INFINITE && best < INFINITE);
  searcher.openEnd = address;
  const nodes = searcher.nodes - frame.nodesBefore;
  if (isExact) recordExact(searcher, node, best, best >= beta, frame.bestPit, <u32>nodes);
  else recordEstimate(bucket, node, best, best >= beta, frame.bestPit);
  if (TRAINING && rules().costSamples !== 0) recordCost(searcher, node, beta, best, nodes, address + FRAME);
  return best;
}

/** Gives a probe its tables. They may grow while it is paused. */
export function attachTables(
  probe: Probe,
  tableSeeds: i32,
  numberedSeeds: i32,
  maxNearSeeds: i32,
  buckets: usize,
  count: u32,
): void {
  probe.tableSeeds = tableSeeds;
  probe.numberedSeeds = numberedSeeds;
  probe.buckets = buckets;
  probe.bucketCount = count;
  probe.bucketMask = u32.MAX_VALUE >> clz(count - 1);
  probe.nearSeeds = min(maxNearSeeds, tableSeeds + NEAR_SEEDS);
}

/** Chooses LINEAR, NETWORK or STORES. The transposition table must be emptied whenever the evaluation changes. */
export function setEvaluation(probe: Probe, evaluation: i32): void {
  probe.evaluation = <u8>evaluation;
}

function setRoot(probe: Probe, board: usize, seeds: i32, depth: i32): usize {
  const root = changetype<usize>(probe) + ROOT;
  copyBoard(root, board);
  info(root).seeds = seeds;
  info(root).depth = depth;
  probe.isExact = depth === EXACT;
  probe.prunes = !probe.isExact && probe.evaluation === NETWORK;
  info(root).key = keyOf(probe, root);
  return root;
}

/** Begins a probe of a board on which the game is not over. */
export function beginProbe(probe: Probe, board: usize, seeds: i32, beta: i32, depth: i32, isShared: bool): void {
  setRoot(probe, board, seeds, depth);
  probe.beta = beta;
  probe.isShared = isShared;
  probe.isAnswered = 0;
  probe.boundsCrossed = false;
  if (isShared) memory.fill(changetype<usize>(probe) + BUSY, 0, 4 * BUSY_SLOTS);
}

export function beginSearcher(searcher: Searcher, bytes: usize, probe: Probe): void {
  searcher.nodes = 0;
  searcher.probe = probe;
  searcher.openEnd = 0;
  searcher.framesEnd = changetype<usize>(searcher) + bytes;
}

/** Checks a result against the root's own entry in the endgame table, if it has one. The search never reads that. */
function contradictsTable(probe: Probe, bound: i32): bool {
  const root = changetype<usize>(probe) + ROOT;
  if (!probe.isExact || info(root).seeds > probe.tableSeeds) return false;
  const entry = <i32>load<i8>(entryOf(root));
  return bound >= probe.beta ? entry < bound : entry > bound;
}

/** Searches about `budget` nodes. Returns true once any thread has answered the probe, or a pit has overflowed. */
export function search(searcher: Searcher, budget: i32): bool {
  const probe = searcher.probe;
  const flag = changetype<usize>(probe) + offsetof<Probe>("isAnswered");
  if (atomic.load<i32>(flag) !== 0 || rules().overflowed) return true;
  const frame = changetype<Frame>(changetype<usize>(searcher) + FRAMES);
  searcher.pauseAt = searcher.nodes + budget;
  const bound = alphaBeta(searcher, frame, changetype<usize>(probe) + ROOT, probe.beta);
  if (bound === PAUSED) return false;
  if (atomic.xchg<i32>(flag, 1) === 0) {
    if (contradictsTable(probe, bound)) probe.boundsCrossed = true;
    probe.bound = bound;
    probe.pit = frame.bestPit;
  }
  return true;
}

export function nodesSearched(searcher: Searcher): f64 {
  return searcher.nodes;
}

export function boundsCrossed(probe: Probe): bool {
  return probe.boundsCrossed;
}

export function answeredBound(probe: Probe): i32 {
  return probe.bound;
}

/** The move that reached `beta`, if one did. */
export function answeredPit(probe: Probe): u32 {
  return probe.pit;
}

/** The move that an estimate last found good on this board, or -1. This overwrites the probe's root. */
export function hintedPit(searcher: Searcher, board: usize, seeds: i32): i32 {
  const root = setRoot(searcher.probe, board, seeds, 1);
  const pit = estimatePit(findEstimate(bucketOf(searcher, root), root));
  return pit === NO_PIT ? -1 : <i32>pit;
}

/** A move that is proven to gain at least `bound` on this board, or -1. This overwrites the probe's root. */
export function provenPit(searcher: Searcher, board: usize, seeds: i32, bound: i32): i32 {
  const root = setRoot(searcher.probe, board, seeds, EXACT);
  const known = findExact(bucketOf(searcher, root), root);
  return exactLower(known) >= bound && exactPit(known) !== NO_PIT ? <i32>exactPit(known) : -1;
}
