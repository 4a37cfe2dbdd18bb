// Rough forecasts of a search's size. They affect no answer.

import { type Position, pitCount, seedsInPits } from "../game/position.js";
import { captureOf, type RuleValues, sowingOf } from "../game/rules.js";

const KALAH_NODES = 5e6;
/** A sowing's `proofSavingPerPit` holds between these numbers of pits, and levels off outside them. */
const SAVING_PITS = { min: 4, max: 8.5 };
/** The share of a whole proof that the outcome of an even position takes. */
const OUTCOME_SHARE = 0.4;
/** Each seed of margin makes a search this many times smaller. */
export const MARGIN_SAVING = 1.3;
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
  const { proofSize = 1, proofSavingPerPit, relays } = sowingOf(rules);
  const captureSize = relays ? 1 : (captureOf(rules).proofSize ?? 1);
  const pits = pitCount(position);
  const perPit = proofSavingPerPit?.[pits < 6 ? "belowSix" : "aboveSix"] ?? 1;
  const saving = perPit ** (Math.max(SAVING_PITS.min, Math.min(SAVING_PITS.max, pits)) - 6);
  const size = positionsUpTo(seedsInPits(position), pits) / positionsUpTo(48, 6) / saving;
  // Above that size the table cannot keep up, and proofs grow faster.
  return KALAH_NODES * Math.max(size, size ** 1.3) * proofSize * captureSize;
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
