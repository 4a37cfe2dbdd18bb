// Reads where a paused searcher stands at its root, so that the moves it has finished can be kept and the rest handed out.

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

/** The most that a finished move gains. */
export function moveBound(searcher: Searcher, pit: usize): i32 {
  return load<i16>(changetype<usize>(searcher) + FRAMES + 2 * pit, MOVE_BOUNDS);
}

export function pitInHand(searcher: Searcher): u32 {
  return info(load<usize>(changetype<Frame>(changetype<usize>(searcher) + FRAMES).next)).pit;
}
