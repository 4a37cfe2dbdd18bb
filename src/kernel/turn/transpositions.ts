// The transposition table of the first-turn search, which drops a node whose board a better line has already reached.
// It is direct-mapped and shared by all threads. A slot holds a whole board, so a hash collision never drops a node,
// and one word that describes the visit to that board:
//
//   bits   47 … 38   37 … 22                   21 … 0
//          depth     serial (of the pass)      ticket (of the walker; a lower one has earlier lines)
//
// Within a turn the board determines the score. So of two lines to one board the shorter is better, and of two equally
// long the numerically earlier. Neither depends on the subtree, so an entry is valid as soon as it is written.

import { BOARD, copyBoard, sameBoard } from "../board";
import { hashNodes } from "./perimeter";
import { copyNode, pass, trail, WALK_NODE, Walker } from "./state";

export const SLOT_BYTES: usize = BOARD + 16;

const SERIAL_SHIFT: u64 = 22;
const DEPTH_SHIFT: u64 = 38;
const LAST_TICKET = (1 << (<i32>SERIAL_SHIFT)) - 1;
/** Replaces the visit to lock a slot, so that no board is read half written. Other threads skip a locked slot. */
const BUSY: u64 = u64.MAX_VALUE;

// A walker stops using the table while it costs more than it saves. Each lookup adds LOOK_COST to its debt, and each
// dropped node takes off DROP_GAIN. Above MAX_DEBT it makes no lookups, and each node that goes by takes off 1, so it
// tries the table again now and then.
const LOOK_COST = 32;
const DROP_GAIN = 64 * LOOK_COST;
const MAX_DEBT = 2048 * LOOK_COST;

function slotOf(node: usize): usize {
  return pass().table + SLOT_BYTES * <usize>(((trail(node).hash >> 32) * <u64>pass().tableSlots) >> 32);
}

/**
 * Whether the `earlier` visit to a board makes `visit` pointless. Unused slots never get here: no node is all zeros.
 */
function supersedes(earlier: u64, visit: u64): bool {
  if (<u16>(earlier >> SERIAL_SHIFT) < pass().oldestSerial) return false;
  if (earlier >> DEPTH_SHIFT < visit >> DEPTH_SHIFT) return true;
  return earlier >> SERIAL_SHIFT === visit >> SERIAL_SHIFT && earlier <= visit;
}

/** Drops the nodes at `depth` that a better line has reached, and records the rest. Returns their new end. */
export function dropTransposed(walker: Walker, first: usize, end: usize, depth: i32): usize {
  if (walker.ticket > LAST_TICKET) return end;
  const nodes = <i32>((end - first) / WALK_NODE);
  if (walker.tableDebt > MAX_DEBT) {
    walker.tableDebt -= nodes;
    return end;
  }
  const visit = ((<u64>depth) << DEPTH_SHIFT) | ((<u64>pass().serial) << SERIAL_SHIFT) | <u64>walker.ticket;

  hashNodes(first, end);
  // Prefetch the slots: a loop of independent loads overlaps their cache misses.
  let warmed: u64 = 0;
  for (let node = first; node < end; node += WALK_NODE) warmed ^= load<u64>(slotOf(node), BOARD);
  walker.warmed = warmed;

  let top = first;
  for (let node = first; node < end; node += WALK_NODE) {
    const slot = slotOf(node);
    const earlier = atomic.xchg<u64>(slot + BOARD, BUSY);
    if (earlier !== BUSY) {
      if (sameBoard(slot, node) && supersedes(earlier, visit)) {
        atomic.store<u64>(slot + BOARD, earlier);
        continue;
      }
      copyBoard(slot, node);
      atomic.store<u64>(slot + BOARD, visit);
    }
    copyNode(top, node);
    top += WALK_NODE;
  }
  const dropped = <i32>((end - top) / WALK_NODE);
  walker.tableDebt = max(-MAX_DEBT, walker.tableDebt + nodes * LOOK_COST - dropped * DROP_GAIN);
  return top;
}
