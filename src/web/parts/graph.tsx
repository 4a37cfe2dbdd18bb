import type { VNode } from "preact";
import type { Judgement } from "../judgements.js";
import { useShared } from "./context.js";

const MIN_RANGE = 4;

/** The person's lead with best play, before and after each move. A tap goes to the nearest move. */
export function Graph({ judged }: { judged: readonly (Judgement | undefined)[] }): VNode | null {
  const { page, state } = useShared();
  const steps = judged.flatMap((move) => {
    const sign = move?.isOwn ? 1 : -1;
    return move ? { move, before: sign * (move.value + move.loss), after: sign * move.value } : [];
  });
  if (judged.length === 0) return null;
  const range = Math.ceil(
    Math.max(MIN_RANGE, ...steps.flatMap(({ before, after }) => [Math.abs(before), Math.abs(after)])),
  );
  const x = (moves: number): string => `${(100 * moves) / judged.length}%`;
  const y = (lead: number): string => `${50 - (50 * lead) / range}%`;
  const pick = ({ offsetX, currentTarget }: MouseEvent & { currentTarget: Element }): boolean =>
    page.show(
      "review",
      Math.min(judged.length - 1, Math.floor((Math.max(0, offsetX) / currentTarget.clientWidth) * judged.length)),
    );

  return (
    <figure id="graph">
      <figcaption>
        Your lead with best play, from −{range} to +{range}
      </figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list of moves does the same by keyboard */}
      <svg role="img" aria-label="Graph of your lead, move by move" onClick={pick}>
        <line x1="0" y1="50%" x2="100%" y2="50%" />
        <line class="cursor" x1={x(state.cursor.at)} y1="0" x2={x(state.cursor.at)} y2="100%" />
        {steps.map(({ move: { index, proven, isMistake }, before, after }) => (
          <g key={index} class={proven ? "step" : "step estimated"}>
            <line x1={x(index)} y1={y(before)} x2={x(index + 1)} y2={y(after)} />
            {isMistake && <circle cx={x(index)} cy={y(before)} r="3.5" />}
          </g>
        ))}
      </svg>
    </figure>
  );
}
