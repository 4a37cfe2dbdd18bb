// The kernel's interface, checked against each build as it is loaded. Addresses are byte offsets into the memory, and
// src/kernel documents each name. The engine knows no offset, field order or code that does not come through here.

import { flagOf, RULE_NAMES, type RuleName, valuesOf } from "../../game/rules.js";

const CONSTANTS = [
  ...["BOARD", "ROW", "STORE", "EXCHANGE", "HALT", "RESERVED"],
  ...["COUNT", "SHORTEST", "MAX", "BACKWARD", "SURVEY", "LEVELS", "WALK_NODE", "WALKER_BYTES", "SLOT_BYTES"],
  ...["BEST_LINE", "REACHED", "SCORES", "WALKER_NODES", "WALKER_LAPS", "ENDING_WINS", "CUT_BY_LIMIT", "CUT_BY_GOAL"],
  ...["TIES", "TIED_LINES", "MOST_TIES", "PERFT_HEADER", "PERFT_PLY"],
  ...["VALUE_WEIGHTS", "ORDER_WEIGHTS", "ESTIMATE_UNIT", "WEIGHT_UNIT", "MOVE_DEPTH", "MOST_DEPTH", "EXACT"],
  ...[
    "BUCKET_BYTES",
    "BUCKET_ENTRIES",
    "LEAST_BUCKETS",
    "NUMBER_BITS",
    "PROBE_BYTES",
    "FRAMES",
    "NEAR_TABLE",
    "TOO_DEEP",
  ],
  ...["NETWORKS", "NETWORK_LEVELS", "NETWORK_UNITS", "MOST_TABLE_SEEDS", "MOST_NUMBERED_SEEDS"],
] as const;

/** The name of the kernel's code for a rule option's value, such as CAPTURE_BOTH. */
type RuleCode = `${"SOWING" | "CAPTURE" | "LEFTOVERS" | "EMPTY_ROW"}_${string}`;

export function ruleCode(name: RuleName, value: string): RuleCode {
  return `${flagOf(name)}_${value}`.replaceAll("-", "_").toUpperCase() as RuleCode;
}

/** The kernel's booleans come back as 0 or 1. */
type Flag = 0 | 1;

/** A routine works on one thread's state for about `budget` units, and says whether that thread is done. */
export type Routine = "walk" | "build" | "search" | "perft";

interface Functions extends Record<Routine, (state: number, budget: number) => Flag> {
  setRules(pits: number, sowing: number, capture: number, leftovers: number, emptyRow: number): void;
  setSeedsInPlay(seeds: number): void;
  hasOverflowed(): Flag;

  setStart(board: number, opponentStore: number): void;
  setTrail(node: number, score: number, landing: number): void;
  setTranspositions(table: number, slots: number, depth: number, serial: number, oldestSerial: number): void;
  setPerimeter(filter: number, words: number, moves: number, leastScore: number): void;
  setBeam(moveCost: number, unsettledCost: number, narrowing: number): void;
  beginPass(mode: number, limit: number, goal: number, endingWins: boolean, quota: number, split: number): void;
  beginWalker(walker: number, isFirst: boolean, roots: number, rootsEnd: number, floor: number): void;
  forgetBeam(walker: number): void;
  setShare(first: number, end: number): void;
  setLeastMoves(leastMoves: number): void;
  offerRival(line: number, length: number): void;
  closeTickets(): number;
  ticketsTaken(): number;
  passIsIncomplete(): Flag;
  bestScore(walker: number): number;
  bestLength(walker: number): number;
  tiesFound(walker: number): number;

  beginRoots(roots: number, count: number): void;
  beginCounter(counter: number, roots: number, depth: number): void;
  sequencesAt(counter: number, ply: number): number;

  numberPositions(mostSeeds: number): void;
  layerStart(seeds: number): number;
  setEndgameTable(start: number): void;
  builderBytes(layer: number): number;
  beginLayer(layer: number): void;
  beginBuilder(builder: number): void;
  pairsTaken(): number;
  tableGain(board: number): number;
  moveGain(board: number, pit: number, successor: number): number;

  setPitWeight(weights: number, lane: number, seeds: number, weight: number): void;
  setOtherWeights(weights: number, ownCapture: number, otherCapture: number, banked: number, pit: number): void;
  evaluate(board: number, weights: number): number;
  useNetworks(): void;
  writeInputs(inputs: number, board: number, seedsPastTable: number, beta: number): void;
  attachTables(
    test: number,
    tableSeeds: number,
    numberedSeeds: number,
    nearSeeds: number,
    buckets: number,
    count: number,
  ): void;
  splitBuckets(buckets: number, count: number, first: number, end: number): void;
  beginProbe(test: number, board: number, seeds: number, beta: number, depth: number, isShared: boolean): void;
  beginSearcher(searcher: number, bytes: number, test: number): void;
  nodesSearched(searcher: number): number;
  boundsCrossed(test: number): Flag;
  answeredBound(test: number): number;
  answeredPit(test: number): number;
  hintedPit(searcher: number, board: number, seeds: number): number;
  provenPit(searcher: number, board: number, seeds: number, bound: number): number;
  setNaive(test: number, isNaive: boolean): void;
  openPits(searcher: number): number;
  pitInHand(searcher: number): number;
  moveBound(searcher: number, pit: number): number;
}

/** How many arguments each takes. The compiler holds this against the types above, and loading against the build. */
const ARITIES: { [Name in keyof Functions]: Parameters<Functions[Name]>["length"] } = {
  ...{ walk: 2, build: 2, search: 2, setRules: 5, setSeedsInPlay: 1, hasOverflowed: 0 },
  ...{ perft: 2, beginRoots: 2, beginCounter: 3, sequencesAt: 2 },
  ...{
    setLeastMoves: 1,
    offerRival: 2,
    tiesFound: 1,
    setStart: 2,
    setTrail: 3,
    setTranspositions: 5,
    setPerimeter: 4,
    setBeam: 3,
    beginPass: 6,
    beginWalker: 5,
  },
  ...{ forgetBeam: 1, setShare: 2, closeTickets: 0, ticketsTaken: 0, passIsIncomplete: 0, bestScore: 1, bestLength: 1 },
  ...{ numberPositions: 1, layerStart: 1, setEndgameTable: 1, builderBytes: 1, beginLayer: 1, beginBuilder: 1 },
  ...{
    pairsTaken: 0,
    tableGain: 1,
    moveGain: 3,
    setPitWeight: 4,
    setOtherWeights: 5,
    evaluate: 2,
    attachTables: 6,
    splitBuckets: 4,
  },
  ...{ beginProbe: 6, beginSearcher: 3, nodesSearched: 1, answeredBound: 1, answeredPit: 1, hintedPit: 3 },
  ...{
    useNetworks: 0,
    writeInputs: 4,
    boundsCrossed: 1,
    provenPit: 4,
    setNaive: 2,
    openPits: 1,
    pitInHand: 1,
    moveBound: 2,
  },
};

export type KernelExports = Functions & Record<(typeof CONSTANTS)[number] | RuleCode, number>;

/** Throws unless the build has every constant, a code for every rule, and every function with its arguments. */
export function checkExports(exports: WebAssembly.Exports): KernelExports {
  const codes = RULE_NAMES.flatMap((name) => valuesOf(name).map((value) => ruleCode(name, value)));
  const checked: Record<string, unknown> = { ...exports };
  const lacks = (name: string): Error =>
    new Error(`the kernel does not match the engine: ${name} differs; build again`);
  for (const name of [...CONSTANTS, ...codes]) {
    const constant = exports[name];
    if (!(constant instanceof WebAssembly.Global)) throw lacks(name);
    checked[name] = constant.value;
  }
  for (const [name, arity] of Object.entries(ARITIES)) {
    const routine = exports[name];
    if (typeof routine !== "function" || routine.length !== arity) throw lacks(name);
  }
  return checked as unknown as KernelExports;
}
