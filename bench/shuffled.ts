import { formatPosition } from "../src/game/notation.js";
import { sum } from "../src/game/position.js";
import { seededRandom } from "../src/game/random.js";

const PITS = 6;
const ROW_SEEDS = 24;
const MAX_DEALT = 7;

/** `proofs` is how many boards a benchmark can afford to prove in full. */
export const PHONE_GAMES = {
  Capture: { variant: "standard", proofs: 30 },
  Avalanche: { variant: "avalanche", proofs: 40 },
} as const;

/** Boards as phone games deal them, with both rows alike. The search is tuned on other seeds than the one reported. */
export function shuffledBoards(count: number, seed = 1): string[] {
  const random = seededRandom(seed);
  const boards = new Set<string>();
  while (boards.size < count) {
    const row = Array.from({ length: PITS }, () => 1 + Math.floor(random() * MAX_DEALT));
    if (sum(row) === ROW_SEEDS) boards.add(formatPosition([...row, 0, ...row, 0]));
  }
  return [...boards];
}
