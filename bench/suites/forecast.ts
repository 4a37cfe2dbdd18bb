// How well an analysis forecasts the time that it has left.

import assert from "node:assert/strict";
import { describeForecast } from "../../src/cli/status-line.js";
import type { Forecast } from "../../src/engine/progress.js";
import { openEngine } from "../../src/solvers/engines.js";
import { gameOf, type Settings } from "../measure.js";
import { millions, type Section, seconds } from "../report.js";

/** Each has its variant, pits, seeds and value. */
const STARTS = [
  ["standard", 6, 4, 8],
  ["standard", 6, 5, 10],
  ["standard", 7, 3, 4],
  ["standard", 7, 4, 10],
  ["standard", 8, 3, 4],
  ["standard", 5, 7, 2],
  ["empty-capture", 5, 7, 2],
  ["standard", 5, 8, 0],
  ["empty-capture", 5, 8, 0],
] as const;
const LONG_START = ["standard", 6, 6, 4] as const;
/** The forecast is shown as it stood after these shares of the time. */
const SHOWN_AT = [0.25, 0.75];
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

  const proof = [`${variant} ${pits} × ${seeds}`, millions(stats.nodes), seconds(stats.seconds)];
  const misses = told
    .map(({ least, most, at }) => ({ least, most, left: stats.seconds - at }))
    .filter(({ left }) => left >= MIN_JUDGED_SECONDS)
    .map(({ least, most, left }) => Math.max(1, least / left, left / most));
  if (misses.length === 0) return [...proof, "", "", "", ""];
  const shown = SHOWN_AT.map((share) => told.find(({ at }) => at >= share * stats.seconds));
  const worst = misses.reduce((a, b) => Math.max(a, b));
  return [
    ...proof,
    ...shown.map((forecast) => (forecast ? describeForecast(forecast) : "")),
    `${Math.floor((100 * misses.filter((miss) => miss === 1).length) / misses.length)}%`,
    worst > 1 ? `${worst.toFixed(1)}×` : "none",
  ];
}

export async function* forecast({ long }: Settings): AsyncGenerator<Section> {
  const rows = [];
  for (const start of [...STARTS, ...(long ? [LONG_START] : [])]) rows.push(await rowOf(start));
  yield {
    title: "The time left",
    method: `The best move of each start from nothing, on one thread and in 4 GiB, once. Each forecast with at least ${MIN_JUDGED_SECONDS} s to go is compared with the time that was really left. A miss is how many times that lay outside the range. The forecast's constants were tuned on other runs of these starts. Under \`--long\` it adds Kalah(6,6).`,
    head: ["Start", "Nodes", "Time", "After a quarter", "After three quarters", "In range", "Worst miss"],
    rows,
  };
}
