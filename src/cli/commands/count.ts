import type { Command } from "commander";
import type { CountAnswer } from "../../engine/request.js";
import { stateInPlay } from "../../game/game.js";
import { counted, withCommas } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { countColumns } from "../columns.js";
import { addFlags, examples, type Flags, numberFlag, searchFlags } from "../flags.js";
import { bold, table, wrap } from "../output.js";

const LONGEST_BAR = 40;

function drawHistogram(scores: Record<number, number>): string {
  const largest = Math.max(...Object.values(scores));
  const rows = Object.entries(scores).map(([score, turns]) => [
    score,
    withCommas(turns),
    "█".repeat(Math.round((LONGEST_BAR * turns) / largest)) || "▏",
  ]);
  return table(["Score", "Turns", ""], rows, "rrl");
}

function describeCounts({ turns, wins, target, complete }: CountAnswer): string {
  const goal = target === undefined ? "Winning" : `Scoring ${target} or more`;
  const share = turns > 0 ? ` (${((100 * wins) / turns).toFixed(1)}%)` : "";
  const total = bold(`${counted(turns, "complete turn")}${complete ? "" : " so far"}.`);
  return `${total}\n${wrap(`${goal}: ${withCommas(wins)}${share}.`)}`;
}

function count(flags: Flags): Promise<void> {
  return answerAll<CountAnswer>(flags, {
    call: "countTurns",
    ask: (game, { target }, solver, limits) => solver.run({ call: "countTurns", ...stateInPlay(game), target }, limits),
    isProven: (answer) => answer.complete,
    columns: countColumns,
    tell: (answer, voice) => [drawState(answer, voice), describeCounts(answer), drawHistogram(answer.scores)],
    summarise: ({ turns }) => `${counted(turns, "turn")} so far`,
  });
}

export function defineCount(command: Command): void {
  const target = numberFlag("--target <score>", "count the turns that reach this score, in place of wins");
  addFlags(command, [target], searchFlags("relay"))
    .description("count the complete turns, their wins and their scores")
    .addHelpText("after", examples("count --seeds 7", "count --variant avalanche --target 40 --json"))
    .action(count);
}
