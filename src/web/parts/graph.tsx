import type { VNode } from "preact";
import { signed } from "../../text/values.js";
import { goTo } from "../actions/game.js";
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
  const pick = (clientX: number, { left, width }: DOMRect): void => {
    const at = Math.max(0, Math.min(judged.length - 1, Math.floor(((clientX - left) / width) * judged.length)));
    page.act((state) => ({ ...goTo(state, at), view: "review" }));
  };

  return (
    <figure id="graph">
      <figcaption>
        Your lead with best play, from {signed(-range).replace("-", "−")} to {signed(range)}
      </figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list of moves does the same by keyboard */}
      <svg
        role="img"
        aria-label="Graph of your lead, move by move"
        onClick={({ clientX, currentTarget }) => pick(clientX, currentTarget.getBoundingClientRect())}
      >
        <line x1="0" y1="50%" x2="100%" y2="50%" />
        <line class="cursor" x1={x(state.cursor.at)} y1="0" x2={x(state.cursor.at)} y2="100%" />
        {steps.map(({ move: { index, proven }, before, after }) => (
          <line
            key={index}
            class={proven ? "step" : "step estimated"}
            x1={x(index)}
            y1={y(before)}
            x2={x(index + 1)}
            y2={y(after)}
          />
        ))}
        {steps.map(
          ({ move: { index, isMistake }, before }) =>
            isMistake && <circle key={index} cx={x(index)} cy={y(before)} r="3.5" />,
        )}
      </svg>
    </figure>
  );
}
