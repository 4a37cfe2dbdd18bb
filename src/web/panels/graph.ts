import type { ReviewedMove } from "../../engine/minimax/review.js";
import { signed } from "../../text/values.js";

const SIZE = { width: 340, height: 124, left: 32, right: 10, top: 18, bottom: 18 };
const LEAST_RANGE = 4;

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** South's lead with best play before each move and after the last. `at` is the number of moves on the board. */
export function drawGraph(moves: readonly ReviewedMove[], at: number, onPick: (at: number) => void): SVGElement {
  const forSouth = ({ player }: ReviewedMove, value: number): number => (player === "south" ? value : -value);
  const leads = [
    ...moves.slice(0, 1).map((move) => forSouth(move, move.value + move.loss)),
    ...moves.map((move) => forSouth(move, move.value)),
  ];
  const range = Math.ceil(Math.max(LEAST_RANGE, ...leads.map(Math.abs)));
  const { width, height, left, right, top, bottom } = SIZE;
  const x = (index: number): number => left + (index * (width - left - right)) / moves.length;
  const y = (lead = 0): number => top + ((range - lead) * (height - top - bottom)) / (2 * range);
  const line = (x1: number, y1: number, x2: number, y2: number, style = ""): SVGElement =>
    shape("line", { x1, y1, x2, y2, class: style });
  const [first = 0, last = 0] = [leads[0], leads.at(-1)];

  const svg = shape(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `Graph of your lead with best play, by move: from ${signed(first)} to ${signed(last)}. The mistakes are listed below.`,
    },
    shape("polygon", {
      class: "area",
      points: [x(0), y(), ...leads.flatMap((lead, index) => [x(index), y(lead)]), x(moves.length), y()].join(),
    }),
    line(left, y(), width - right, y()),
    ...[range, 0, -range].map((lead) =>
      shape("text", { x: left - 5, y: y(lead) + 4, "text-anchor": "end" }, signed(lead)),
    ),
    shape("text", { x: left + 4, y: 13 }, "You ahead"),
    shape("text", { x: left + 4, y: height - 5 }, "Opponent ahead"),
    shape("text", { x: width - right, y: height - 5, "text-anchor": "end" }, `move ${moves.length}`),
    line(x(at), top, x(at), height - bottom, "cursor"),
    ...moves.map((move, index) =>
      line(x(index), y(leads[index]), x(index + 1), y(leads[index + 1]), move.proven ? "step" : "step estimated"),
    ),
    ...moves.flatMap(({ loss, changedResult }, index) => {
      const dot = {
        cx: x(index),
        cy: y(leads[index]),
        r: changedResult ? 4 : 2.5,
        class: changedResult ? "decisive" : "",
      };
      return loss > 0 ? shape("circle", dot) : [];
    }),
  );
  svg.addEventListener("click", ({ clientX }) => {
    const box = svg.getBoundingClientRect();
    const along = (((clientX - box.left) * width) / box.width - left) / (width - left - right);
    onPick(Math.max(0, Math.min(moves.length, Math.round(along * moves.length))));
  });
  return svg;
}
