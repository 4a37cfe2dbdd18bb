// Lists the ties for the best line: every line whose length is the pass's limit and whose score is its goal.
// A walker (one thread) meets them in numerical order. Only the first MAX_TIES are ever reported, so it stops once it
// has one more than that. The functions that read a line from its parent pointers are here too.

import { at, LEVELS, MAX_TIES, parentOf, pass, pitOf, TIED_LINES, trail, Walker } from "./state";

/** Writes the pits, counted from 0, of the line of `length` moves that ends with `move`. */
export function writeLine(line: usize, move: usize, length: i32): void {
  assert(<usize>length <= LEVELS);
  for (let index = length - 1; index >= 0; index--) {
    store<u8>(line + index, pitOf(trail(move).choice));
    move = parentOf(trail(move).choice);
  }
}

export function hasAllTies(walker: Walker): bool {
  return walker.ties > MAX_TIES;
}

export function offerTie(walker: Walker, move: usize, score: i32, length: i32): void {
  if (score !== pass().goal || length !== pass().limit || hasAllTies(walker)) return;
  writeLine(at(walker, TIED_LINES) + <usize>(length * walker.ties++), move, length);
}

export function tiesFound(walker: Walker): i32 {
  return walker.ties;
}

/** Whether the line that ends with `move` comes before `line`, of the same length, in numerical order. */
export function comesBefore(move: usize, line: usize, length: i32): bool {
  let order = 0;
  for (let index = length - 1; index >= 0; index--) {
    const difference = <i32>pitOf(trail(move).choice) - <i32>load<u8>(line + index);
    if (difference !== 0) order = difference;
    move = parentOf(trail(move).choice);
  }
  return order < 0;
}
