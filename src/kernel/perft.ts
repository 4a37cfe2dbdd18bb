// Perft: counts the move sequences of each length by depth-first search. Threads take root boards from one shared list,
// and each has a counter, which holds its stack. The stack is explicit, so that the search can pause and resume.
//
//   list      | Roots | board | board | …
//   counter   | Counter | ply 0 | ply 1 | …        each ply is a board followed by a Ply
//
// It uses bulk counting: a board's moves are counted from its non-empty pits, so the last ply's are never played.

import { BOARD, copyBoard, OWN_PITS, occupied } from "./board";
import { handOver, isOver } from "./game-over";
import { capture, sow, sownStop } from "./sowing";

@unmanaged
class Roots {
  /** The address of the next board that no thread has taken. */
  next: usize;
  end: usize;
}

@unmanaged
class Counter {
  roots: Roots;
  /** The address of the current ply. Between roots it is one ply below ply 0. */
  ply: usize;
  lastPly: usize;
}

@unmanaged
class Ply {
  /** The total of legal moves over all the boards visited at this ply. */
  moves: u64;
  /** One bit for each pit of this ply's board that is still to be played. */
  pits: u32;
}

export const PERFT_HEADER: usize = 64;
export const PERFT_PLY: usize = BOARD + 16;
if (offsetof<Counter>() > PERFT_HEADER || BOARD + offsetof<Ply>() > PERFT_PLY) ERROR("perft outgrew its places");

function plyAt(board: usize): Ply {
  return changetype<Ply>(board + BOARD);
}

/** Starts a list of `count` boards, which follow its header. The game must not be over on any of them. */
export function beginRoots(roots: Roots, count: usize): void {
  roots.next = changetype<usize>(roots) + PERFT_HEADER;
  roots.end = roots.next + count * BOARD;
}

export function beginCounter(counter: Counter, roots: Roots, depth: usize): void {
  const first = changetype<usize>(counter) + PERFT_HEADER;
  memory.fill(first, 0, depth * PERFT_PLY);
  counter.roots = roots;
  counter.ply = first - PERFT_PLY;
  counter.lastPly = first + (depth - 1) * PERFT_PLY;
}

/** The sequences of `ply` + 1 moves that this thread has counted. */
export function sequencesAt(counter: Counter, ply: usize): f64 {
  return <f64>plyAt(changetype<usize>(counter) + PERFT_HEADER + ply * PERFT_PLY).moves;
}

/** Plays `pit` of `board` into the next ply, and returns the pits that can be played there. */
function pitsAfter(board: usize, pit: u32): u32 {
  const child = board + PERFT_PLY;
  const stop = sownStop(sow(child, board, pit));
  capture(child, stop);
  handOver(child, stop);
  return select<u32>(0, occupied(child) & OWN_PITS, isOver(child));
}

/** A budget is measured in search nodes. A move here is much cheaper, so this many count as one. */
const MOVES_A_UNIT = 16;

/** Plays about `budget` units of moves. Returns true once no root is left and this thread has finished its own. */
export function perft(counter: Counter, budget: i32): bool {
  const first = changetype<usize>(counter) + PERFT_HEADER;
  const lastPly = counter.lastPly;
  let board = counter.ply;
  for (let left = MOVES_A_UNIT * budget; left > 0; left--) {
    let pits: u32;
    if (board < first) {
      const root = atomic.add<usize>(changetype<usize>(counter.roots) + offsetof<Roots>("next"), BOARD);
      if (root >= counter.roots.end) {
        counter.ply = board;
        return true;
      }
      copyBoard(first, root);
      pits = occupied(first) & OWN_PITS;
    } else {
      const rest = plyAt(board).pits;
      if (rest === 0) {
        board -= PERFT_PLY;
        continue;
      }
      plyAt(board).pits = rest & (rest - 1);
      pits = pitsAfter(board, ctz(rest));
    }
    const child = board + PERFT_PLY;
    plyAt(child).moves += popcnt(pits);
    plyAt(child).pits = pits;
    if (child < lastPly) board = child;
  }
  counter.ply = board;
  return false;
}
