// What to play, where a turn cannot win outright. The highest score is then often not the best move.

import { Deadline, type Limits } from "../engine/limits.js";
import type { AnalysisAnswer, LinesAnswer, Solver, Valued } from "../engine/request.js";
import type { GameState } from "../game/game.js";
import { playLine } from "../game/move.js";
import { leadOf, type PitOrSwap, type Player } from "../game/position.js";
import { outcomeOf } from "../game/value.js";

export const ADVICE_SECONDS = 2;
/** The look at the highest score goes first, and leaves the tables warm for the rest. */
const SHARE_FOR_HIGHEST = 0.4;

export interface Advice {
  best: AnalysisAnswer<PitOrSwap>;
  /** What the game is worth to the mover after the highest score. */
  highest: Pick<Valued, "value" | "proven" | "outcome">;
  isHighestBest: boolean;
}

/** Gives nothing unless it is proven that no line of the turn wins. */
export async function advise(
  solver: Solver,
  { rules, position, toMove, shortest, shortestProven, max }: LinesAnswer,
  { time = ADVICE_SECONDS, signal, cache }: Omit<Limits<unknown>, "onProgress"> & { cache?: boolean } = {},
): Promise<Advice | undefined> {
  const last = playLine(rules, { position, toMove }, max?.moves ?? []).at(-1);
  if (!last || shortest !== null || !shortestProven) return undefined;
  const deadline = new Deadline(Math.min(time, ADVICE_SECONDS));
  const ask = (
    state: Omit<GameState, "rules">,
    share: number,
    withoutLine: boolean,
  ): Promise<AnalysisAnswer<PitOrSwap>> => {
    const request = { call: "analyze", rules, ...state, cache, best: true, anyBest: true, withoutLine } as const;
    return solver.run(request, { time: Math.max(Number.MIN_VALUE, share * deadline.secondsLeft), signal });
  };

  const lead = leadOf(last.position, toMove);
  const after = last.toMove && (await ask({ position: last.position, toMove: last.toMove }, SHARE_FOR_HIGHEST, true));
  const { value, lower, upper } = after ? seenByPlayer(after, toMove) : { value: lead, lower: lead, upper: lead };
  const best = await ask({ position, toMove }, 1, false);
  const isSameTurn = String(best.turn) === String(max?.moves);
  // No turn is worth more than the position is.
  const bounds = { lower, upper: Math.min(upper, best.upper) };
  const highest = { value: Math.min(value, bounds.upper), proven: lower === bounds.upper, outcome: outcomeOf(bounds) };
  return { best, highest, isHighestBest: isSameTurn || lower >= best.upper };
}

function seenByPlayer(
  { value, lower, upper, toMove }: AnalysisAnswer<PitOrSwap>,
  player: Player,
): Pick<Valued, "value" | "lower" | "upper"> {
  return toMove === player ? { value, lower, upper } : { value: 0 - value, lower: 0 - upper, upper: 0 - lower };
}
