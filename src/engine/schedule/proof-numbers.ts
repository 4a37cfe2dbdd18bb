// Proof and disproof numbers, as in proof-number search, but counted in expected nodes. Those of the unsplit probes are
// backed up through the tree, and the move to try is the one that is cheapest for its chance of failing high.
// The constants are fitted to proofs within Kalah(6,6).

import type { RuleValues } from "../../game/rules.js";
import { expectedNodes, MARGIN_SAVING } from "../forecast.js";
import type { Node } from "../store/bounds.js";

/** The share of a whole proof that one close probe takes. A disproof has to refute every move, and a proof needs only one. */
const SHARES = { proof: 0.15, disproof: 0.375 };
/** At this margin, in seeds, the odds that an estimate is on the right side of beta are e to 1. */
const ESTIMATE_ERROR = 0.8;
/** A move that is estimated to fail low by more than this many seeds is taken to do so. */
const SAFE_MARGIN = 3;
/** A move counts as this many times cheaper if it is already split, or if the kernel had begun it, as that work is kept. */
const DISCOUNTS = { split: 1.2, begun: 1.6 };

export interface ProofNumbers {
  /** By how many seeds the value is estimated to pass beta. It is negative if the probe is expected to fail low. */
  margin: number;
  /** The nodes that it would still take to fail high, and to fail low. */
  proof: number;
  disproof: number;
}

export function leafNumbers({ position }: Node, rules: RuleValues, margin: number): ProofNumbers {
  const cost = (share: number, lead: number): number =>
    (share * expectedNodes({ position, rules })) / MARGIN_SAVING ** Math.max(0, lead);
  return { margin, proof: cost(SHARES.proof, margin), disproof: cost(SHARES.disproof, -margin) };
}

/** The same probe, as the other player sees it. */
export function reversed({ margin, proof, disproof }: ProofNumbers): ProofNumbers {
  return { margin: -margin, proof: disproof, disproof: proof };
}

/** The nodes that the likelier answer would still take. */
export function nodesLeft({ margin, proof, disproof }: ProofNumbers): number {
  return margin >= 0 ? proof : disproof;
}

/** The moves in the order to try them. Those that will fail low keep their order, so that neighbours share table entries. */
export function cheapestFirst<T extends { numbers: ProofNumbers; isSplit: boolean; wasBegun: boolean }>(
  moves: readonly T[],
): T[] {
  const price = ({ numbers: { margin, proof }, isSplit, wasBegun }: T): number => {
    if (margin < -SAFE_MARGIN) return Number.MAX_VALUE;
    const chance = 1 / (1 + Math.exp(-margin / ESTIMATE_ERROR));
    return proof / chance / (isSplit ? DISCOUNTS.split : 1) / (wasBegun ? DISCOUNTS.begun : 1);
  };
  return moves.toSorted((a, b) => price(a) - price(b));
}

/** A node's numbers from those of its moves: a proof takes the first move, and a disproof takes them all. */
export function backedUp(moves: readonly ProofNumbers[]): ProofNumbers {
  const disproof = moves.reduce((all, move) => all + move.disproof, 0);
  return { margin: Math.max(...moves.map(({ margin }) => margin)), proof: moves[0]?.proof ?? 0, disproof };
}
