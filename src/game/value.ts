// A value is a final store difference for one player.

/** Rounds halves away from 0, so that a value and its opposite round alike. */
export function wholeSeeds(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value)) + 0;
}

export type Outcome = "win" | "draw" | "loss";

/** What proven bounds on a value say of the result, if they settle it. */
export function outcomeOf({ lower, upper }: { lower: number; upper: number }): Outcome | null {
  if (lower > 0) return "win";
  if (upper < 0) return "loss";
  return lower === upper ? "draw" : null;
}
