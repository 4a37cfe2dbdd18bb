// The kernel's interface: the functions, offsets and codes that the engine may use, besides those of rule-codes.ts.
// The build generates their TypeScript types, as the module "#kernel".

export { BOARD, ROW, STORE } from "./board";
export { beginClearing, clear } from "./clear";
export { handOver, isOver } from "./game-over";
export { EXCHANGE, HALT, ORDER_WEIGHTS, RESERVED, VALUE_WEIGHTS } from "./memory";
export { beginCounter, beginRoots, PERFT_HEADER, PERFT_PLY, perft, sequencesAt } from "./perft";
export {
  hasOverflowed,
  setCostNetwork,
  setOrderNetworks,
  setRules,
  setSeedsInPlay,
  setValueNetwork,
} from "./rules";
export { COST_SAMPLE_BYTES, COST_SAMPLE_NODES, recordCostsAt } from "./search/cost-network";
export { ESTIMATE_UNIT, evaluate, setOtherWeights, setPitWeight, WEIGHT_UNIT } from "./search/evaluation";
export { MAX_DEPTH, MOVE_DEPTH } from "./search/expand";
export { lookAhead, UNBOUNDED } from "./search/look-ahead";
export { BLOCK_UNITS, FIRST_SCALE, LATER_SCALE } from "./search/network";
export { ORDER_COUNTS, orderScore, writeOrderInputs } from "./search/order-network";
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
  setEvaluation,
  TOO_DEEP,
} from "./search/search";
export { EXACT, FRAMES, LINEAR, NEAR_TABLE, NETWORK, PROBE_BYTES, STORES } from "./search/state";
export { BUCKET_BYTES, BUCKET_ENTRIES, MIN_BUCKETS, NUMBER_BITS, rehashBuckets } from "./search/transpositions";
export {
  networkValue,
  OUTPUT_SEEDS,
  VALUE_COUNTS,
  VALUE_HIDDEN,
  VALUE_SCRATCH_BYTES,
  VALUE_UNITS,
  writeValueInputs,
} from "./search/value-network";
export { capture, sow, sownSeeds, sownStop } from "./sowing";
export { beginBuilder, beginLayer, build, builderBytes, pairsTaken } from "./tablebase/build";
export { MAX_TABLE_SEEDS, setEndgameTable } from "./tablebase/endgame-table";
export { moveGain, tableGain } from "./tablebase/look-up";
export { layerStart, MAX_NUMBERED_SEEDS, numberOf, numberPositions } from "./tablebase/numbering";
// `expandBackward` and `unsowByVectors` are exported for the tests, which check them against the plain rules.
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
  MAX_TIES,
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
export { unsowByVectors } from "./turn/vector-unsowing";
export {
  beginPass,
  beginWalker,
  closeTickets,
  passIsIncomplete,
  setLeastMoves,
  setMaxTicketNodes,
  setStart,
  setTicketRange,
  setTranspositions,
  ticketsTaken,
  walk,
} from "./turn/walk";
