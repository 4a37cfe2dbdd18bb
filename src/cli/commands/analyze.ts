import { type Command, Option } from "commander";
import type { AnalysisQuery } from "../../engine/minimax/analysis.js";
import type { LineMove } from "../../engine/minimax/estimate.js";
import type { AnalysisAnswer } from "../../engine/solver.js";
import { puzzleOf } from "../../game/game.js";
import { playLine } from "../../game/move.js";
import { formatMoves } from "../../game/move-list.js";
import { describeResult, type Voice } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawSituation } from "../board.js";
import { analysisColumns } from "../columns.js";
import { addFlags, examples, type Flags, searchFlags } from "../flags.js";
import { describeBest, describeOutcome, drawMoveValues, summariseBest } from "../move-values.js";
import { wrap } from "../output.js";

/** A turn's moves are joined by commas, and turns are set apart by spaces, so that the line can follow --moves. */
function formatTurns(line: readonly LineMove[], voice: Voice): string {
  const separator = (index: number): string => (line[index]?.player === line[index - 1]?.player ? "," : " ");
  return line
    .map(({ pit }, index) => separator(index) + formatMoves([pit], voice.firstPit))
    .join("")
    .trim();
}

function tellLine(answer: AnalysisAnswer, voice: Voice): string {
  const last = playLine(
    answer.rules,
    answer,
    answer.line.map(({ pit }) => pit),
  ).at(-1);
  const title = `${answer.proven ? "Main" : "Expected"} line, turn by turn from ${voice.names[answer.toMove]}:`;
  const ending = answer.proven && last?.toMove === null ? `\nIt ends: ${describeResult(last.position, voice)}.` : "";
  return `${title}\n${wrap(formatTurns(answer.line, voice), "  ")}${ending}`;
}

function analyze(flags: Flags & AnalysisQuery): Promise<void> {
  return answerAll<AnalysisAnswer>(flags, {
    variant: "standard",
    ask: (game, solver, limits) =>
      solver().analyze(puzzleOf(game), { best: flags.best, outcome: flags.outcome, ...limits }),
    isProven: (answer) => answer.complete,
    columns: analysisColumns,
    tell: (answer, voice) => [
      drawSituation(answer, voice),
      (flags.outcome && answer.outcome ? describeOutcome : describeBest)(answer, voice),
      ...(answer.moves ? [drawMoveValues(answer, voice)] : []),
      ...(flags.outcome ? [] : [tellLine(answer, voice)]),
    ],
    summarise: summariseBest,
    announce: (soFar, voice) =>
      soFar.outcome && !soFar.proven ? `${describeOutcome(soFar, voice)} Working out the margin…` : undefined,
  });
}

export function defineAnalyze(command: Command): void {
  addFlags(
    command,
    [
      new Option("--best", "work out only the best move"),
      new Option("--outcome", "prove only who wins, and by which move"),
    ],
    searchFlags("standard"),
  )
    .description("the value of every move under perfect play")
    .addHelpText(
      "after",
      examples("analyze --best", "analyze --position 0,3,0,2,0,3/14/0,1,3,0,1,7/14", "analyze --seeds 6 --time 5"),
    )
    .action(analyze);
}
