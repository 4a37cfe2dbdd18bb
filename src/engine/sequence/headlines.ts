import { counted } from "../../game/narration.js";
import { sum } from "../../game/position.js";
import type { LinesAnswer } from "../solver.js";

/** What a line achieves, and how much of that is proven, in words. */
export interface Headline {
  title: string;
  result: string;
  proof: string;
  proven: boolean;
}

export function shortestHeadline({ shortest, target, shortestProven, position }: LinesAnswer): Headline | undefined {
  if (shortest === undefined) return undefined;
  const title = target === undefined ? "Shortest win" : `Shortest line to ${target}`;
  if (!shortest) {
    const proven = shortestProven === true;
    const none = target === undefined ? "no line of this turn wins" : `no line of this turn scores ${target}`;
    return { title, result: proven ? none : "none found", proof: proven ? "proven" : "there may be one", proven };
  }
  const { moves, score, proven, leastMoves } = shortest;
  return {
    title,
    result: `${counted(moves.length, "move")}, for ${score} of ${counted(sum(position), "seed")}`,
    proof: proven ? "proven" : `not proven: the shortest has at least ${counted(leastMoves, "move")}`,
    proven,
  };
}

export function maxHeadline({ max, position }: LinesAnswer): Headline | undefined {
  if (!max) return undefined;
  const { moves, score, proven, bound, leastMoves } = max;
  const unproven =
    score === bound
      ? `score proven; the length may not be the least, which is at least ${leastMoves}`
      : `not proven: no line scores more than ${bound}`;
  return {
    title: "Highest score",
    result: `${score} of ${counted(sum(position), "seed")}, in ${counted(moves.length, "move")}`,
    proof: proven ? "proven" : unproven,
    proven,
  };
}
