// Plays out one relay against many other rows. As in turn/batch.ts the boards advance side by side, a lap each in
// turn, and their successors are then looked up together, so that the cache misses overlap.

import { BANKED, BOARD, clearBanked, flipBoard, loadRow, ROW, STORE, seedsAt } from "../board";
import { lapAfter, lapOf, rules } from "../rules";
import { addLap, capture } from "../sowing";
import { entryOf } from "./endgame-table";
import { STRIP } from "./kinds";

/** A stray is a board and then these fields. */
@unmanaged
class Stray {
  /** Its next lap, and once it is sown, its stop. */
  lap: usize;
  gain: i32;
  successor: usize;
}
const STRAY_BYTES: usize = BOARD + 16;
const QUEUE: usize = STRIP * STRAY_BYTES;
export const STRAY_SCRATCH: usize = QUEUE + STRIP * sizeof<usize>();
if (BOARD + offsetof<Stray>() > STRAY_BYTES) ERROR("Stray outgrew its place");

function stray(board: usize): Stray {
  return changetype<Stray>(board + BOARD);
}

function joinRows(board: usize, own: v128, other: v128): void {
  v128.store(board, WIDE ? own : i64x2.shuffle(own, other, 0, 2));
  if (WIDE) v128.store(board, other, 16);
}

/**
 * Plays the pit at `choice`, in a row on a ROW boundary, against the `count` of `otherRows` whose places are the bytes at
 * `lanes`, and raises `entries` at those places. A layer has too few seeds for any byte to wrap.
 */
export function playStrays(
  scratch: usize,
  choice: usize,
  otherRows: usize,
  lanes: usize,
  count: usize,
  entries: usize,
): void {
  const leastRelay = rules().leastRelay;
  const queue = scratch + QUEUE;
  const end = scratch + count * STRAY_BYTES;
  const own = loadRow(choice & ~(ROW - 1));
  const firstLap = lapOf(choice & (ROW - 1), seedsAt(choice, 0));
  let queueEnd = queue;
  for (let board = scratch, lane = lanes; board < end; board += STRAY_BYTES, lane++, queueEnd += 4) {
    joinRows(board, own, loadRow(otherRows + ROW * <usize>load<u8>(lane)));
    stray(board).lap = firstLap;
    store<usize>(queueEnd, board);
  }

  while (queueEnd !== queue) {
    const roundEnd = queueEnd;
    queueEnd = queue;
    for (let entry = queue; entry < roundEnd; entry += 4) {
      const board = load<usize>(entry);
      const lap = stray(board).lap;
      const next = lapAfter(board, lap);
      addLap(board, board, lap);
      stray(board).lap = next;
      store<usize>(queueEnd, board);
      queueEnd += <usize>(next >= leastRelay) * 4;
    }
  }

  for (let board = scratch; board < end; board += STRAY_BYTES) {
    const stop = stray(board).lap;
    const banked = <i32>seedsAt(board, BANKED);
    clearBanked(board);
    stray(board).gain = banked + capture(board, stop);
    if (stop !== STORE) flipBoard(board);
    stray(board).successor = entryOf(board);
  }
  for (let board = scratch, lane = lanes; board < end; board += STRAY_BYTES, lane++) {
    const next = <i32>load<i8>(stray(board).successor);
    const entry = entries + <usize>load<u8>(lane);
    store<i8>(
      entry,
      max<i32>(load<i8>(entry), stray(board).gain + select<i32>(next, -next, stray(board).lap === STORE)),
    );
  }
}
