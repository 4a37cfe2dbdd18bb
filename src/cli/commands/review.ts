import { type Command, Option } from "commander";
import { reviewRequest } from "../../engine/request.js";
import { InputError } from "../../game/errors.js";
import { stateOf } from "../../game/game.js";
import { fieldsOf } from "../../game/notation.js";
import { voiceAtStart } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { type MoveReview, reviewColumns, reviewedMoveColumns } from "../columns.js";
import { addFlags, depthFlag, examples, type Flags, pieFlag, searchFlags, voiceOf } from "../flags.js";
import { explainedIn, ReviewTotals, summariseReview, tellGameBriefly, tellReview } from "../review-text.js";

function review(flags: Flags & { steps?: boolean }): Promise<void> {
  const totals = new ReviewTotals();
  return answerAll<MoveReview>(flags, {
    call: "review",
    check({ moves = "" }) {
      if (fieldsOf(String(moves)).length === 0)
        throw new InputError("move", "a review needs the moves of a game: give --moves, or a column called moves");
    },
    async ask(game, { depth }, solver, limits) {
      const answer = await solver.run(reviewRequest(game, depth), limits);
      return flags.zeroBased ? explainedIn(voiceAtStart(voiceOf(flags), game.start), answer, game) : answer;
    },
    isProven: (answer) => answer.complete,
    columns: flags.steps ? reviewedMoveColumns : reviewColumns,
    rowsOf: (answer, game) =>
      flags.steps
        ? answer.moves.map((move, index) => ({
            ...answer,
            pie: undefined,
            ...stateOf(game, index),
            moves: [move],
            moveNumber: index + 1,
          }))
        : [answer],
    tell(answer, voice, game) {
      totals.add(answer);
      return [drawState(answer, voice), ...tellReview(answer, voice, game, flags.steps)];
    },
    tellBriefly: flags.steps
      ? undefined
      : (answer, voice, game) => {
          totals.add(answer);
          return tellGameBriefly(answer, voice, game);
        },
    closing: (voice) => totals.tell(voice, flags.steps),
    summarise: summariseReview,
  });
}

export function defineReview(command: Command): void {
  const games = new Option("--games <path>", "review each line's moves; - for standard input").conflicts([
    "moves",
    "file",
  ]);
  const steps = new Option("--steps", "every mistake of every game; with --csv, a row for each move");
  addFlags(command, [games, steps, depthFlag()], searchFlags("standard"), [pieFlag()])
    .description("each of --moves against the best move, mistakes explained")
    .addHelpText("after", examples("review --moves 3,6,2,1,4", "review --games games.txt --csv"))
    .action(review);
}
