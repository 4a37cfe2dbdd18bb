// Counts move sequences (perft). Threads take roots from one list, and each walks its own in depth-first order.
//
//   list      | Roots | board | board | …
//   counter   | Counter | ply 0 | ply 1 | …        a ply is a board, and then a Ply
//
// A ply counts the moves on its boards without playing them, so the last ply's moves are never played.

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
  /** The ply in hand. Between roots it is below the first. */
  ply: usize;
  lastPly: usize;
}

@unmanaged
class Ply {
  /** The moves of all the boards that have stood here. */
  moves: u64;
  /** The pits of this board that are still to be played. */
  pits: u32;
}

export const PERFT_HEADER: usize = 64;
export const PERFT_PLY: usize = BOARD + 16;
if (offsetof<Counter>() > PERFT_HEADER || BOARD + offsetof<Ply>() > PERFT_PLY) ERROR("perft outgrew its places");

function plyAt(board: usize): Ply {
  return changetype<Ply>(board + BOARD);
}

/** `count` boards, on none of which the game is over, follow the header. */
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

/** A move here costs a small part of a search's node. */
const MOVES_A_UNIT = 16;

/** Plays about `budget` units of moves. Returns whether the roots are used up and this thread's are counted. */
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
