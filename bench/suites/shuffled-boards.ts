// How soon a phone player hears who wins.

import assert from "node:assert/strict";
import type { AnalysisAnswer } from "../../src/engine/request.js";
import { command, type Settings, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";
import { PHONE_GAMES, shuffledBoards } from "../shuffled.js";

export async function outcomes({ long }: Settings): Promise<Section> {
  const boards = shuffledBoards(long ? 100 : 5);
  const rows = [];
  for (const [name, { variant }] of Object.entries(PHONE_GAMES)) {
    const runs = [];
    for (const board of boards) {
      runs.push(
        await timed(() => command<AnalysisAnswer>(`analyze --outcome --exact --variant ${variant} --position`, board)),
      );
    }
    assert(runs.every(({ result }) => result.outcome !== null));
    const sorted = runs.map((run) => run.seconds).sort((a, b) => a - b);
    const at = (share: number): string => seconds(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
    const drawn = runs.filter(({ result }) => result.outcome === "draw").length;
    rows.push([name, at(0.5), at(0.9), at(1), String(sorted.filter((time) => time < 1).length), String(drawn)]);
  }
  return {
    title: "Who wins a shuffled board",
    method: `\`analyze --outcome\` as a whole process from nothing, on ${boards.length} boards with 1 to 7 seeds in a pit and 24 in a row. A draw needs the proof of the exact value.`,
    head: ["Game", "Median", "Nine in ten", "Worst", "Under 1 s", "Drawn"],
    rows,
  };
}
