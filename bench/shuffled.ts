import { formatPosition } from "../src/game/notation.js";
import { sum } from "../src/game/position.js";
import { seededRandom } from "../src/game/random.js";

/** `proofs` is how many boards a benchmark can afford to prove in full. */
export const PHONE_GAMES = {
  Capture: { variant: "standard", proofs: 30 },
  Avalanche: { variant: "avalanche", proofs: 40 },
} as const;

/** Boards as phone games deal them, with both rows alike and 1 to 7 seeds in a pit where the mean is 4. The search is tuned on other seeds than the one reported. */
export function shuffledBoards(count: number, seed = 1, pits = 6, rowSeeds = 24): string[] {
  const maxDealt = Math.round((2 * rowSeeds) / pits) - 1;
  const random = seededRandom(seed);
  const boards = new Set<string>();
  while (boards.size < count) {
    const row = Array.from({ length: pits }, () => 1 + Math.floor(random() * maxDealt));
    if (sum(row) === rowSeeds) boards.add(formatPosition([...row, 0, ...row, 0]));
  }
  return [...boards];
}
