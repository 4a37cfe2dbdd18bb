const FIRST_ROUND_SECONDS = 0.01;

/** The seconds for one position, given the seconds that are left and the positions still to come in this round. */
type Share = (seconds: number, positions: number) => number;

/** The rounds in which many positions share one time limit: a short search of each, an equal share for each, and then all that is left. */
export function timeShares(depth: number | undefined): Share[] {
  const equal: Share = (seconds, positions) => seconds / (positions + 1);
  const short: Share = (seconds, positions) => Math.min(FIRST_ROUND_SECONDS, equal(seconds, positions));
  const rest: Share = (seconds) => seconds;
  return depth === undefined ? [short, equal, rest] : [rest];
}
