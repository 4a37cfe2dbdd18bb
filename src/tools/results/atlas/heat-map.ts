import { ATLAS_VARIANTS, type Atlas, type Cell, cellsOf, proofOf, SIZES } from "./atlas.js";

const CELL = 27;
const PANEL = CELL * SIZES.length;
const GUTTER = 44;
const TOP = 92;
const WIDTH = ATLAS_VARIANTS.length * (PANEL + GUTTER) + 20;
const HEIGHT = TOP + PANEL + 92;
const INK = "#1f2933";

/** By the share of all seeds that the best turn banks. The last three are dark enough for white text. */
const SHADES = [
  { below: 0.7, fill: "#d5ecd0", label: "under 70% of the seeds" },
  { below: 0.85, fill: "#96d0b0", label: "70–85%" },
  { below: 0.93, fill: "#2b8496", label: "85–93%" },
  { below: 0.97, fill: "#1d5f8c", label: "93–97%" },
  { below: Number.POSITIVE_INFINITY, fill: "#1b3768", label: "97% or more" },
];
const FIRST_DARK_SHADE = 2;
const NO_WIN = "#efece6";

function text(x: number, y: number, content: string | number, attributes = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
}

function proofMark(proof: ReturnType<typeof proofOf>, x: number, y: number, colour: string): string {
  if (proof === "line") return "";
  return `<circle cx="${x}" cy="${y}" r="2.2" stroke="${colour}" fill="${proof === "score" ? colour : "none"}"/>`;
}

function drawCell(cell: Cell, left: number): string {
  const x = left + (cell.seeds - 1) * CELL;
  const y = TOP + (cell.pits - 1) * CELL;
  const shade = SHADES.findIndex(({ below }) => cell.max.score / (2 * cell.pits * cell.seeds) < below);
  const ink = cell.canWin && shade >= FIRST_DARK_SHADE ? "#fff" : INK;
  return [
    `<rect x="${x}" y="${y}" width="${CELL - 1}" height="${CELL - 1}" rx="2" fill="${cell.canWin ? SHADES[shade]?.fill : NO_WIN}"/>`,
    text(x + (CELL - 1) / 2, y + 18, cell.max.score, `text-anchor="middle" fill="${ink}"`),
    proofMark(proofOf(cell), x + CELL - 6, y + 5, ink),
  ].join("");
}

function drawPanel(atlas: Atlas, variant: string, index: number): string {
  const left = GUTTER + index * (PANEL + GUTTER);
  const middle = (size: number): number => (size - 0.5) * CELL;
  return [
    text(left, TOP - 26, variant, 'font-size="15" font-weight="600"'),
    text(left + PANEL, TOP - 26, "seeds a pit →", 'text-anchor="end"'),
    ...SIZES.map((size) => text(left + middle(size), TOP - 7, size, 'text-anchor="middle"')),
    ...SIZES.map((size) => text(left - 7, TOP + middle(size) + 4, size, 'text-anchor="end"')),
    ...cellsOf(atlas, variant).map((cell) => drawCell(cell, left)),
  ].join("\n");
}

function drawLegend(): string {
  const y = TOP + PANEL + 34;
  const keys = [
    { fill: NO_WIN, label: "no first-turn win" },
    ...SHADES.map((shade, index) => ({ ...shade, label: index === 0 ? `a win with ${shade.label}` : shade.label })),
  ];
  let x = GUTTER;
  const swatches = keys.map(({ fill, label }) => {
    const swatch = `<rect x="${x}" y="${y - 12}" width="16" height="16" rx="2" fill="${fill}"/>${text(x + 22, y, label)}`;
    x += 44 + 6.6 * label.length;
    return swatch;
  });
  const marks = [
    text(GUTTER, y + 28, "No mark: score and shortest line proven"),
    proofMark("score", GUTTER + 290, y + 24, INK) + text(GUTTER + 300, y + 28, "score proven"),
    proofMark("none", GUTTER + 410, y + 24, INK) + text(GUTTER + 420, y + 28, "best found"),
  ];
  return `<g font-size="12">${[...swatches, ...marks].join("\n")}</g>`;
}

export function atlasHeatMap(atlas: Atlas): string {
  const title = "The most seeds that the first player can bank before the opponent moves";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="11" fill="${INK}">
<title>${title}</title>
<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>
${text(GUTTER, 32, title, 'font-size="19" font-weight="600"')}
${text(0, 0, "← pits a side", `text-anchor="middle" transform="translate(16 ${TOP + PANEL / 2}) rotate(-90)"`)}
${ATLAS_VARIANTS.map((variant, index) => drawPanel(atlas, variant, index)).join("\n")}
${drawLegend()}
</svg>
`;
}
