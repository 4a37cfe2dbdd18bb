// What the engine may call. src/engine/kernel.ts declares the same list.

export { BOARD, ROW, STORE } from "./board";
export { EXCHANGE, HALT, ORDER_WEIGHTS, RESERVED, VALUE_WEIGHTS } from "./memory";
export { BUCKET_BYTES, LEAST_BUCKETS, NUMBER_BITS, splitBuckets } from "./play/bounds";
export { ESTIMATE_UNIT, evaluate, WEIGHT_UNIT } from "./play/evaluation";
export { MOVE_DEPTH } from "./play/expand";
export { answeredBound, answeredPit, ask, beginSearcher, hintedPit, search, setTables, TOO_DEEP } from "./play/search";
export { EXACT, QUESTION_BYTES } from "./play/state";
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
export { beginBuilder, beginLayer, build, builderBytes, pairsTaken } from "./tables/build";
export { layerStart, numberOf, numberPositions } from "./tables/numbering";
export { setTable } from "./tables/table";
