// Node expansion for the forward search. It plays every move of a batch of nodes, counts the complete turns or keeps
// the best line, and pushes the moves that end in the store as child nodes. state.ts defines node, walker and floor.
//
// There are two ways to do it, with the same results. `expandForward` sows whole boards (batch.ts), under any rules.
// `expandByVectors` is the fast path for relays (vector-sowing.ts). It gets children and scores from vector sowing, and
// uses whole boards only for the few moves that may make a best line or end the game.
//
// A `move` here is the address of a node in the walker's MOVES: the board after sowing and before any capture.

import { clearBanked, STORE, seedsAt } from "../board";
import { captureMayEndGame, finalGain, handOver, isOver } from "../game-over";
import { facingOf, lastSeedBanked } from "../rules";
import { capture } from "../sowing";
import { sowBatch, sownScore } from "./batch";
import { offerRival } from "./rival";
import {
  at,
  BEST_LINE,
  COUNT,
  copyNode,
  DISCARDED,
  FINAL_SCORES,
  LEVELS,
  MAX,
  MOVES,
  owns,
  pass,
  QUEUE,
  SCORES,
  TIES,
  trail,
  WALK_NODE,
  Walker,
} from "./state";
import { comesBefore, offerTie, writeLine } from "./ties";
import { NO_FLOOR, sowByVectors, stackSown, wantEndings } from "./vector-sowing";

/**
 * Whether `move`, which scores `score`, ends the game with the mover ahead. It makes the capture on the move's board
 * and may flip it, so call it after anything else that reads that board.
 */
function endsAhead(move: usize, score: i32): bool {
  trail(move).score = <u16>sownScore(move);
  clearBanked(move);
  capture(move, trail(move).lap);
  const sign = handOver(move, trail(move).lap) ? 1 : -1;
  return isOver(move) && score + sign * finalGain(move) > pass().opponentStore;
}

/**
 * Keeps the line that ends with `move` if it beats the walker's best. MAX compares scores and then lengths, and
 * SHORTEST the other way round. Numerical order breaks a tie.
 */
function offerLine(walker: Walker, move: usize, score: i32, length: i32): void {
  const higher = score - walker.bestScore;
  const shorter = walker.bestLength - length;
  if (walker.bestLength > 0) {
    const first = pass().mode === MAX ? higher : shorter;
    const second = pass().mode === MAX ? shorter : higher;
    if (first < 0 || (first === 0 && second < 0)) return;
    if (first === 0 && second === 0 && !comesBefore(move, at(walker, BEST_LINE), length)) return;
  }
  writeLine(at(walker, BEST_LINE), move, length);
  walker.bestScore = score;
  walker.bestLength = length;
  if (pass().mode === MAX) walker.floor = score;
  if (pass().mode !== MAX || score >= pass().goal) offerRival(at(walker, BEST_LINE), length);
}

/** The mover's store after `move` and its capture. The board is not changed. */
function finalScore(move: usize): u32 {
  const stop = <usize>trail(move).lap;
  const facing = seedsAt(move, facingOf(stop));
  return sownScore(move) + facing + lastSeedBanked(stop, facing);
}

function tally(scores: usize, score: u32, turns: i64): void {
  assert(score < LEVELS);
  store<i64>(scores + 8 * <usize>score, load<i64>(scores + 8 * <usize>score) + turns);
}

/** Appends `move` to a list of addresses if it ended in the store, without a branch. Returns the list's end. */
function listIfAgain(end: usize, move: usize): usize {
  store<usize>(end, move);
  return end + <usize>(<usize>trail(move).lap === STORE) * 4;
}

/**
 * Tallies every move in `scores` as a complete turn; `stackChoices` takes back those that are not. With `counts` it
 * also adds to `endingWins`. Lists in QUEUE the moves that ended in the store, and returns the list's end.
 */
function countMoves(walker: Walker, movesEnd: usize, scores: usize, counts: bool): usize {
  const endingFloor = <u32>(pass().endingWins && counts ? walker.floor : 0);
  let again = at(walker, QUEUE);
  for (let move = at(walker, MOVES); move < movesEnd; move += WALK_NODE) {
    const score = finalScore(move);
    tally(scores, score, 1);
    again = listIfAgain(again, move);
    if (score < endingFloor && captureMayEndGame(move) && endsAhead(move, score)) {
      walker.endingWins++;
    }
  }
  return again;
}

/**
 * Offers as a best line, or as a tie, each move that reaches the floor or, if the pass allows, ends the game ahead.
 * Lists in QUEUE the moves that ended in the store, and returns the list's end.
 */
function offerMoves(walker: Walker, movesEnd: usize, length: i32): usize {
  const endingWins = pass().endingWins;
  const offers = owns(walker, length - 1);
  let again = at(walker, QUEUE);
  if (length < pass().leastMoves) {
    for (let move = at(walker, MOVES); move < movesEnd; move += WALK_NODE) again = listIfAgain(again, move);
    return again;
  }
  for (let move = at(walker, MOVES); move < movesEnd; move += WALK_NODE) {
    const score = <i32>finalScore(move);
    again = listIfAgain(again, move);
    if (score >= walker.floor || (endingWins && captureMayEndGame(move) && endsAhead(move, score))) {
      if (!offers) continue;
      if (pass().mode === TIES) offerTie(walker, move, score, length);
      else offerLine(walker, move, score, length);
    }
  }
  return again;
}

/** Pushes the moves listed in QUEUE as child nodes, except those that leave no choice. Returns the new top. */
function stackChoices(walker: Walker, againEnd: usize, top: usize, scores: usize): usize {
  for (let entry = at(walker, QUEUE); entry < againEnd; entry += 4) {
    const move = load<usize>(entry);
    const score = sownScore(move);
    copyNode(top, move);
    clearBanked(top);
    trail(top).score = <u16>score;
    if (isOver(move)) continue;
    tally(scores, score, -1);
    top += WALK_NODE;
  }
  return top;
}

/** Does the work of `expandForward` by vector sowing. */
export function expandByVectors(walker: Walker, first: usize, end: usize, top: usize, depth: i32): usize {
  const isCount = pass().mode === COUNT;
  // Scores are not needed if another walker counts these moves, or if their lines are too short to reach the goal.
  const scoresMoves = owns(walker, depth) && depth + 1 >= pass().leastMoves;
  sowByVectors(walker, first, end, scoresMoves && !isCount ? walker.floor : NO_FLOOR, scoresMoves && isCount);
  top = stackSown(walker, first, end, top, depth < pass().orderedDepth);
  if (!scoresMoves) return top;
  if (isCount) {
    const finalsEnd = walker.finalsEnd;
    for (let score = at(walker, FINAL_SCORES); score < finalsEnd; score++)
      tally(at(walker, SCORES), load<u8>(score), 1);
  }
  if (pass().endingWins) wantEndings(walker, first, end);
  // Sow the WANTED moves again as whole boards. A count has their scores already, and needs only the
  // number that end the game ahead.
  if (!walker.wantsMoves) return top;
  const movesEnd = sowBatch(walker, first, end, true);
  if (isCount) countMoves(walker, movesEnd, at(walker, DISCARDED), true);
  else offerMoves(walker, movesEnd, depth + 1);
  return top;
}

/** Expands the nodes from `first` to `end`, which lie at `depth`, onto the stack at `top`. Returns the new top. */
export function expandForward(walker: Walker, first: usize, end: usize, top: usize, depth: i32): usize {
  const movesEnd = sowBatch(walker, first, end, false);
  const counts = pass().mode === COUNT && owns(walker, depth);
  const scores = at(walker, counts ? SCORES : DISCARDED);
  const againEnd =
    pass().mode === COUNT ? countMoves(walker, movesEnd, scores, counts) : offerMoves(walker, movesEnd, depth + 1);
  return stackChoices(walker, againEnd, top, scores);
}
