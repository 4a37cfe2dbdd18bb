// A value is a final store difference for one player.

/** Rounds halves away from 0, so that a value and its opposite round alike. */
export function wholeSeeds(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value)) + 0;
}
