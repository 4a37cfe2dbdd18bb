// A search that is taken up again needs a moment to get back to where it was. Until then, the earlier answer stands.

import type { AnyAnswer } from "../../library/dispatch.js";
import type { PageRequest } from "./protocol.js";

type Found = AnyAnswer<PageRequest>;

const NO_LINE = Number.MAX_SAFE_INTEGER;

/** Measures of an answer, the weightiest first. More is better. */
function standingOf(answer: Found): number[] {
  if ("pit" in answer) return [];
  const complete = Number(answer.complete);
  const proven = (moves: readonly { proven: boolean }[] = []): number => moves.filter((move) => move.proven).length;
  if ("decided" in answer) return [complete, answer.moves.length, proven(answer.moves)];
  if ("best" in answer)
    return [complete, Number(answer.proven), Number(answer.outcome !== null), proven(answer.moves), answer.depth ?? 0];
  const { max, shortest } = answer;
  return [complete, max?.score ?? 0, -(max?.moves.length ?? NO_LINE), -(shortest?.moves.length ?? NO_LINE)];
}

export function betterOf(earlier: Found | undefined, later: Found | undefined): Found | undefined {
  if (!earlier || !later) return later ?? earlier;
  const before = standingOf(earlier);
  const gains = standingOf(later).map((measure, index) => measure - (before[index] ?? 0));
  return (gains.find((gain) => gain !== 0) ?? 0) < 0 ? earlier : later;
}
