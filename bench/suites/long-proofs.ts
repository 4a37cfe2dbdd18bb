import assert from "node:assert/strict";
import type { AnalysisAnswer, LinesAnswer } from "../../src/engine/request.js";
import { signed } from "../../src/text/values.js";
import { command, commandWithMemory, reference, timed } from "../measure.js";
import { megabytes, millions, type Section, seconds } from "../report.js";
import type { StartRow } from "./perfect-play.js";

const EIGHT_BY_EIGHT = "--pits 8 --seeds 8 --find max --exact --memory 4G";
/** Each start's flags, by the name of its journal. */
const STARTS = {
  "mangala-6x4": "--variant mangala",
  "kalah-6x4-finisher": "--variant standard --leftovers finisher",
};

async function otherRules(): Promise<Section> {
  const rows = [];
  for (const [name, flags] of Object.entries(STARTS)) {
    const run = await timed(() => command<AnalysisAnswer>(`analyze ${flags} --exact --memory 4G`));
    const { complete, value, best, moves = [], stats } = run.result;
    assert(complete);
    const values = moves.map((move) => signed(move.value)).join(", ");
    const proof = [seconds(run.seconds), millions(stats.nodes), `[${name}.jsonl](${name}.jsonl)`];
    rows.push([`\`${flags}\``, signed(value), String(best), values, ...proof]);
  }
  return {
    title: "Every first move",
    method: "6 × 4: `analyze --exact --no-cache --memory 4G` as a whole process, once. `verify` checks a journal.",
    head: ["Rules", "Value", "Best pit", "Pits 1 to 6", "Time", "Nodes", "Journal"],
    rows,
  };
}

/** The longest proofs that a benchmark can afford to make again. */
export async function* longProofs(): AsyncGenerator<Section> {
  const rows = [];
  for (const { variant, pits, seeds, value } of reference<StartRow>("start-values").filter(
    (row) => row.pits >= 5 && row.seeds >= 4 && !(row.variant === "standard" && row.pits === 6 && row.seeds === 4),
  )) {
    const flags = `--variant ${variant} --pits ${pits} --seeds ${seeds} --best --exact --no-cache --memory 4G`;
    const run = await timed(() => commandWithMemory<AnalysisAnswer>(`analyze ${flags}`));
    const { answer, bytes } = run.result;
    assert.deepEqual([answer.value, answer.proven], [value, true]);
    rows.push([
      `${variant} ${pits} × ${seeds}`,
      signed(value),
      String(answer.best),
      seconds(run.seconds),
      millions(answer.stats.nodes),
      megabytes(bytes),
    ]);
  }
  yield {
    title: "Solved starts",
    method:
      "`analyze --best --exact --no-cache --memory 4G` as a whole process, once. Each value is the published one. [Kalah(6,4)](perfect-play.md#kalah64) has its own table.",
    head: ["Start", "Value", "Best pit", "Time", "Nodes", "Memory"],
    rows,
  };

  yield await otherRules();

  const run = await timed(() => commandWithMemory<LinesAnswer>(EIGHT_BY_EIGHT));
  const { max } = run.result.answer;
  assert(max?.proven && max.score === max.bound);
  yield {
    title: "The shortest best first turn on 8 × 8",
    method: `\`${EIGHT_BY_EIGHT}\` as a whole process, once. The line is ${max.moves}. \`mancala-solve verify results/relay-8x8.jsonl\` checks its journal.`,
    head: ["Score", "Moves", "Time", "Memory"],
    rows: [[String(max.score), String(max.moves.length), seconds(run.seconds), megabytes(run.result.bytes)]],
  };
}
