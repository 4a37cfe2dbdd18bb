import type { Command } from "commander";
import { InputError } from "../../game/errors.js";
import { type Replay, replayOf, stateOf } from "../../game/game.js";
import { nameOf } from "../../game/move.js";
import { formatPosition } from "../../game/notation.js";
import type { PitOrSwap } from "../../game/position.js";
import { VARIANT_NAMES } from "../../game/rules.js";
import { describeResult, voiceAfter } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { replayColumns } from "../columns.js";
import { addFlags, answerFlags, examples, type Flags, pieFlag, positionFlags, ruleFlags } from "../flags.js";
import { drawSteps } from "../steps.js";

function replay(flags: Flags): Promise<void> {
  return answerAll<Replay<PitOrSwap>>(flags, {
    call: "replay",
    check({ variant, rules }) {
      if ((variant ?? rules) !== undefined) return;
      throw new InputError("option", `replay needs --variant, as the same moves differ: ${VARIANT_NAMES.join(", ")}`);
    },
    ask: async (game) => replayOf(game),
    isProven: () => true,
    columns: replayColumns,
    tell: ({ steps, position, toMove }, voice, game) => [
      drawState(stateOf(game, 0), voice),
      ...drawSteps(game.rules, steps, voice),
      toMove === null
        ? `Final tally: ${describeResult(position, voiceAfter(voice, steps))}.`
        : `Position: ${formatPosition(position)}, ${nameOf(toMove)} to move.`,
    ],
  });
}

export function defineReplay(command: Command): void {
  addFlags(command, ruleFlags(), [pieFlag()], positionFlags(), answerFlags())
    .description("draw and explain each of --moves")
    .addHelpText("after", examples("replay --variant relay --moves 2,1,5,1,2,6", "replay --variant kalah --moves 36-2"))
    .action(replay);
}
