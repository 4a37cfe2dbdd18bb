import assert from "node:assert/strict";
import type { AnalysisAnswer, LinesAnswer } from "../../src/engine/solver.js";
import { commandWithMemory, reference, timed } from "../measure.js";
import { megabytes, millions, type Section, seconds } from "../report.js";
import type { StartRow } from "./perfect-play.js";

/** The longest proofs: minutes each. */
export async function* records(): AsyncGenerator<Section> {
  const rows = [];
  for (const { variant, pits, seeds, value } of reference<StartRow>("start-values").filter(
    (row) => row.pits >= 5 && row.seeds >= 4,
  )) {
    const flags = `--variant ${variant} --pits ${pits} --seeds ${seeds} --best --exact --no-cache --memory 4G`;
    const run = await timed(() => commandWithMemory<AnalysisAnswer>(`analyze ${flags}`));
    const { answer, bytes } = run.result;
    assert.deepEqual([answer.value, answer.proven], [value, true]);
    rows.push([
      `${variant} ${pits} × ${seeds}`,
      `+${value}`,
      String(answer.best),
      seconds(run.seconds),
      millions(answer.stats.nodes),
      megabytes(bytes),
    ]);
  }
  yield {
    title: "Solved starts",
    method:
      "`analyze --best --exact --no-cache --memory 4G` as a whole process, once. Each value is the published one.",
    head: ["Start", "Value", "Best pit", "Time", "Nodes", "Memory"],
    rows,
  };

  const run = await timed(() => commandWithMemory<LinesAnswer>("--pits 8 --seeds 8 --find max --exact --memory 4G"));
  const { max } = run.result.answer;
  assert(max?.proven && max.score === max.bound);
  yield {
    title: "The shortest best first turn on 8 × 8",
    method: `\`--pits 8 --seeds 8 --find max --exact --memory 4G\` as a whole process, once. The line is ${max.moves}.`,
    head: ["Score", "Moves", "Time", "Memory"],
    rows: [[String(max.score), String(max.moves.length), seconds(run.seconds), megabytes(run.result.bytes)]],
  };
}
