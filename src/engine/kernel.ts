// The kernel as the engine sees it. Addresses are byte offsets into the memory; src/kernel documents each function.

export const WIDTHS = ["narrow", "wide"] as const;
export type Width = (typeof WIDTHS)[number];

const MOST_NARROW_PITS = 7;

export function widthFor(pits: number): Width {
  return pits <= MOST_NARROW_PITS ? "narrow" : "wide";
}

export function kernelFileName(width: Width): string {
  return `${width}.wasm`;
}

type Constant =
  | "BOARD"
  | "ROW"
  | "STORE"
  | "EXCHANGE"
  | "HALT"
  | "RESERVED"
  | "BEST_LINE"
  | "NODE"
  | "REACHED"
  | "SCORES"
  | "WALKER_BYTES"
  | "SLOT_BYTES"
  | "TICKET_NODES"
  | "VALUE_WEIGHTS"
  | "ORDER_WEIGHTS"
  | "BUCKET_BYTES"
  | "LEAST_BUCKETS"
  | "NUMBER_BITS"
  | "ESTIMATE_UNIT"
  | "WEIGHT_UNIT"
  | "MOVE_DEPTH"
  | "TOO_DEEP"
  | "EXACT"
  | "QUESTION_BYTES";

/** The kernel's booleans come back as 0 or 1. */
type Flag = 0 | 1;

/** A job runs on one thread's state for about `budget` units of work, and says whether that thread is done. */
export type Job = "walk" | "build" | "search";

export interface Kernel extends Record<Constant, number>, Record<Job, (state: number, budget: number) => Flag> {
  setRules(pits: number, relay: boolean, capture: number, sweeps: boolean): void;
  setSeedsInPlay(seeds: number): void;
  hasOverflowed(): Flag;

  setStart(board: number, score: number, opponentStore: number): void;
  setTranspositions(table: number, slots: number, depth: number, serial: number): void;
  setPerimeter(filter: number, words: number, moves: number): void;
  setBeam(moveCost: number, unsettledCost: number, narrowing: number): void;
  beginPass(mode: number, limit: number, goal: number, endingWins: boolean, quota: number, split: number): void;
  beginWalker(walker: number, isFirst: boolean, roots: number, rootsEnd: number, floor: number): void;
  forgetBeam(walker: number): void;
  ticketsTaken(): number;
  passIsIncomplete(): Flag;

  numberPositions(mostSeeds: number): void;
  layerStart(seeds: number): number;
  setTable(start: number): void;
  builderBytes(layer: number): number;
  beginLayer(layer: number): void;
  beginBuilder(builder: number): void;
  pairsTaken(): number;

  evaluate(board: number, weights: number): number;
  setTables(question: number, tableSeeds: number, numberedSeeds: number, buckets: number, count: number): void;
  splitBuckets(buckets: number, count: number, first: number, end: number): void;
  ask(question: number, board: number, seeds: number, beta: number, depth: number, isShared: boolean): void;
  beginSearcher(searcher: number, bytes: number, question: number): void;
  answeredBound(question: number): number;
  answeredPit(question: number): number;
  hintedPit(question: number, board: number, seeds: number): number;
}

export async function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<Kernel> {
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  const entries = Object.entries(exports).map(([name, value]) => [
    name,
    value instanceof WebAssembly.Global ? value.value : value,
  ]);
  return Object.fromEntries(entries) as Kernel;
}

/** Units of work between two looks at the clock or the halt flag: about a millisecond. */
export const SLICE = 8192;

/** One helper thread's part in a job. Everything else that it needs is in the memory. */
export interface Task {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  job: Job;
  state: number;
}

/** Runs a task until it is done, which is what it returns, or until the halt flag is raised. */
export function runTask(kernel: Kernel, { memory, job, state }: Task): boolean {
  const halt = new Int32Array(memory.buffer, kernel.HALT, 1);
  while (Atomics.load(halt, 0) === 0) {
    if (kernel[job](state, SLICE)) return true;
  }
  return false;
}
