import { EFFORT, type Effort } from "./effort.js";

/** The thresholds at which the engine changes method. None affects an answer. Tests lower them to reach every path. */
export interface Tuning extends Effort {
  /** How long the calling thread works alone before it starts helpers, so that a small search starts none. */
  soloMs: number;
  /** A tree of this many nodes is simply walked whole. */
  smallTree: number;
  /** Threads share out a tree at the first depth with this many nodes. Subtrees are so uneven that it takes thousands. */
  ticketLevelNodes: number;
  /** How many positions to list backwards for each that the next forward pass will meet. */
  backwardShare: number;
  /** Whether the first-turn search uses its transposition table. */
  transpositions: boolean;
  /** A long pass is cut into parts at the first depth with this many nodes. Default: it grows with the seeds in play. */
  partLevel?: number;
  /** A cap on the two-player search's transposition table, below what the memory allows. */
  maxTranspositionBytes: number;
  /**
   * The first turns that the pie rule searches first. For each pit, `kept` are chosen by their stores among the first
   * `walked`. Those of up to `shortMoves` are walked first, as they leave the stores closest to equal.
   */
  shortlist: { kept: number; walked: number; shortMoves: number };
}

export const TUNING: Tuning = {
  ...EFFORT,
  soloMs: 25,
  smallTree: 16_000,
  ticketLevelNodes: 4096,
  backwardShare: 0.9,
  transpositions: true,
  maxTranspositionBytes: Number.POSITIVE_INFINITY,
  shortlist: { kept: 32, walked: 20_000, shortMoves: 4 },
};
