// Sows all the moves of a batch of nodes as whole packed boards, under any rules, with their laps interleaved.
// The number of laps in a move is as good as random, so a loop over one move's laps would mispredict once a move, and
// each lap would wait for the loads of the one before. Here a few hundred moves each sow one lap in turn, and those
// that go on are kept in a queue by branchless stream compaction. ../rules.ts defines lap and stop.

import { BANKED, OWN_PITS, occupied, seedsAt } from "../board";
import { PIT_LISTS } from "../memory";
import { lapAfter, lapOf, rules } from "../rules";
import { addLap, sow, sownSeeds, sownStop } from "../sowing";
import { at, CHOICES, MOVES, parentOf, pitOf, QUEUE, trail, WALK_NODE, WANTED, Walker } from "./state";

function listEight(end: usize, pits: u32, offset: usize): usize {
  v128.store(end, i16x8.add(i16x8.splat(<i16>offset), v128.load(16 * <usize>pits, PIT_LISTS)));
  return end + 2 * <usize>popcnt(pits);
}

/** Appends `offset + pit` to a list of u16, for each pit in the mask `pits`. Returns the list's new end. */
export function listPits(end: usize, pits: u32, offset: usize): usize {
  return WIDE ? listEight(listEight(end, pits & 0xff, offset), pits >> 8, offset + 8) : listEight(end, pits, offset);
}

/** The address of the WANTED mask of node number `parent` of the batch. */
export function wantedAt(walker: Walker, parent: usize): usize {
  return at(walker, WANTED) + 2 * parent;
}

/** Sows the moves again one by one, with overflow checks, for the rare batch in which a byte may have wrapped. */
function sowCarefully(first: usize, end: usize): void {
  for (let move = first; move < end; move += WALK_NODE) {
    const choice = trail(move).choice;
    const sowing = sow(move, parentOf(choice), pitOf(choice));
    trail(move).score += <u16>sownSeeds(sowing);
    trail(move).lap = <u16>sownStop(sowing);
  }
}

/**
 * Sows the legal moves of the nodes from `first` to `end`, or only the WANTED ones, into the walker's MOVES, ordered by
 * node and then by pit. Returns their end. Captures are not made, and a move's `score` may still lack the seeds that it
 * banked: use `sownScore`.
 */
export function sowBatch(walker: Walker, first: usize, end: usize, onlyWanted: bool): usize {
  const minRelay = rules().minRelay;
  const queue = at(walker, QUEUE);
  // The OR of every board. No lap can wrap a byte while all lanes are below 128, so only its top bits matter.
  let lanesSeen = i8x16.splat(0);

  // 1. List each move, as the offset of its pit from `first`.
  let choicesEnd = at(walker, CHOICES);
  for (let node = first, parent: usize = 0; node < end; node += WALK_NODE, parent++) {
    lanesSeen = v128.or(lanesSeen, WIDE ? v128.or(v128.load(node), v128.load(node, 16)) : v128.load(node));
    const wanted = onlyWanted ? <u32>load<u16>(wantedAt(walker, parent)) : OWN_PITS;
    choicesEnd = listPits(choicesEnd, occupied(node) & wanted, node - first);
  }

  // 2. Sow each move's first lap. Every move is written to the queue, but the end advances only if it relays.
  let move = at(walker, MOVES);
  let queueEnd = queue;
  for (let entry = at(walker, CHOICES); entry < choicesEnd; entry += 2) {
    const choice = first + load<u16>(entry);
    const node = parentOf(choice);
    const lap = lapOf(pitOf(choice), seedsAt(choice, 0));
    const next = lapAfter(node, lap);
    lanesSeen = v128.or(lanesSeen, addLap(move, node, lap));
    trail(move).choice = choice;
    trail(move).score = trail(node).score;
    trail(move).lap = <u16>next;
    store<usize>(queueEnd, move);
    queueEnd += <usize>(next >= minRelay) * 4;
    move += WALK_NODE;
  }

  // 3. Sow one more lap of each queued move, until all have stopped.
  while (queueEnd !== queue && i8x16.bitmask(lanesSeen) === 0) {
    const roundEnd = queueEnd;
    queueEnd = queue;
    for (let entry = queue; entry < roundEnd; entry += 4) {
      const relayed = load<usize>(entry);
      const lap = <usize>trail(relayed).lap;
      const next = lapAfter(relayed, lap);
      lanesSeen = v128.or(lanesSeen, addLap(relayed, relayed, lap));
      trail(relayed).lap = <u16>next;
      store<usize>(queueEnd, relayed);
      queueEnd += <usize>(next >= minRelay) * 4;
    }
  }
  assert(move <= at(walker, WANTED));
  if (i8x16.bitmask(lanesSeen) !== 0) sowCarefully(at(walker, MOVES), move);
  return move;
}

/** The mover's store after a move of `sowBatch`, before any capture. */
export function sownScore(move: usize): u32 {
  return <u32>trail(move).score + load<u8>(move, BANKED);
}
