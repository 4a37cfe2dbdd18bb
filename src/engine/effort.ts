// Decides how much effort the two-player search spends on what: how the time is shared between the proof and the estimate,
// how many nodes a job gets, and how far the endgame table grows. None of it changes a proven answer.
// forecast.ts supplies the expected sizes, and results/effort.md measures each choice with and without.

import { outcomeShare } from "./forecast.js";

export const EFFORT = {
  // What a proof aims for.

  /** A proof leaves most of the time to the estimate when it is expected to take this many times the time there is. */
  outOfReach: 3,
  /** A proof of up to this many nodes goes straight for the value. A larger one settles the outcome first, in case it is cut short. */
  quickProofNodes: 3e7,
  /** To go straight for the value, it also has to take less than this share of the time. */
  quickProofShare: 1 / 10,
  /** A position near the endgame table is first tried for this many nodes, about 10 ms, with no estimate, journal or threads. */
  smallProofNodes: 25_000,
  /** That is, one with up to this many seeds more than the table. */
  smallProofSeeds: 16,
  /** In a batch, where every thread has a position of its own, the same two limits are higher. */
  batchProofNodes: 300_000,
  batchProofSeeds: 20,

  // The estimate's nodes for each node of the proof.

  /** While a proof is in reach, the estimate only supplies first guesses. */
  usualEstimate: 0.01,
  /** It gets more for the proof's first `earlyNodes`, so that there is something to show. */
  earlyEstimate: 0.2,
  earlyNodes: 300_000,
  /** It also gets more in the last `lateShare` of the time, in case the proof does not finish. */
  lateEstimate: 0.25,
  lateShare: 0.3,
  /** Where no proof is in reach, it gets nearly everything. */
  mainEstimate: 20,
  /** Where many positions share a time limit, each is first searched for this long. */
  firstRoundSeconds: 0.01,

  // The endgame table. Each layer shortens the search and costs more than the last, and the total is least when the
  // table takes about as long as the search. How long that will be is not known, so the cost of the whole table, in
  // nodes, is weighed against the nodes expected and the nodes searched.

  /** Whether a proof builds the table as it goes. */
  growsTable: true,
  /** The table may cost this share of the nodes that the proof is expected to take. */
  tableShareOfExpected: 1,
  /** That forecast counts only up to this many times the nodes searched so far, as the position may be easy. */
  maxForecastRatio: 12,
  /** The table may also cost this share of the nodes searched so far. */
  tableShareOfSearched: 1.1,
  /** However small the search, it may cost this many nodes, a few milliseconds. */
  minTableBudget: 36_000,
  /** Whatever the others say, it may never take more than this share of the time left. */
  tableShareOfTime: 0.45,
  /** Whether it is also weighed against the positions that are still to come, as in a file. */
  expectsMorePositions: true,

  // Jobs.

  /** A second or two of work, in nodes. The budgets of jobs follow from it. */
  jobNodes: 6e6,
  /**
   * A probe's budget is this share of the work so far, between two shares of `jobNodes`. It is short because the
   * scheduler chooses moves better than the kernel does, and it grows so that a long proof has fewer jobs to record.
   */
  budgetShareOfWork: 1 / 100,
  minBudget: 1 / 16,
  maxBudget: 1 / 3,
  /** A probe that is expected to take more than `tooLargeBudgets` is split after only this share of one. */
  tooLargeBudget: 1 / 16,
  tooLargeBudgets: 4,
  /** A split spends this share of a budget on estimating its moves. */
  splitEstimate: 0.03,
};

export type Effort = typeof EFFORT;

/** What the time is spent on. Under "estimate" no proof is expected to finish, and the few probes try for outcomes first. */
export type Aim = "value" | "outcome" | "estimate";

/** How a proof stands. */
export interface Standing {
  /** The nodes that it is expected to take, and those that it has taken. */
  expectedNodes: number;
  nodes: number;
  /** The value that the estimate expects. */
  guess: number;
  isOutcomeKnown: boolean;
  /** Whether only the outcome was asked for. */
  isOutcomeEnough: boolean;
  nodesASecond: number;
  secondsLeft: number;
}

/** What a proof should work for, if it has so many seconds in all. */
export function aimWithin(seconds: number, proof: Standing, effort: Effort): Aim {
  const { expectedNodes, nodes, guess, isOutcomeKnown, nodesASecond, secondsLeft } = proof;
  if (proof.isOutcomeEnough) return "outcome";
  const maxNodes = effort.outOfReach * seconds * nodesASecond;
  if (expectedNodes >= maxNodes)
    return !isOutcomeKnown && expectedNodes * outcomeShare(guess) < maxNodes ? "outcome" : "estimate";
  const quickNodes = Math.min(effort.quickProofNodes, effort.quickProofShare * secondsLeft * nodesASecond);
  return isOutcomeKnown || Math.max(expectedNodes, nodes) < quickNodes ? "value" : "outcome";
}

/** The estimate's nodes for each node of a proof with this aim, in a run of so many seconds. */
export function estimateRatio(aim: Aim, seconds: number, proof: Standing, effort: Effort): number {
  if (aim === "estimate") return effort.mainEstimate;
  // A proof that spans runs may be out of this run's reach.
  const mayBeCutShort =
    proof.secondsLeft < effort.lateShare * seconds || aimWithin(seconds, proof, effort) === "estimate";
  if (mayBeCutShort) return effort.lateEstimate;
  return proof.nodes < effort.earlyNodes ? effort.earlyEstimate : effort.usualEstimate;
}

/** The seconds for one position, given the seconds that are left and the positions still to come in this round. */
type Round = (seconds: number, positions: number) => number;

/** The rounds in which many positions share one time limit: a short search of each, an equal share for each, and then all that is left. */
export function timeRounds(depth: number | undefined, { firstRoundSeconds }: Effort): Round[] {
  const equal: Round = (seconds, positions) => seconds / (positions + 1);
  const short: Round = (seconds, positions) => Math.min(firstRoundSeconds, equal(seconds, positions));
  const rest: Round = (seconds) => seconds;
  if (depth !== undefined) return [rest];
  return firstRoundSeconds > 0 ? [short, equal, rest] : [equal, rest];
}

/** The most that the endgame table may cost, given the nodes searched so far, those expected in all, and those that the time allows. */
export function tableBudget(searched: number, expected: number, affordable: number, effort: Effort): number {
  if (!effort.growsTable) return Number.NEGATIVE_INFINITY;
  const worth = Math.max(effort.tableShareOfSearched * searched, effort.tableShareOfExpected * expected);
  return Math.min(Math.max(effort.minTableBudget, worth), effort.tableShareOfTime * affordable);
}

/** The usual budget of a probe, in a proof that has taken so many nodes. */
export function probeBudget(nodesSoFar: number, { jobNodes, budgetShareOfWork, minBudget, maxBudget }: Effort): number {
  return Math.ceil(Math.min(maxBudget * jobNodes, Math.max(minBudget * jobNodes, budgetShareOfWork * nodesSoFar)));
}

/** Whether a probe that is expected to take `size` nodes should be split without a real try. */
export function isTooLarge(size: number, usualBudget: number, effort: Effort): boolean {
  return size > effort.tooLargeBudgets * usualBudget;
}

/** The budget of a scheduled probe that is expected to take `size` nodes. */
export function scheduledBudget(size: number, usualBudget: number, effort: Effort): number {
  const share = isTooLarge(size, usualBudget, effort) ? effort.tooLargeBudget : 1;
  return Math.ceil(share * usualBudget);
}
