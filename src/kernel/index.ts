// What the engine may call. src/engine/kernel.ts declares the same list.

export { BOARD, ROW, STORE } from "./board";
export { EXCHANGE, HALT, RESERVED } from "./memory";
export { hasOverflowed, setRules, setSeedsInPlay } from "./rules";
// For tests, which hold these against the readable rules.
export { expandBackward } from "./sequence/backward";
export { forgetBeam, setBeam } from "./sequence/beam";
export { setPerimeter } from "./sequence/perimeter";
export { BEST_LINE, NODE, REACHED, SCORES, WALKER_BYTES } from "./sequence/state";
export { SLOT_BYTES } from "./sequence/transpositions";
export {
  beginPass,
  beginWalker,
  passIsIncomplete,
  setStart,
  setTranspositions,
  TICKET_NODES,
  ticketsTaken,
  walk,
} from "./sequence/walk";
export { capture, sow } from "./sowing";
