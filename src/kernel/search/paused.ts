// Reads the root frame of a paused searcher. When a probe is split into probes of its moves, the engine can then keep
// the bounds on the moves that are finished, and hand out only the rest.

import { FRAMES, Frame, info, MOVE_BOUNDS, Searcher } from "./state";

/** A bit for each pit whose move is unfinished. */
export function openPits(searcher: Searcher): u32 {
  const frame = changetype<Frame>(changetype<usize>(searcher) + FRAMES);
  assert(searcher.openEnd > changetype<usize>(frame));
  let pits: u32 = 0;
  for (let entry = frame.next; entry < frame.end; entry += sizeof<usize>()) {
    pits |= 1 << (<u32>info(load<usize>(entry)).pit);
  }
  return pits;
}

/** An upper bound on the gain of a finished move. */
export function moveBound(searcher: Searcher, pit: usize): i32 {
  return load<i16>(changetype<usize>(searcher) + FRAMES + 2 * pit, MOVE_BOUNDS);
}

/** The pit whose move is being searched. */
export function pitInHand(searcher: Searcher): u32 {
  return info(load<usize>(changetype<Frame>(changetype<usize>(searcher) + FRAMES).next)).pit;
}
