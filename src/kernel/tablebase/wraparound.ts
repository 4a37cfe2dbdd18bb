// Plays out the table builder's "wraparounds": relay moves that cross the opponent's row and come round to the mover's
// again. Their result depends on both rows, so banking.ts cannot work them out a row at a time.
//
// One move is played against many other rows as a batch, as in turn/batch.ts. The boards advance side by side, a lap
// each in turn, and a branchless queue keeps those that go on, so that no branch depends on how many laps a move takes.
// Their successors are then looked up together, so that the cache misses overlap.

import { BANKED, BOARD, clearBanked, flipBoard, loadRow, ROW, STORE, seedsAt } from "../board";
import { lapAfter, lapOf, rules } from "../rules";
import { addLap, capture } from "../sowing";
import { entryOf } from "./endgame-table";
import { STRIP } from "./kinds";

/** One move in progress. In memory these fields follow its board. */
@unmanaged
class Wraparound {
  /** The next lap to sow or, once the move has ended, its stop (see rules.ts). */
  lap: usize;
  gain: i32;
  /** The address of the table entry that the move leads to. */
  successor: usize;
}
const WRAPAROUND_BYTES: usize = BOARD + 16;
const QUEUE: usize = STRIP * WRAPAROUND_BYTES;
export const WRAPAROUND_SCRATCH: usize = QUEUE + STRIP * sizeof<usize>();
if (BOARD + offsetof<Wraparound>() > WRAPAROUND_BYTES) ERROR("Wraparound outgrew its place");

function wraparound(board: usize): Wraparound {
  return changetype<Wraparound>(board + BOARD);
}

function joinRows(board: usize, own: v128, other: v128): void {
  v128.store(board, WIDE ? own : i64x2.shuffle(own, other, 0, 2));
  if (WIDE) v128.store(board, other, 16);
}

/**
 * Plays one move against `count` other rows, and raises each position's entry to what the move gains there.
 * `choice` is the address of the move's pit, in a copy of the own row that is aligned to ROW bytes. `lanes` points to
 * `count` bytes, each an index into both `otherRows` and `entries`. A layer has too few seeds for a pit to overflow.
 */
export function playWraparounds(
  scratch: usize,
  choice: usize,
  otherRows: usize,
  lanes: usize,
  count: usize,
  entries: usize,
): void {
  const minRelay = rules().minRelay;
  const queue = scratch + QUEUE;
  const end = scratch + count * WRAPAROUND_BYTES;
  const own = loadRow(choice & ~(ROW - 1));
  const firstLap = lapOf(choice & (ROW - 1), seedsAt(choice, 0));
  let queueEnd = queue;
  for (let board = scratch, lane = lanes; board < end; board += WRAPAROUND_BYTES, lane++, queueEnd += 4) {
    joinRows(board, own, loadRow(otherRows + ROW * <usize>load<u8>(lane)));
    wraparound(board).lap = firstLap;
    store<usize>(queueEnd, board);
  }

  while (queueEnd !== queue) {
    const roundEnd = queueEnd;
    queueEnd = queue;
    for (let entry = queue; entry < roundEnd; entry += 4) {
      const board = load<usize>(entry);
      const lap = wraparound(board).lap;
      const next = lapAfter(board, lap);
      addLap(board, board, lap);
      wraparound(board).lap = next;
      store<usize>(queueEnd, board);
      queueEnd += <usize>(next >= minRelay) * 4;
    }
  }

  for (let board = scratch; board < end; board += WRAPAROUND_BYTES) {
    const stop = wraparound(board).lap;
    const banked = <i32>seedsAt(board, BANKED);
    clearBanked(board);
    wraparound(board).gain = banked + capture(board, stop);
    if (stop !== STORE) flipBoard(board);
    wraparound(board).successor = entryOf(board);
  }
  for (let board = scratch, lane = lanes; board < end; board += WRAPAROUND_BYTES, lane++) {
    const next = <i32>load<i8>(wraparound(board).successor);
    const entry = entries + <usize>load<u8>(lane);
    store<i8>(
      entry,
      max<i32>(load<i8>(entry), wraparound(board).gain + select<i32>(next, -next, wraparound(board).lap === STORE)),
    );
  }
}
