import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { stateInPlay, stateOf } from "../../game/game.js";
import { leadOf, sum } from "../../game/position.js";
import { capitalised } from "../../text/narration.js";
import { describeValue, type Judged } from "../../text/values.js";
import { useFinding, useShared } from "./context.js";

/** A lead of this share of the seeds fills most of the bar. */
const LARGE_LEAD = 1 / 4;

/** The board's value for the player to move, where the tab already has it. */
export type Known = Judged | "hidden" | undefined;

/** Who is ahead with best play. The person's share of the bar is on the left. */
export function EvaluationBar({ known }: { known: Known }): VNode {
  const { game, own, voice } = useShared();
  const { position, toMove } = stateOf(game);
  const isAsked = toMove && known === undefined;
  const { answer } = useFinding(
    isAsked ? { call: "analyze", ...stateInPlay(game), best: true, anyBest: true, withoutLine: true } : undefined,
    true,
  );
  const final = { value: leadOf(position, own), proven: true };
  const judged = known === "hidden" ? undefined : toMove ? (known ?? answer) : final;
  const player = toMove ?? own;
  const share = useRef(0.5);
  if (judged)
    share.current = (1 + Math.tanh(((player === own ? 1 : -1) * judged.value) / (LARGE_LEAD * sum(position) || 1))) / 2;
  if (known === "hidden") share.current = 0.5;
  return (
    <p id="evaluation">
      <span class="share" style={{ width: `${100 * share.current}%` }} />
      <span>{judged && `${judged.proven ? "" : "≈ "}${capitalised(describeValue(judged, player, voice))}`}</span>
    </p>
  );
}
