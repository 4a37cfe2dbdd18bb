const GLANCE_SECONDS = 0.01;

/** The seconds for one position, given those that are left and the positions still to come in this round. */
type Share = (seconds: number, positions: number) => number;

/** Rounds over many positions: a glance at each, a fair share for each, then what is left. A fixed depth needs only the last. */
export function timeShares(depth: number | undefined): Share[] {
  const fair: Share = (seconds, positions) => seconds / (positions + 1);
  const glance: Share = (seconds, positions) => Math.min(GLANCE_SECONDS, fair(seconds, positions));
  const rest: Share = (seconds) => seconds;
  return depth === undefined ? [glance, fair, rest] : [rest];
}
