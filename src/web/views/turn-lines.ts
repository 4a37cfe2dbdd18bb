// What Best turn offers: a win if there is one, or else the best turn for the game; and the highest score.

import type { AnalysisAnswer, LinesAnswer } from "../../engine/request.js";
import { type GameState, stateInPlay, stateOf } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { playLine } from "../../game/move.js";
import { leadOf, type PitOrSwap } from "../../game/position.js";
import { bestHeadline, briefly, maxHeadline, shortestHeadline } from "../../text/headlines.js";
import { capitalised, counted, type Voice } from "../../text/narration.js";
import { describeValue } from "../../text/values.js";
import type { Finding } from "../engine/protocol.js";
import { useFinding, useShared } from "../parts/context.js";
import type { Goal } from "../state.js";

/** A line that the search has found, if any, with its card's words. */
export interface Offer {
  goal: Goal;
  pits: readonly PitOrSwap[];
  result: string;
  proof: string;
  isProven: boolean;
}

type Analysed = AnalysisAnswer<PitOrSwap>;

function offerOf(
  goal: Goal,
  { isFinal }: Finding,
  pits: Offer["pits"] = [],
  headline?: { brief: string; proof: string; proven: boolean },
): Offer {
  const searching = isFinal ? "" : "Searching… ";
  if (!headline) return { goal, pits, result: searching || "–", proof: "", isProven: false };
  const { brief, proof, proven } = headline;
  const result = capitalised(brief);
  return { goal, pits, result, proof: proven ? "✓ Proven" : `${searching}${capitalised(proof)}`, isProven: proven };
}

/** A run of moves in the words of a line's card. */
export function briefOf(start: GameState, goal: Goal, pits: Offer["pits"]): string {
  const score = playLine(start.rules, start, pits).at(-1)?.score ?? 0;
  return briefly(goal === "max" ? goal : "shortest", { moves: pits, score });
}

/** What the highest score costs, once the best turn's value is proven. */
function useCost({ max }: Partial<LinesAnswer>, best: Analysed | undefined, voice: Voice): string | undefined {
  const last = best?.proven && max ? playLine(best.rules, best, max.moves).at(-1) : undefined;
  const isBest = String(best?.turn) === String(max?.moves);
  const next = best && last?.toMove && !isBest && { rules: best.rules, position: last.position, toMove: last.toMove };
  const { answer } = useFinding(
    next ? { call: "analyze", ...next, best: true, anyBest: true, withoutLine: true } : undefined,
  );
  if (!best || !last || (next && !answer?.proven)) return undefined;
  const after = answer && (answer.toMove === best.toMove ? answer.value : -answer.value);
  const value = isBest ? best.value : (after ?? leadOf(last.position, best.toMove));
  if (value === best.value) return "✓ Best for the game too";
  return `Costs ${counted(best.value - value, "seed")}: ${describeValue({ value, proven: true }, best.toMove, voice)}`;
}

/** For the turn that begins after `from` moves. */
export function useOffers(from: number): { offers: Offer[]; finding: Finding; best?: Analysed; isCutShort: boolean } {
  const { game, voiceAfter } = useShared();
  const voice = voiceAfter(game.moves.slice(0, from));
  const start = stateOf(game, from).toMove ? stateInPlay(game, from) : undefined;
  // Under the pie rule the opponent could take a high score over, so only the game counts.
  const lines = useFinding(start && !start.pie ? { call: "findLines", ...start } : undefined);
  const { answer } = lines;
  // In a game that is decided, any move would be a "shortest win".
  const cannotWin =
    start?.pie !== undefined ||
    (start && uncatchable(start.position)) !== undefined ||
    (lines.isFinal && answer?.shortest === null);
  const best = useFinding(start && cannotWin ? { call: "analyze", ...start, best: true, anyBest: true } : undefined);
  const cost = useCost(answer ?? {}, best.isFinal ? best.answer : undefined, voice);

  const first = cannotWin
    ? offerOf("best", best, best.answer?.turn, best.answer && bestHeadline(best.answer, voice))
    : offerOf("shortest", lines, answer?.shortest?.moves, answer?.shortest ? shortestHeadline(answer) : undefined);
  const max = offerOf("max", lines, answer?.max?.moves, answer && maxHeadline(answer));
  if (cannotWin && max.isProven) max.proof = cost ?? "May not be best for the game";
  const isCutShort = cannotWin ? best.isFinal && !first.isProven : lines.isFinal && answer?.complete === false;
  return {
    offers: start?.pie ? [first] : [first, max],
    finding: cannotWin ? best : lines,
    best: best.answer,
    isCutShort,
  };
}
