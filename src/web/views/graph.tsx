import type { VNode } from "preact";
import type { ReviewedMove } from "../../engine/request.js";
import { movesBy, rowAfter } from "../../game/pie.js";
import type { PitOrSwap } from "../../game/position.js";
import { signed } from "../../text/values.js";

const SIZE = { width: 340, height: 124, left: 32, right: 10, top: 18, bottom: 18 };
const MIN_RANGE = 4;

interface GraphProps {
  moves: readonly ReviewedMove<PitOrSwap>[];
  /** The number of moves on the board. */
  at: number;
  onPick(at: number): void;
}

/** The person's lead with best play before each move and after the last. */
export function Graph({ moves, at, onPick }: GraphProps): VNode {
  const own = movesBy(rowAfter("south", moves), moves);
  const forPerson = (move: ReviewedMove<PitOrSwap>, value: number): number => (own.includes(move) ? value : -value);
  const leads = [
    ...moves.slice(0, 1).map((move) => forPerson(move, move.value + move.loss)),
    ...moves.map((move) => forPerson(move, move.value)),
  ];
  const range = Math.ceil(Math.max(MIN_RANGE, ...leads.map(Math.abs)));
  const { width, height, left, right, top, bottom } = SIZE;
  const x = (index: number): number => left + (index * (width - left - right)) / moves.length;
  const y = (lead = 0): number => top + ((range - lead) * (height - top - bottom)) / (2 * range);
  const [first = 0, last = 0] = [leads[0], leads.at(-1)];
  const pick = (clientX: number, box: DOMRect): void => {
    const along = (((clientX - box.left) * width) / box.width - left) / (width - left - right);
    onPick(Math.max(0, Math.min(moves.length, Math.round(along * moves.length))));
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Back, Forward and the list of mistakes do the same by keyboard
    <svg
      id="graph"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Graph of your lead with best play, by move: from ${signed(first)} to ${signed(last)}. The mistakes are listed below.`}
      onClick={({ clientX, currentTarget }) => pick(clientX, currentTarget.getBoundingClientRect())}
    >
      <polygon
        class="area"
        points={[x(0), y(), ...leads.flatMap((lead, index) => [x(index), y(lead)]), x(moves.length), y()].join()}
      />
      <line x1={left} y1={y()} x2={width - right} y2={y()} />
      {[range, 0, -range].map((lead) => (
        <text key={lead} x={left - 5} y={y(lead) + 4} text-anchor="end">
          {signed(lead)}
        </text>
      ))}
      <text x={left + 4} y={13}>
        You ahead
      </text>
      <text x={left + 4} y={height - 5}>
        Opponent ahead
      </text>
      <text x={width - right} y={height - 5} text-anchor="end">
        move {moves.length}
      </text>
      <line class="cursor" x1={x(at)} y1={top} x2={x(at)} y2={height - bottom} />
      {moves.map(({ proven, loss, changedResult }, index) => {
        const [x1, y1] = [x(index), y(leads[index])];
        return (
          <g key={index}>
            <line
              class={proven ? "step" : "step estimated"}
              x1={x1}
              y1={y1}
              x2={x(index + 1)}
              y2={y(leads[index + 1])}
            />
            {loss > 0 && (
              <circle class={changedResult ? "decisive" : undefined} cx={x1} cy={y1} r={changedResult ? 4 : 2.5} />
            )}
          </g>
        );
      })}
    </svg>
  );
}
