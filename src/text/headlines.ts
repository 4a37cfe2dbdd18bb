import { type Player, type Position, sum } from "../game/position.js";
import { counted, type Voice } from "./narration.js";
import { describeValue, type Judged, stateValue } from "./values.js";

interface Line {
  moves: readonly number[];
  score: number;
  proven: boolean;
  leastMoves: number;
}

/** The fields of a line search's answer that are put in words. */
interface Lines {
  position: Position;
  target?: number;
  shortest?: Line | null;
  shortestProven?: boolean;
  max?: Line & { bound: number };
}

/** What a line achieves, and how much of that is proven, in words. */
export interface Headline {
  title: string;
  result: string;
  /** The result where there is little room. */
  brief: string;
  proof: string;
  proven: boolean;
}

/** What a line achieves, with what it is for first. */
export function briefly(
  goal: "shortest" | "max",
  { moves, score }: { moves: readonly unknown[]; score: number },
): string {
  const parts = [counted(moves.length, "move"), counted(score, "seed")];
  return (goal === "max" ? parts.reverse() : parts).join(", ");
}

export function shortestHeadline({ shortest, target, shortestProven, position }: Lines): Headline | undefined {
  if (shortest === undefined) return undefined;
  const title = target === undefined ? "Shortest win" : `Shortest line to ${target}`;
  if (!shortest) {
    const proven = shortestProven === true;
    const none = target === undefined ? "no line of this turn wins" : `no line of this turn scores ${target}`;
    const result = proven ? none : "none found";
    return { title, result, brief: result, proof: proven ? "proven" : "there may be one", proven };
  }
  const { moves, score, proven, leastMoves } = shortest;
  return {
    title,
    result: `${counted(moves.length, "move")}, for ${score} of ${counted(sum(position), "seed")}`,
    brief: briefly("shortest", shortest),
    proof: proven ? "proven" : `not proven: the shortest has at least ${counted(leastMoves, "move")}`,
    proven,
  };
}

export function maxHeadline({ max, position }: Lines): Headline | undefined {
  if (!max) return undefined;
  const { moves, score, proven, bound, leastMoves } = max;
  const unproven =
    score === bound
      ? `score proven; the length may not be the least: it takes ${counted(leastMoves, "move")} or more`
      : `not proven: no line scores more than ${bound}`;
  return {
    title: "Highest score",
    result: `${score} of ${counted(sum(position), "seed")}, in ${counted(moves.length, "move")}`,
    brief: briefly("max", max),
    proof: proven ? "proven" : unproven,
    proven,
  };
}

/** The turn that is best for the whole game, given its value for the mover. */
export function bestHeadline(best: Judged & { toMove: Player }, voice: Voice): Headline {
  const result = describeValue(best, best.toMove, voice);
  const known = best.outcome ? "the winner is proven; the margin is an estimate" : "an estimate";
  return {
    title: "Best for the game",
    result,
    brief: result,
    proof: best.proven ? "proven" : known,
    proven: best.proven,
  };
}

/** What the highest score comes to in the end. */
export function describeSequel(highest: Judged, mover: Player, voice: Voice): string {
  const result = stateValue(highest, mover, voice);
  return `With best play after it, ${result}${highest.proven ? "" : " (an estimate)"}.`;
}
