import { type Command, Option } from "commander";
import type { AnalysisAnswer, AnalysisQuery } from "../../engine/request.js";
import { stateInPlay } from "../../game/game.js";
import { playLine } from "../../game/move.js";
import { formatMoves } from "../../game/move-list.js";
import type { PitOrSwap } from "../../game/position.js";
import { describeResult, type Voice, voiceAfter } from "../../text/narration.js";
import { nameTurns } from "../../text/turns.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { analysisColumns } from "../columns.js";
import { addFlags, depthFlag, examples, type Flags, pieFlag, searchFlags } from "../flags.js";
import { describeBest, describeOutcome, describeTurn, drawMoveValues, summariseBest } from "../move-values.js";
import { dim, wrapList } from "../output.js";
import { drawSteps } from "../steps.js";

interface AnalyzeFlags extends Flags, AnalysisQuery {
  steps?: boolean;
}

function tellLine(answer: AnalysisAnswer<PitOrSwap>, voice: Voice): string {
  const pits = answer.line.map(({ pit }) => pit);
  const moves = playLine(answer.rules, answer, pits);
  const last = moves.at(-1);
  return [
    `${answer.proven ? "Main" : "Expected"} line, turn by turn:`,
    wrapList(nameTurns(moves, voice)),
    ...(answer.proven && last?.toMove === null
      ? [`It ends: ${describeResult(last.position, voiceAfter(voice, moves))}.`]
      : []),
    dim(`As a list of moves: ${formatMoves(pits, voice.firstPit)}`),
  ].join("\n");
}

function tellAnalysis(
  answer: AnalysisAnswer<PitOrSwap>,
  voice: Voice,
  { outcome: isOutcomeOnly, steps }: AnalyzeFlags,
): string[] {
  return [
    drawState(answer, voice),
    ...describeTurn(answer, voice),
    (isOutcomeOnly && answer.outcome ? describeOutcome : describeBest)(answer, voice),
    ...(answer.moves ? [drawMoveValues(answer, voice)] : []),
    ...(steps ? drawSteps(answer.rules, playLine(answer.rules, answer, answer.turn), voice) : []),
    ...(isOutcomeOnly ? [] : [tellLine(answer, voice)]),
  ];
}

function analyze(flags: AnalyzeFlags): Promise<void> {
  const { best, outcome } = flags;
  return answerAll<AnalysisAnswer<PitOrSwap>>(flags, {
    call: "analyze",
    ask: (game, { depth }, solver, limits, positionsToCome) =>
      solver.run(
        Object.assign(stateInPlay(game), { call: "analyze", best, outcome, depth, positionsToCome } as const),
        limits,
      ),
    isProven: (answer) => answer.complete,
    columns: (voice) => analysisColumns(voice, (flags.pie ?? flags.file) !== undefined),
    tell: (answer, voice, game) => tellAnalysis(answer, voiceAfter(voice, game.moves), flags),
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
      new Option("--steps", "draw and explain each move of the best turn"),
      depthFlag(),
    ],
    searchFlags("standard"),
    [pieFlag()],
  )
    .description("the value of every move under perfect play")
    .addHelpText(
      "after",
      examples("analyze --best", "analyze --position 0,3,0,2,0,3/14/0,1,3,0,1,7/14", "analyze --seeds 7 --time 5"),
    )
    .action(analyze);
}
