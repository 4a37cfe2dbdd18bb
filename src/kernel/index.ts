// What the engine may call. src/engine/runtime/kernel-exports.ts checks a build against the same list.

export { BOARD, ROW, STORE } from "./board";
export { EXCHANGE, HALT, NETWORKS, ORDER_WEIGHTS, RESERVED, VALUE_WEIGHTS } from "./memory";
export { ESTIMATE_UNIT, evaluate, setOtherWeights, setPitWeight, WEIGHT_UNIT } from "./minimax/evaluation";
export { MOST_DEPTH, MOVE_DEPTH } from "./minimax/expand";
export { NETWORK_LEVELS, NETWORK_UNITS, writeInputs } from "./minimax/network";
export { moveBound, openPits, pitInHand } from "./minimax/paused";
export {
  answeredBound,
  answeredPit,
  attachTables,
  beginSearcher,
  beginTest,
  boundsCrossed,
  hintedPit,
  nodesSearched,
  provenPit,
  search,
  setNaive,
  TOO_DEEP,
} from "./minimax/search";
export { EXACT, FRAMES, NEAR_TABLE, TEST_BYTES } from "./minimax/state";
export { BUCKET_BYTES, BUCKET_ENTRIES, LEAST_BUCKETS, NUMBER_BITS, splitBuckets } from "./minimax/transpositions";
export { beginCounter, beginRoots, PERFT_HEADER, PERFT_PLY, perft, sequencesAt } from "./perft";
export {
  CAPTURE_ALWAYS,
  CAPTURE_BOTH,
  CAPTURE_EVEN,
  CAPTURE_NONE,
  CAPTURE_OPPOSITE,
  EMPTY_ROW_END,
  EMPTY_ROW_PASS,
  hasOverflowed,
  LEFTOVERS_FINISHER,
  LEFTOVERS_NONE,
  LEFTOVERS_OWNER,
  SOWING_LEAVE_ONE,
  SOWING_RELAY,
  SOWING_SINGLE,
  setRules,
  setSeedsInPlay,
  useNetworks,
} from "./rules";
// For tests, which hold these against the readable rules.
export { expandBackward } from "./sequence/backward";
export { forgetBeam, setBeam } from "./sequence/beam";
export { setPerimeter } from "./sequence/perimeter";
export { offerRival } from "./sequence/rival";
export {
  BACKWARD,
  BEST_LINE,
  bestLength,
  bestScore,
  COUNT,
  CUT_BY_GOAL,
  CUT_BY_LIMIT,
  ENDING_WINS,
  LEVELS,
  MAX,
  MOST_TIES,
  REACHED,
  SCORES,
  SHORTEST,
  SURVEY,
  scoreAt,
  setTrail,
  TIED_LINES,
  TIES,
  WALK_NODE,
  WALKER_BYTES,
  WALKER_LAPS,
  WALKER_NODES,
} from "./sequence/state";
export { tiesFound } from "./sequence/ties";
export { SLOT_BYTES } from "./sequence/transpositions";
export {
  beginPass,
  beginWalker,
  closeTickets,
  passIsIncomplete,
  setLeastMoves,
  setShare,
  setStart,
  setTranspositions,
  ticketsTaken,
  walk,
} from "./sequence/walk";
export { capture, sow, sownSeeds, sownStop } from "./sowing";
export { beginBuilder, beginLayer, build, builderBytes, pairsTaken } from "./tables/build";
export { MOST_TABLE_SEEDS, setEndgameTable } from "./tables/endgame-table";
export { moveGain, tableGain } from "./tables/look-up";
export { layerStart, MOST_NUMBERED_SEEDS, numberOf, numberPositions } from "./tables/numbering";
