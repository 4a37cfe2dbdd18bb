// Rough forecasts of a search's size, and of how much endgame table is worth building for it. They affect no answer.

import { type Position, pitCount, seedsInPits } from "../game/position.js";
import { type RuleValues, sowingOf } from "../game/rules.js";

const KALAH_NODES = 5e6;
/** A sowing's `proofSavingPerPit` holds between these numbers of pits, and levels off outside them. */
const SAVING_PITS = { min: 4, max: 8.5 };
/** The share of a whole proof that the outcome of an even position takes. */
const OUTCOME_SHARE = 0.4;
/** Each seed of margin makes a search this many times smaller. */
export const MARGIN_SAVING = 1.3;
/** A proof is given up on when it is expected to take this many times the time there is. */
const OUT_OF_REACH = 3;
// A layer saves about a quarter of the search that is left. How much is left is guessed from the nodes expected, and
// from those already searched. A layer that is built late has little left to save.
const SHARE_OF_EXPECTED = 0.36;
const SHARE_OF_SEARCHED = 0.4;
const HEAD_START_NODES = 5000;
const SHARE_OF_TIME_LEFT = 1 / 6;
/** What a position that has to go through the whole analysis costs at least, in nodes. */
export const SMALL_SEARCH_NODES = 50_000;
/** The most seeds in a small search of the first turn, and of the whole game on six pits. */
const SMALL = { turn: 60, game: 36 };

/** The positions with up to `seeds` in two rows of `pits`. */
export function positionsUpTo(seeds: number, pits: number): number {
  let count = 1;
  for (let pit = 1; pit <= 2 * pits; pit++) count = (count * (seeds + pit)) / pit;
  return count;
}

/** About how many nodes a proof takes from an even position, scaled from Kalah(6,4). */
export function expectedNodes({ position, rules }: { position: Position; rules: RuleValues }): number {
  const { proofSize = 1, proofSavingPerPit = 1 } = sowingOf(rules);
  const pits = pitCount(position);
  const saving = proofSavingPerPit ** (Math.max(SAVING_PITS.min, Math.min(SAVING_PITS.max, pits)) - 6);
  const size = positionsUpTo(seedsInPits(position), pits) / positionsUpTo(48, 6) / saving;
  // Above that size the table cannot keep up, and proofs grow faster.
  return KALAH_NODES * Math.max(size, size ** 1.3) * proofSize;
}

/** Whether a search from this position is over in a fraction of a second, on one thread and in little memory. */
export function isSmall(position: Position, kind: keyof typeof SMALL): boolean {
  const seeds = seedsInPits(position);
  return kind === "turn"
    ? seeds <= SMALL.turn
    : positionsUpTo(seeds, pitCount(position)) <= positionsUpTo(SMALL.game, 6);
}

/** The share of a whole proof that it takes to prove the outcome, where the value is about `margin`. */
export function outcomeShare(margin: number): number {
  return OUTCOME_SHARE / MARGIN_SAVING ** Math.abs(margin);
}

/** Whether a proof of about `expected` nodes is worth trying when there is time to search `affordable`. */
export function isInReach(expected: number, affordable: number): boolean {
  return expected < OUT_OF_REACH * affordable;
}

/** The most that the table's next layer may cost, given the nodes searched so far, those expected in all, and those that the time allows. */
export function layerBudget(searched: number, expected: number, affordable: number): number {
  const worth = Math.max(SHARE_OF_SEARCHED * (HEAD_START_NODES + searched), SHARE_OF_EXPECTED * expected);
  return Math.min(worth, SHARE_OF_TIME_LEFT * affordable);
}
