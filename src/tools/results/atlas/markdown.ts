import { markdownTable } from "../../report.js";
import { ATLAS_VARIANTS, type Atlas, type Cell, cellsOf, proofOf, SIZES } from "./atlas.js";

function shortestEntry({ canWin, shortest }: Cell): string {
  if (!shortest) return canWin === null ? "?" : "–";
  return `${shortest.proven ? "" : "≤"}${shortest.moves.length}`;
}

function maxEntry(cell: Cell): string {
  const { score, moves, bound } = cell.max;
  const entries = {
    line: `${score} (${moves.length})`,
    score: `${score} (≤${moves.length})`,
    none: `${score}–${bound}`,
  };
  return entries[proofOf(cell)];
}

function grid(cells: Cell[], entry: (cell: Cell) => string): string {
  const rows = SIZES.map((pits) => [`**${pits}**`, ...cells.filter((cell) => cell.pits === pits).map(entry)]);
  return markdownTable(["pits \\ seeds", ...SIZES.map(String)], rows);
}

function section(atlas: Atlas, variant: string): string {
  const cells = cellsOf(atlas, variant);
  const count = (test: (cell: Cell) => boolean): number => cells.filter(test).length;
  return `## ${variant}

The first player can win at once on ${count((cell) => cell.canWin === true)} of ${cells.length} boards. The highest score
is proven on ${count((cell) => proofOf(cell) !== "none")}, and the shortest line to it on ${count((cell) => cell.max.proven)}.

Shortest win:

${grid(cells, shortestEntry)}

Highest score:

${grid(cells, maxEntry)}`;
}

export function atlasMarkdown(atlas: Atlas): string {
  return `# First-turn atlas

Made by \`npm run results -- atlas\`, with ${atlas.secondsEach} s for each board, on ${atlas.machine}.
[atlas.json](atlas.json) has every line. A board with a journal in this folder, as [relay 8 × 8](relay-8x8.jsonl) has, goes on from it.

| Table | Entry | Meaning |
| --- | --- | --- |
| Shortest win | \`6\` | six moves, proven |
| | \`–\` | no line wins, proven |
| | \`≤6\`, \`?\` | not settled in the time |
| Highest score | \`44 (26)\` | 44 seeds in 26 moves, both proven |
| | \`124 (≤44)\` | the score is proven; a shorter line may reach it |
| | \`230–237\` | the best line found, and a score that no line passes |

${ATLAS_VARIANTS.map((variant) => section(atlas, variant)).join("\n\n")}
`;
}
