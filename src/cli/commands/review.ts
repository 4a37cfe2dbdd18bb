import type { Command } from "commander";
import type { ReviewAnswer } from "../../engine/solver.js";
import { answerAll } from "../answer.js";
import { drawSituation } from "../board.js";
import { reviewColumns } from "../columns.js";
import { addFlags, examples, type Flags, searchFlags } from "../flags.js";
import { summariseReview, tellReview } from "../review-text.js";

function review(flags: Flags): Promise<void> {
  return answerAll<ReviewAnswer>(flags, {
    variant: "standard",
    ask: (game, solver, limits) => solver().review(game, limits),
    isProven: (answer) => answer.complete,
    columns: reviewColumns,
    tell: (answer, voice, game) => [drawSituation(answer, voice), ...tellReview(answer, voice, game)],
    summarise: summariseReview,
  });
}

export function defineReview(command: Command): void {
  addFlags(command, searchFlags("standard"))
    .description("each of --moves against the best move, mistakes marked")
    .addHelpText(
      "after",
      examples("review --moves 3,6,2,1,4", "review --variant avalanche --seeds 3 --moves 5,1 --json"),
    )
    .action(review);
}
