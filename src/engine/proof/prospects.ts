// What an open probe is expected to answer, and at what cost. As in proof-number search, the figures of the unsplit
// probes are backed up through the tree, and the move to try is the one that is cheapest for its chance of working.
// The constants are fitted to proofs within Kalah(6,6).

import type { RuleValues } from "../../game/rules.js";
import type { Node } from "./bounds.js";
import { expectedNodes } from "./forecast.js";

/** The share of a whole proof that one probe takes at no margin. A no has to answer every move, and a yes only one. */
const SHARES = { yes: 0.15, no: 0.375 };
/** Each seed of margin makes a proof this many times smaller. */
const MARGIN_SAVING = 1.3;
/** At this margin, in seeds, the odds that an estimate is on the right side are e to 1. */
const ESTIMATE_ERROR = 0.8;
/** A move that fails by more than this is unlikely to surprise. */
const SAFE_MARGIN = 3;
/** A move that has been split is given up only for one that looks this many times better. */
const LOYALTY = 1.2;

/** The move that the kernel had in hand is likelier to be cheap than its margin shows, and is partly done. */
const KERNELS_FAVOUR = 1.6;

export interface Prospects {
  /** By how many seeds the value is thought to pass the probe. Negative if it is thought to fail. */
  margin: number;
  /** The nodes that it would still take to prove a yes, and a no. */
  yes: number;
  no: number;
}

export function prospectsOf({ position }: Node, rules: RuleValues, margin: number): Prospects {
  const whole = expectedNodes({ position, rules });
  const saving = (margin: number): number => MARGIN_SAVING ** Math.max(0, margin);
  return { margin, yes: (SHARES.yes * whole) / saving(margin), no: (SHARES.no * whole) / saving(-margin) };
}

/** The same probe, as the other player sees it. */
export function reversed({ margin, yes, no }: Prospects): Prospects {
  return { margin: -margin, yes: no, no: yes };
}

/** The nodes that the likelier answer would still take. */
export function nodesLeft({ margin, yes, no }: Prospects): number {
  return margin >= 0 ? yes : no;
}

/** The moves in the order to try them. Those that are sure to fail keep their places, so that the tables stay warm. */
export function byPromise<T extends { prospects: Prospects; isSplit: boolean; wasInHand: boolean }>(
  moves: readonly T[],
): T[] {
  const price = ({ prospects: { margin, yes }, isSplit, wasInHand }: T): number => {
    const chance = 1 / (1 + Math.exp(-margin / ESTIMATE_ERROR));
    return margin < -SAFE_MARGIN
      ? Number.MAX_VALUE
      : yes / chance / (isSplit ? LOYALTY : 1) / (wasInHand ? KERNELS_FAVOUR : 1);
  };
  return moves.toSorted((a, b) => price(a) - price(b));
}

/** A yes takes the first move, and a no takes them all. */
export function backedUp(moves: readonly Prospects[]): Prospects {
  return {
    margin: Math.max(...moves.map(({ margin }) => margin)),
    yes: moves[0]?.yes ?? 0,
    no: moves.reduce((all, { no }) => all + no, 0),
  };
}
