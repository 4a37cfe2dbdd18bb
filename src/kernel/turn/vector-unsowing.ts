// Vector unsowing: undoes 16 relay moves at once with SIMD, as the fast path of backward.ts. It mirrors
// vector-sowing.ts, and uses the columns, groups and sheets of planes.ts. All 16 moves go backwards round the board in
// lockstep, starting at the store, and each one's hand gathers a seed from every cell (`unsowCell`):
//
//   hand, pit before    after
//      2, 4              3, 3     the lap sowed this pit, so its seed is taken back
//      3, 0              1, 2     a relay lifted 3 seeds here, one of which the lap before it had just sown
//      1, 0              0, 0     a relay never lifts just one seed, so there was no earlier lap
//
// A hand of 0 marks a move that cannot be undone further. It stays 0, and that column's pits no longer matter.
// An empty pit in the mover's row may also be where the move began, so the board with the whole hand put back there is
// a predecessor. Predecessors collect in the AGAIN sheet, and moves that can go back another round in the ONWARD sheet.

import { ROW, STORE } from "../board";
import { playsAlone } from "../game-over";
import { rules } from "../rules";
import { appendColumns, FIRST_CELL, firstColumns, GROUP, groupNodes, HAND, readBoard, SCORE, turnBack } from "./planes";
import { ACTIVE_GROUP, AGAIN, at, MIN_PAIRS, MOVES, ONWARD, PITCH, pass, trail, WALK_NODE, Walker } from "./state";

/** With more columns than this, AGAIN may lack room for another group's predecessors, and is emptied onto the stack. */
const FULL_SHEET: usize = PITCH - GROUP * (ROW + 1);

function isZero(seeds: v128): v128 {
  return i8x16.eq(seeds, i8x16.splat(0));
}

/** Undoes one pit for 16 moves. It holds `seeds`, and its new plane is written to `cell`. Returns the new hands. */
function unsowCell(cell: usize, seeds: v128, hands: v128): v128 {
  const one = i8x16.splat(1);
  const began = isZero(seeds);
  const restored = i8x16.sub(v128.or(seeds, v128.and(hands, began)), one);
  v128.store(cell, restored);
  // `before` is 0 if the hand was 0, or if a lap of one seed began here, which cannot have been a relay.
  const before = v128.bitselect(i8x16.sub_sat_u(hands, one), hands, began);
  return i8x16.add(v128.andnot(hands, began), i8x16.min_u(before, one));
}

/**
 * The mask of columns that the opponent's row, whose planes start at `cell`, rules out: it has a new equal pair (see
 * `hasNewPair` in backward.ts), or it is empty and that ends the game.
 */
function impossibleRows(cell: usize): u32 {
  let seeds = v128.load(cell);
  let all = seeds;
  let pairs = i8x16.splat(0);
  for (let pit: usize = 1; pit < <usize>rules().pits; pit++) {
    const next = v128.load(cell + pit * GROUP);
    const fewest = v128.load8_splat(MIN_PAIRS + (ROW % 16) + pit - 1);
    pairs = v128.or(pairs, v128.and(i8x16.eq(seeds, next), i8x16.sub_sat_u(fewest, seeds)));
    all = v128.or(all, next);
    seeds = next;
  }
  return ~(<u32>i8x16.bitmask(isZero(pairs))) | (playsAlone() ? 0 : <u32>i8x16.bitmask(isZero(all)));
}

/**
 * Undoes the store and then the mover's row, for the `live` columns of the active group. Appends each predecessor to
 * AGAIN, and the moves that can go back further to ONWARD. Moves whose score falls below `filterScore` are dropped.
 */
function unsowOwnRow(walker: Walker, hands: v128, live: u32): void {
  const group = at(walker, ACTIVE_GROUP);
  const own = group + FIRST_CELL * GROUP;
  const scores = v128.load(group, SCORE * GROUP);
  live &= <u32>i8x16.bitmask(i8x16.gt_u(scores, i8x16.splat(<i8>pass().filterScore)));
  v128.store(group, i8x16.sub(scores, i8x16.splat(1)), SCORE * GROUP);
  hands = i8x16.add(hands, i8x16.splat(1));
  for (let cell = own + (<usize>rules().pits - 1) * GROUP; cell >= own; cell -= GROUP) {
    const seeds = v128.load(cell);
    const chosen = live & <u32>i8x16.bitmask(v128.andnot(isZero(seeds), isZero(hands)));
    if (chosen !== 0) {
      v128.store(cell, v128.or(seeds, v128.and(hands, isZero(seeds))));
      walker.againEnd = appendColumns(walker.againEnd, group, chosen);
    }
    hands = unsowCell(cell, seeds, hands);
  }
  v128.store(group, hands, HAND * GROUP);
  walker.onwardEnd = appendColumns(walker.onwardEnd, group, live & ~(<u32>i8x16.bitmask(isZero(hands))));
}

/** Takes the 16 ONWARD moves at `column` back once round the board. Only the first `count` of them are in use. */
function unsowRound(walker: Walker, column: usize, count: usize): void {
  const pits = <usize>rules().pits;
  const group = at(walker, ACTIVE_GROUP);
  let hands = v128.load(column, HAND * PITCH);
  v128.store(group, v128.load(column, SCORE * PITCH), SCORE * GROUP);
  for (let own = FIRST_CELL + pits - 1; own >= FIRST_CELL; own--) {
    v128.store(group + own * GROUP, v128.load(column + own * PITCH));
    hands = unsowCell(group + (own + pits) * GROUP, v128.load(column + (own + pits) * PITCH), hands);
  }
  const live = <u32>i8x16.bitmask(v128.andnot(firstColumns(count), isZero(hands)));
  unsowOwnRow(walker, hands, live & ~impossibleRows(group + (FIRST_CELL + pits) * GROUP));
}

/** Empties AGAIN onto the stack, and returns the new top. If it does not fit, the pass is marked incomplete. */
function stackSheet(walker: Walker, top: usize, stackEnd: usize): usize {
  const sheet = at(walker, AGAIN);
  const blocks = at(walker, MOVES);
  const columns = walker.againEnd - sheet;
  walker.againEnd = sheet;
  if (top + columns * WALK_NODE > stackEnd) {
    pass().incomplete = true;
    return top;
  }
  turnBack(blocks, sheet, columns);
  for (let column: usize = 0; column < columns; column++, top += WALK_NODE) {
    readBoard(top, blocks, column);
    trail(top).score = load<u8>(sheet + column, SCORE * PITCH);
    trail(top).lap = <u16>STORE;
  }
  return top;
}

/**
 * Does the work of `expandBackward`, for nodes whose last seed fell in the store. The same nodes always give the same
 * predecessors in the same order, so every walker numbers them alike.
 */
export function unsowByVectors(walker: Walker, first: usize, end: usize, top: usize, stackEnd: usize): usize {
  const onward = at(walker, ONWARD);
  const full = at(walker, AGAIN) + FULL_SHEET;
  walker.onwardEnd = onward;
  walker.againEnd = at(walker, AGAIN);
  for (let nodes = first; nodes < end; nodes += GROUP * WALK_NODE) {
    groupNodes(at(walker, ACTIVE_GROUP), nodes);
    unsowOwnRow(walker, i8x16.splat(0), <u32>i8x16.bitmask(firstColumns((end - nodes) / WALK_NODE)));
    if (walker.againEnd > full) top = stackSheet(walker, top, stackEnd);
  }
  while (walker.onwardEnd > onward) {
    const roundEnd = walker.onwardEnd;
    walker.onwardEnd = onward;
    for (let column = onward; column < roundEnd; column += GROUP) {
      unsowRound(walker, column, roundEnd - column);
      if (walker.againEnd > full) top = stackSheet(walker, top, stackEnd);
    }
  }
  return stackSheet(walker, top, stackEnd);
}
