// Retrograde move generation: lists the choice points from which one move leads to a given board, by undoing laps.
// It supplies the backward half of the perimeter search (perimeter.ts). As in batch.ts, many moves are interleaved, one
// lap each in turn, with no branch on where a lap began. ../rules.ts defines lap, hand and stop.
//
// Only one lap can have ended in a given lane. To find it, walk back from there and take a seed from each cell. The
// first pit that is already empty is where the lap began, and the seeds taken are its hand:
//
//   after the lap    0 3 1 2     its last seed fell in the fourth pit
//   before it        3 2 0 1     so it began in the first, with a hand of 3
//
// That lap was either the first of its move, or a relay, in which case the lap before it ended in the pit that it left.

import { BANKED, BOARD, copyBoard, lanesHolding, MAX_IN_PIT, ROW, STORE, seedsAt } from "../board";
import { isOver } from "../game-over";
import { LAPS, PADDING_LANES } from "../memory";
import { bankedBy, cellsBetween, laneOf, lapOf, rules } from "../rules";
import { at, copyNode, MIN_PAIRS, MOVES, pass, QUEUE, trail, WALK_NODE, Walker } from "./state";

/** Where the last vector of a board starts. It holds the opponent's row. */
const LAST_VECTOR: usize = BOARD - 16;

/** Fills MIN_PAIRS from the board on which the turn begins. */
export function setStartPairs(board: usize): void {
  memory.fill(MIN_PAIRS, 0, 16);
  for (let lane = ROW; lane + 1 < ROW + <usize>rules().pits; lane++) {
    const seeds = seedsAt(board, lane);
    store<u8>(MIN_PAIRS + lane - LAST_VECTOR, seeds === seedsAt(board, lane + 1) ? seeds : MAX_IN_PIT);
  }
}

/**
 * Whether two neighbouring pits of the opponent are equal, although they began the turn unequal or with more seeds. No
 * choice point has such a pair (docs/internals/first-turn.md).
 */
function hasNewPair(board: usize): bool {
  const seeds = v128.load(board, LAST_VECTOR);
  const next = i8x16.shuffle(seeds, seeds, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
  return v128.any_true(v128.and(i8x16.eq(seeds, next), i8x16.sub_sat_u(v128.load(MIN_PAIRS), seeds)));
}

/** The seeds in the emptiest pit. */
function fewestSeeds(board: usize): u32 {
  let seeds = v128.or(v128.load(board), v128.load(PADDING_LANES));
  if (WIDE) seeds = i8x16.min_u(seeds, v128.or(v128.load(board, 16), v128.load(PADDING_LANES, 16)));
  seeds = i8x16.min_u(seeds, i32x4.shuffle(seeds, seeds, 2, 3, 0, 1));
  seeds = i8x16.min_u(seeds, i64x2.shr_u(seeds, 32));
  seeds = i8x16.min_u(seeds, i64x2.shr_u(seeds, 16));
  return i8x16.extract_lane_u(i8x16.min_u(seeds, i64x2.shr_u(seeds, 8)), 0);
}

/** Of the lanes in the mask `pits`, the first that is met on walking back round the board, starting with `lane`. */
function nearestBehind(pits: u32, lane: usize): usize {
  const behind = pits & ((2 << (<u32>select<usize>(BANKED, lane, lane === STORE))) - 1);
  return <usize>(31 - clz(select<u32>(behind, pits, behind !== 0)));
}

/** Sets each queued move's `lap` to the lap that ended in its lane, or to 0 if that hand would exceed MAX_IN_PIT. */
function findLaps(queue: usize, queueEnd: usize): void {
  const row: u32 = (1 << rules().pits) - 1;
  const allPits = row | (row << (<u32>ROW));
  const ring = 2 * rules().pits + 1;
  for (let entry = queue; entry < queueEnd; entry += 4) {
    const move = load<usize>(entry);
    const landing = laneOf(trail(move).lap);
    // Each whole round of the board put a seed in every pit, so the origin is one of the emptiest.
    const rounds = fewestSeeds(move);
    const origin = nearestBehind(lanesHolding(move, rounds) & allPits, landing);
    const hand = rounds * ring + cellsBetween(origin, landing);
    trail(move).lap = <u16>select<usize>(0, lapOf(origin, hand), hand > MAX_IN_PIT);
  }
}

function removeLap(board: usize, lap: usize): void {
  const change = LAPS + lap * BOARD;
  if (WIDE) v128.store(board, i8x16.sub(v128.load(board, 16), v128.load(change, 16)), 16);
  v128.store(board, i8x16.replace_lane(i8x16.sub(v128.load(board), v128.load(change)), <u8>BANKED, 0));
}

/**
 * Pushes at `top` the predecessors of the nodes from `first` to `end`, and returns the new top. A predecessor is a
 * position from which one move sows to the node's board, with its last seed in the lane of the node's stop. Those that
 * score below `filterScore` or have a new equal pair are left out. If the stack fills, the pass is marked incomplete.
 */
export function expandBackward(walker: Walker, first: usize, end: usize, top: usize, stackEnd: usize): usize {
  const minRelay = rules().minRelay;
  const minScore = pass().filterScore;

  const queue = at(walker, QUEUE);
  let queueEnd = queue;
  for (let node = first, move = at(walker, MOVES); node < end; node += WALK_NODE, move += WALK_NODE, queueEnd += 4) {
    copyNode(move, node);
    store<usize>(queueEnd, move);
  }
  while (queueEnd !== queue) {
    const roundEnd = queueEnd;
    if (top + ((roundEnd - queue) / 4 + 1) * WALK_NODE > stackEnd) {
      pass().incomplete = true;
      break;
    }
    findLaps(queue, roundEnd);
    queueEnd = queue;
    for (let entry = queue; entry < roundEnd; entry += 4) {
      const move = load<usize>(entry);
      const lap = <usize>trail(move).lap;
      const score = <i32>trail(move).score - bankedBy(lap);
      removeLap(move, lap);
      trail(move).score = <u16>score;

      // A lap that began in the mover's row may have been the move's first, so this board may be a predecessor.
      const isOwn = <u32>(laneOf(lap) < ROW);
      const isPossible = <u32>(lap !== 0) & <u32>(score >= minScore) & ~(isOwn & <u32>hasNewPair(move));
      copyBoard(top, move);
      trail(top).score = <u16>score;
      trail(top).lap = <u16>STORE;
      top += <usize>(isPossible & isOwn & <u32>!isOver(move)) * WALK_NODE;
      // A lap of two or more seeds may also have been a relay, so the move stays queued to undo the lap before it.
      store<usize>(queueEnd, move);
      queueEnd += <usize>(isPossible & <u32>(lap >= minRelay)) * 4;
    }
  }
  return top;
}
