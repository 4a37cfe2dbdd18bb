import { type Command, Option } from "commander";
import { type ReviewAnswer, reviewRequest } from "../../engine/request.js";
import { InputError } from "../../game/errors.js";
import { fieldsOf } from "../../game/notation.js";
import type { PitOrSwap } from "../../game/position.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { reviewColumns } from "../columns.js";
import { addFlags, depthFlag, examples, type Flags, pieFlag, searchFlags } from "../flags.js";
import { ReviewTotals, summariseReview, tellReview } from "../review-text.js";

function review(flags: Flags & { depth?: number }): Promise<void> {
  const totals = new ReviewTotals();
  return answerAll<ReviewAnswer<PitOrSwap>>(flags, {
    variant: "standard",
    takesPie: true,
    isReview: true,
    check({ moves = "" }) {
      if (fieldsOf(String(moves)).length === 0)
        throw new InputError("move", "a review needs the moves of a game: give --moves, or a column called moves");
    },
    ask: (game, solver, limits) => solver.run(reviewRequest(game, flags.depth), limits),
    isProven: (answer) => answer.complete,
    columns: reviewColumns,
    tell(answer, voice, game) {
      totals.add(answer);
      return [drawState(answer, voice), ...tellReview(answer, voice, game)];
    },
    closing: (voice) => totals.tell(voice),
    summarise: summariseReview,
  });
}

export function defineReview(command: Command): void {
  const games = new Option("--games <path>", "review each line's moves; - for standard input").conflicts([
    "moves",
    "file",
  ]);
  addFlags(command, [games, depthFlag()], searchFlags("standard"), [pieFlag()])
    .description("each of --moves against the best move, mistakes marked")
    .addHelpText("after", examples("review --moves 3,6,2,1,4", "review --games games.txt --csv"))
    .action(review);
}
