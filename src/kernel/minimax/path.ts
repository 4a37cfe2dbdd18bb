// Reads where a paused searcher stands, so that what it has finished can be kept and the rest handed out.

import { AGENDA, FRAME, FRAMES, Frame, info, MOVE_BOUNDS, Searcher } from "./state";

function frameAt(searcher: Searcher, ply: usize): Frame {
  return changetype<Frame>(changetype<usize>(searcher) + FRAMES + ply * FRAME);
}

/** The nodes searched below the node at this ply of the path, or -1 if the path is not that long. */
export function nodesBelow(searcher: Searcher, ply: usize): f64 {
  const frame = frameAt(searcher, ply);
  return searcher.openEnd > changetype<usize>(frame) ? searcher.nodes - frame.nodesBefore : -1;
}

/** The pit at this place of the ply's agenda, or -1 past its end. A move that was put off stands there twice. */
export function agendaPit(searcher: Searcher, ply: usize, place: usize): i32 {
  const frame = frameAt(searcher, ply);
  const entry = changetype<usize>(frame) + AGENDA + sizeof<usize>() * place;
  return entry < frame.end ? info(load<usize>(entry)).pit : -1;
}

/** The place of the move in hand. Only it and those after it are unfinished. */
export function agendaPlace(searcher: Searcher, ply: usize): usize {
  const frame = frameAt(searcher, ply);
  return (frame.next - changetype<usize>(frame) - AGENDA) / sizeof<usize>();
}

/** The most that a finished move gains. */
export function moveBound(searcher: Searcher, ply: usize, pit: usize): i32 {
  return load<i16>(changetype<usize>(frameAt(searcher, ply)) + 2 * pit, MOVE_BOUNDS);
}
