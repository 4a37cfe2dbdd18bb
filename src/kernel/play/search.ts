// The one two-player search: a null-window alpha-beta test, to the end of the game or to a depth.
//
// Every thread runs the same test on the same tables. A thread puts off a move that another is already inside,
// unless it is the node's first, so the threads spread over the moves of nodes that have to refute them all (ABDADA).

import { copyBoard } from "../board";
import { rules } from "../rules";
import {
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
} from "./bounds";
import { consider, expand, forParent, locate, MOVE_DEPTH } from "./expand";
import {
  AGENDA,
  BUSY,
  BUSY_SLOTS,
  EXACT,
  FRAME,
  FRAMES,
  Frame,
  facts,
  INFINITE,
  NO_PIT,
  Question,
  ROOT,
  Searcher,
} from "./state";

/** In place of a value: the budget is spent, and the same call will go on from here. */
const PAUSED = INFINITE + 1;
/** In place of a value: the line is longer than a searcher has frames. */
export const TOO_DEEP = INFINITE + 2;

// A subtree is worth keeping other threads out of if it is this far from the endgame table, or from the horizon.
const SHARED_SEEDS = 6;
const SHARED_DEPTH = 5 * MOVE_DEPTH;
// An estimate looks less deeply at late moves, unless they turn out well.
const FULL_DEPTH_MOVES: usize = 2;
const LEAST_REDUCED_DEPTH = 2 * MOVE_DEPTH;

function isWorthSharing(question: Question, node: usize): bool {
  if (!question.isShared) return false;
  return question.isExact ? facts(node).seeds >= question.tableSeeds + SHARED_SEEDS : facts(node).depth >= SHARED_DEPTH;
}

function busySlot(question: Question, node: usize): usize {
  return changetype<usize>(question) + BUSY + 4 * (<usize>(facts(node).key >> 32) % BUSY_SLOTS);
}

function reductionFor(question: Question, frame: Frame, child: usize): i32 {
  if (question.isExact || frame.isVerifying || facts(child).again || facts(child).depth < LEAST_REDUCED_DEPTH) return 0;
  return frame.next - (changetype<usize>(frame) + AGENDA) >= 4 * FULL_DEPTH_MOVES ? MOVE_DEPTH : 0;
}

/** Searches the frame's agenda until a move reaches `beta`. Returns the frame's best, or PAUSED or TOO_DEEP. */
function searchAgenda(searcher: Searcher, frame: Frame, beta: i32): i32 {
  const question = searcher.question;
  const deeper = changetype<usize>(frame) + FRAME;
  while (frame.best < beta && frame.next < frame.end) {
    const child = load<usize>(frame.next);
    const isShared = isWorthSharing(question, child);
    if (isShared) {
      const mayWait = frame.next > changetype<usize>(frame) + AGENDA && frame.next < frame.deferred;
      const isBusy = load<u32>(busySlot(question, child)) === <u32>facts(child).key;
      if (mayWait && isBusy && searcher.openEnd <= deeper) {
        store<usize>(frame.end, child);
        frame.end += 4;
        frame.next += 4;
        frame.isVerifying = false;
        continue;
      }
      store<u32>(busySlot(question, child), <u32>facts(child).key);
    }

    const reduction = reductionFor(question, frame, child);
    const childBeta = facts(child).again ? beta - facts(child).gain : facts(child).gain - beta + 1;
    facts(child).depth -= reduction;
    const bound = test(searcher, changetype<Frame>(deeper), child, childBeta);
    facts(child).depth += reduction;
    if (bound >= PAUSED) return bound;
    if (isShared) store<u32>(busySlot(question, child), 0);

    const value = forParent(child, bound);
    frame.isVerifying = reduction > 0 && value >= beta;
    if (frame.isVerifying) continue;
    consider(frame, child, value);
    frame.next += 4;
  }
  return frame.best;
}

/**
 * Is what the mover at `node` will still gain at least `beta`? Returns a bound that says so:
 *   if the result is `beta` or more, the value is at least the result;
 *   if the result is less, the value is at most the result.
 * Only a finished test is recorded. The root never takes its result from the tables, so that it always has a move.
 */
function test(searcher: Searcher, frame: Frame, node: usize, beta: i32): i32 {
  const question = searcher.question;
  const address = changetype<usize>(frame);
  const isExact = question.isExact;

  // Looking again on each return here catches what other threads have settled in the meantime.
  const known = isExact ? findExact(question, node) : findEstimate(question, node);
  const lower = isExact ? exactLower(known) : estimateLower(known, facts(node).depth);
  const upper = isExact ? exactUpper(known) : estimateUpper(known, facts(node).depth);
  if ((lower >= beta || upper < beta) && address !== changetype<usize>(searcher) + FRAMES) {
    searcher.openEnd = address;
    return lower >= beta ? lower : upper;
  }

  if (searcher.openEnd <= address) {
    if (searcher.nodes >= searcher.pauseAt) return PAUSED;
    // The look-ahead works in the next frame.
    if (address + 2 * FRAME > searcher.framesEnd) return TOO_DEEP;
    frame.nodesBefore = searcher.nodes++;
    expand(searcher, frame, node, beta, isExact ? exactPit(known) : estimatePit(known));
    searcher.openEnd = address + FRAME;
  }
  const best = searchAgenda(searcher, frame, beta);
  if (best >= PAUSED) return best;

  searcher.openEnd = address;
  if (isExact)
    recordExact(question, node, best, best >= beta, frame.bestPit, <u32>(searcher.nodes - frame.nodesBefore));
  else recordEstimate(question, node, best, best >= beta, frame.bestPit);
  return best;
}

/** Gives a question its tables. They may grow while it is paused. */
export function setTables(question: Question, tableSeeds: i32, numberedSeeds: i32, buckets: usize, count: u32): void {
  question.tableSeeds = tableSeeds;
  question.numberedSeeds = numberedSeeds;
  question.buckets = buckets;
  question.bucketMask = count - 1;
}

function setRoot(question: Question, board: usize, seeds: i32, depth: i32): usize {
  const root = changetype<usize>(question) + ROOT;
  const tableSeeds = question.tableSeeds;
  copyBoard(root, board);
  facts(root).seeds = seeds;
  facts(root).depth = depth;
  question.isExact = depth === EXACT;
  // The root needs a key even if it lies in the endgame table.
  question.tableSeeds = -1;
  locate(question, root);
  question.tableSeeds = tableSeeds;
  return root;
}

/** Poses a question about a board on which the game is not over. */
export function ask(question: Question, board: usize, seeds: i32, beta: i32, depth: i32, isShared: bool): void {
  setRoot(question, board, seeds, depth);
  question.beta = beta;
  question.isShared = isShared;
  question.isAnswered = 0;
  if (isShared) memory.fill(changetype<usize>(question) + BUSY, 0, 4 * BUSY_SLOTS);
}

export function beginSearcher(searcher: Searcher, bytes: usize, question: Question): void {
  searcher.nodes = 0;
  searcher.question = question;
  searcher.openEnd = 0;
  searcher.framesEnd = changetype<usize>(searcher) + bytes;
}

/** Searches about `budget` nodes. Returns whether the question is answered, by this thread or another. */
export function search(searcher: Searcher, budget: i32): bool {
  const question = searcher.question;
  const flag = changetype<usize>(question) + offsetof<Question>("isAnswered");
  if (atomic.load<i32>(flag) !== 0 || rules().overflowed) return true;
  const frame = changetype<Frame>(changetype<usize>(searcher) + FRAMES);
  searcher.pauseAt = searcher.nodes + budget;
  const bound = test(searcher, frame, changetype<usize>(question) + ROOT, question.beta);
  if (bound === PAUSED) return false;
  if (atomic.xchg<i32>(flag, 1) === 0) {
    question.bound = bound;
    question.pit = frame.bestPit;
  }
  return true;
}

export function answeredBound(question: Question): i32 {
  return question.bound;
}

/** The move that reached `beta`, if one did. */
export function answeredPit(question: Question): u32 {
  return question.pit;
}

/** The move that an estimate last found good on this board, or -1. It takes the place of the question's root. */
export function hintedPit(question: Question, board: usize, seeds: i32): i32 {
  const pit = estimatePit(findEstimate(question, setRoot(question, board, seeds, 1)));
  return pit === NO_PIT ? -1 : <i32>pit;
}
