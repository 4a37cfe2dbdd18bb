// What the engine may call. The build writes its types, as the module "#kernel".

export { BOARD, ROW, STORE } from "./board";
export { EXCHANGE, HALT, NETWORKS, ORDER_WEIGHTS, RESERVED, VALUE_WEIGHTS } from "./memory";
export { beginCounter, beginRoots, PERFT_HEADER, PERFT_PLY, perft, sequencesAt } from "./perft";
export {
  hasOverflowed,
  setRules,
  setSeedsInPlay,
  useNetworks,
} from "./rules";
export { ESTIMATE_UNIT, evaluate, setOtherWeights, setPitWeight, WEIGHT_UNIT } from "./search/evaluation";
export { MOST_DEPTH, MOVE_DEPTH } from "./search/expand";
export { NETWORK_LEVELS, NETWORK_UNITS, writeInputs } from "./search/network";
export { moveBound, openPits, pitInHand } from "./search/paused";
export {
  answeredBound,
  answeredPit,
  attachTables,
  beginProbe,
  beginSearcher,
  boundsCrossed,
  hintedPit,
  nodesSearched,
  provenPit,
  search,
  setNaive,
  TOO_DEEP,
} from "./search/search";
export { EXACT, FRAMES, NEAR_TABLE, PROBE_BYTES } from "./search/state";
export { BUCKET_BYTES, BUCKET_ENTRIES, LEAST_BUCKETS, NUMBER_BITS, splitBuckets } from "./search/transpositions";
export { capture, sow, sownSeeds, sownStop } from "./sowing";
export { beginBuilder, beginLayer, build, builderBytes, pairsTaken } from "./tablebase/build";
export { MOST_TABLE_SEEDS, setEndgameTable } from "./tablebase/endgame-table";
export { moveGain, tableGain } from "./tablebase/look-up";
export { layerStart, MOST_NUMBERED_SEEDS, numberOf, numberPositions } from "./tablebase/numbering";
// For probes, which hold these against the readable rules.
export { expandBackward } from "./turn/backward";
export { forgetBeam, setBeam } from "./turn/beam";
export { setPerimeter } from "./turn/perimeter";
export { offerRival } from "./turn/rival";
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
  WALKER_NODES,
} from "./turn/state";
export { tiesFound } from "./turn/ties";
export { SLOT_BYTES } from "./turn/transpositions";
export { unsweepBatch } from "./turn/unsweep";
export {
  beginPass,
  beginWalker,
  closeTickets,
  passIsIncomplete,
  setLeastMoves,
  setMostTicketNodes,
  setShare,
  setStart,
  setTranspositions,
  ticketsTaken,
  walk,
} from "./turn/walk";
