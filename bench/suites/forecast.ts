// How well an analysis forecasts the time that it has left.

import assert from "node:assert/strict";
import type { Forecast } from "../../src/engine/progress.js";
import { sum } from "../../src/game/position.js";
import { openEngine } from "../../src/solvers/engines.js";
import { gameOf, type Settings } from "../measure.js";
import type { Section } from "../report.js";

/** Each has its variant, pits, seeds and value. */
const STARTS = [
  ["standard", 6, 5, 10],
  ["standard", 7, 4, 10],
  ["standard", 8, 3, 4],
  ["standard", 5, 7, 2],
  ["empty-capture", 5, 7, 2],
  ["standard", 5, 8, 0],
  ["empty-capture", 5, 8, 0],
] as const;
/** A start that the forecast's constants were not fitted to. */
const LONG_START = ["standard", 8, 4, 4] as const;
/** Times are shown to the nearest 5 s, so a forecast with less than this to go is not judged. */
const MIN_JUDGED_SECONDS = 5;

async function rowOf([variant, pits, seeds, value]: (typeof STARTS)[number] | typeof LONG_START): Promise<string[]> {
  const engine = await openEngine({ workers: 1, memory: "4G", cache: false });
  const told: (Forecast & { at: number })[] = [];
  const { stats, lower, upper } = await engine.run(
    { call: "analyze", ...gameOf({ variant, pits, seeds }), best: true },
    {
      time: Number.POSITIVE_INFINITY,
      onProgress: ({ seconds: at, forecast }) => forecast && told.push({ ...forecast, at }),
    },
  );
  await engine.close();
  assert.deepEqual([lower, upper], [value, value]);

  const start = `${variant} ${pits} × ${seeds}`;
  const judged = told
    .map(({ least, most, at }) => ({ least, most, left: stats.seconds - at }))
    .filter(({ left }) => left >= MIN_JUDGED_SECONDS);
  if (judged.length === 0) return [start, "", "", ""];
  const misses = judged.map(({ least, most, left }) => Math.max(1, least / left, left / most));
  const width = Math.exp(sum(judged.map(({ least, most }) => Math.log(most / least))) / judged.length);
  const worst = misses.reduce((a, b) => Math.max(a, b));
  return [
    start,
    `${Math.floor((100 * misses.filter((miss) => miss === 1).length) / misses.length)}%`,
    worst > 1 ? `${worst.toFixed(1)}×` : "none",
    `${width.toFixed(0)}×`,
  ];
}

export async function* forecast({ long }: Settings): AsyncGenerator<Section> {
  const rows = [];
  for (const start of [...STARTS, ...(long ? [LONG_START] : [])]) rows.push(await rowOf(start));
  yield {
    title: "The time left",
    method: `The best move of each start from nothing, on one thread and in 4 GiB, once. Each forecast with at least ${MIN_JUDGED_SECONDS} s to go is compared with the time that was really left. A miss is the factor by which that lay outside the range, and the width is the geometric mean of the range's high end over its low end. \`--long\` adds 8 × 4, the only one of these starts that the forecast was not fitted to.`,
    head: ["Start", "In range", "Worst miss", "Width"],
    rows,
  };
}
