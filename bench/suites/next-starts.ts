// What Kalah(6,7) and Kalah(7,7) would take, by extrapolation.

import { roughly } from "../../src/cli/status-line.js";
import { positionsUpTo } from "../../src/engine/forecast.js";
import { type Section, times } from "../report.js";

/** The nodes of the best move's proof, and the time of the longest, as `npm run bench -- forecast --long` measured them. */
const NODES = { "6x4": 2.3e6, "6x5": 22.3e6, "6x6": 3553e6, "7x3": 2.1e6, "7x4": 76.5e6 };
const SIX_BY_SIX_SECONDS = 2302;
/** How many seeds lay between the start of Kalah(6,6) and its endgame table. */
const ABOVE_TABLE = 72 - 26;
const JOURNAL_BYTES_A_NODE = 500e-6;

const STEP = {
  five: NODES["6x5"] / NODES["6x4"],
  six: NODES["6x6"] / NODES["6x5"],
  sevenPits: NODES["7x4"] / NODES["7x3"],
};

const figure = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

function bytes(count: number): string {
  const power = Math.floor(Math.log10(count) / 3);
  return `${Number((count / 1000 ** power).toPrecision(2))} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

function rowOf(pits: number, seeds: number, range: [number, number]): string[] {
  const both = (tell: (nodes: number) => string): string => range.map(tell).join(" to ");
  return [
    `Kalah(${pits},${seeds})`,
    both((nodes) => figure.format(nodes)),
    both((nodes) => roughly((nodes / NODES["6x6"]) * SIX_BY_SIX_SECONDS)),
    both((nodes) => bytes(nodes * JOURNAL_BYTES_A_NODE)),
    bytes(positionsUpTo(2 * pits * seeds - ABOVE_TABLE, pits)),
  ];
}

const METHOD = `These are extrapolations, not measurements. On one thread and in 4 GiB, the current code proved Kalah(6,6) again from nothing in ${figure.format(NODES["6x6"])} nodes and ${roughly(SIX_BY_SIX_SECONDS)} (\`npm run bench -- forecast --long\`).
On 6 pits, a fifth seed made [the proof](forecast.md) ${times(STEP.five)} larger and a sixth ${times(STEP.six)}. On 7 pits, a fourth made it ${times(STEP.sevenPits)} larger. The sixth is the only step at which the endgame table could no longer grow, so **the high figures are the likelier**.

- **Time.** The low figure repeats the mean step on that many pits. The high one grows by as much for each seed on the board as that sixth step did. A start with a wide margin would be far easier than either.
- **Memory.** A worker needs 4 GiB whatever the start, which holds a table to 26 seeds on 6 pits, or to 21 on 7. The coordinator holds the journal in memory, and \`compact\` shrinks it between runs. The last column is a table that comes as near to the start as Kalah(6,6)'s did, which this program cannot use.
- **Workers.** In [a simulation of Kalah(6,6)](queue.md), 64 workers are well used, and 256 add little: that proof is too short for them. The coordinator takes about 5 ms for a job that takes a worker about a second, and jobs grow with more than 64 workers. So Kalah(6,7) should keep 64 to 200 workers busy, which at the high figure is about two hours on 64. No run has had more than two real workers. Kalah(7,7) would take 200 workers months at the high figure, and its journal would not fit a coordinator.`;

export function nextStarts(): Section {
  const forEachSeed = STEP.six ** (1 / 12);
  return {
    title: "What Kalah(6,7) and Kalah(7,7) would take",
    method: METHOD,
    head: ["Start", "Nodes", "Processor time", "Journal", "A table to match"],
    rows: [
      rowOf(6, 7, [NODES["6x6"] * Math.sqrt(STEP.five * STEP.six), NODES["6x6"] * STEP.six]),
      rowOf(7, 7, [NODES["7x4"] * STEP.sevenPits ** 3, NODES["7x4"] * forEachSeed ** (3 * 14)]),
    ],
  };
}
