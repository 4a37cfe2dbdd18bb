// Review's mode that asks the person for a better move than the one that they played.

import type { ReviewedMove } from "../../engine/request.js";
import type { PitOrSwap } from "../../game/position.js";
import { pitName, type Voice } from "../../text/narration.js";
import { describeLoss } from "../../text/values.js";
import type { useStanding } from "./values.js";

export interface Quiz {
  /** The number of moves before the mistake. */
  at: number;
  tried?: PitOrSwap;
  /** Whether the person gave up, and asked for the answer. */
  isShown?: boolean;
}

/** Estimates that differ by less than this are taken to be equal. */
const SAME_VALUE = 0.5;

/** Whether the last try is a best move, and if not, what to tell the person. `standing` has the values of the moves. */
export function judgeTry(
  { tried }: Quiz,
  mistake: ReviewedMove<PitOrSwap>,
  { answer, isCutShort }: ReturnType<typeof useStanding>,
  voice: Voice,
): { isRight: boolean; advice: string } {
  if (tried === undefined || tried === mistake.best) return { isRight: tried !== undefined, advice: "Make your move." };
  const move = answer?.moves?.find(({ pit }) => pit === tried);
  const loss = answer && move ? answer.value - move.value : 0;
  if (!move || loss < SAME_VALUE) return { isRight: Boolean(move && (move.proven || isCutShort)), advice: "Checking…" };
  return {
    isRight: false,
    advice: `Not ${pitName(voice, tried)}: that means ${describeLoss([{ ...move, loss }])}. Try again.`,
  };
}
