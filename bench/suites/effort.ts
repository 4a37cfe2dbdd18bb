// Each choice of src/engine/effort.ts, with and without, on positions that it was not tuned on.

import { EFFORT, type Effort } from "../../src/engine/effort.js";
import { sum } from "../../src/game/position.js";
import { WORKLOADS, type Workload } from "../effort-workloads.js";
import type { Section } from "../report.js";

const NEVER = Number.POSITIVE_INFINITY;

/** A choice, the settings that switch it off, and the work that it is meant for. */
type Choice = [name: string, without: Partial<Effort>, ...work: (keyof typeof WORKLOADS)[]];

const CHOICES: Choice[] = [
  ["Give up on a proof that is out of reach (`outOfReach`)", { outOfReach: NEVER }, "hopeless"],
  ["Prove the outcome first (`quickProofShare`)", { quickProofNodes: NEVER, quickProofShare: NEVER }, "cutShort"],
  ["Even with no time limit (`quickProofNodes`)", { quickProofNodes: NEVER }, "aborted"],
  ["But not in a quick proof", { quickProofNodes: 0 }, "proofs"],
  ["Try a small proof first (`smallProofNodes`)", { smallProofNodes: 0 }, "file"],
  ["But only near the table (`smallProofSeeds`)", { smallProofSeeds: NEVER }, "hurried"],
  ["Give each thread positions of its own (`batchProofSeeds`)", { batchProofSeeds: 0 }, "batches"],
  ["For longer than a single small proof (`batchProofNodes`)", { batchProofNodes: EFFORT.smallProofNodes }, "batches"],
  ["Keep estimating (`usualEstimate`)", { usualEstimate: 0 }, "aborted"],
  ["More at first (`earlyEstimate`)", { earlyEstimate: EFFORT.usualEstimate }, "cutShort", "quickProofs"],
  ["More near the end (`lateEstimate`)", { lateEstimate: EFFORT.usualEstimate }, "cutShort"],
  ["A short first round (`firstRoundSeconds`)", { firstRoundSeconds: 0 }, "review"],
  ["Grow the table by the forecast (`tableShareOfExpected`)", { tableShareOfExpected: 0 }, "proofs"],
  [
    "But trust it only as the work bears it out (`maxForecastRatio`)",
    { maxForecastRatio: NEVER },
    "lopsided",
    "proofs",
  ],
  ["Grow it by the work done (`tableShareOfSearched`)", { tableShareOfSearched: 0 }, "proofs"],
  ["Always build a little (`minTableBudget`)", { minTableBudget: 0 }, "quickProofs"],
  ["Limit the table's time (`tableShareOfTime`)", { tableShareOfTime: NEVER }, "cutShort"],
  ["Grow it for later positions (`expectsMorePositions`)", { expectsMorePositions: false }, "file"],
  ["Split a probe early (`minBudget`)", { minBudget: EFFORT.maxBudget }, "proofs"],
  ["Let budgets grow (`budgetShareOfWork`)", { budgetShareOfWork: 0 }, "longProofs"],
  ["Split a huge probe at once (`tooLargeBudget`)", { tooLargeBudgets: NEVER }, "longProofs", "queue"],
];

/** Runs each case under all the settings in turn, so that a slow spell of the machine falls on all. Gives each one's totals. */
async function totalsOn({ cases, rounds = 1 }: Workload, settings: Effort[]): Promise<number[][]> {
  const results: number[][][] = settings.map(() => []);
  for (const [place, run] of (await cases()).entries()) {
    const best: number[][] = [];
    for (let round = 0; round < rounds; round++) {
      // The first run of a case is a little slower, so the settings take turns to go first.
      for (const turn of settings.keys()) {
        const index = (place + turn) % settings.length;
        const figures = await run(settings[index] ?? EFFORT);
        if ((figures[0] ?? 0) < (best[index]?.[0] ?? NEVER)) best[index] = figures;
      }
    }
    for (const [index, figures] of best.entries()) results[index]?.push(figures);
  }
  return results.map((rows) => (rows[0] ?? []).map((_, column) => sum(rows.map((row) => row[column] ?? 0))));
}

export async function* effort(): AsyncGenerator<Section> {
  const rows = new Map<Choice, string[][]>(CHOICES.map((choice) => [choice, []]));
  for (const [key, workload] of Object.entries(WORKLOADS)) {
    const choices = CHOICES.filter(([, , ...work]) => work.includes(key as never));
    const settings = [EFFORT, ...choices.map(([, without]) => ({ ...EFFORT, ...without }))];
    const [usual = "", ...others] = (await totalsOn(workload, settings)).map(workload.describe);
    for (const [index, choice] of choices.entries())
      rows.get(choice)?.push([choice[0], workload.name, usual, others[index] ?? ""]);
  }
  const intro =
    "The choices are the constants of `src/engine/effort.ts`. Each search starts from nothing, in 1 GB and, except for the batches, on one thread. The positions come from random games, and every second one asks for the best move alone. Where the time runs out, a cell gives the values and outcomes that were proven, and the mean depth of the estimates.";
  const workloads = Object.values(WORKLOADS).map(({ name, method }) => `- **${name}:** ${method}`);
  yield {
    title: "With and without each choice",
    method: `${intro}\n\n${workloads.join("\n")}`,
    head: ["Choice", "Work", "With it", "Without"],
    rows: [...rows.values()].flat(),
  };
}
