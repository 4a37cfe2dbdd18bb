import { type Command, Option } from "commander";
import type { PerftAnswer, PerftQuery } from "../../engine/request.js";
import { stateInPlay } from "../../game/game.js";
import { shownPit } from "../../game/position.js";
import { type Voice, withCommas } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { perftColumns } from "../columns.js";
import {
  addFlags,
  answerFlags,
  examples,
  type Flags,
  numberFlag,
  positionFlags,
  resourceFlags,
  ruleFlags,
  timeFlags,
} from "../flags.js";
import { table } from "../output.js";

function drawCounts({ counts, divide }: PerftAnswer, { firstPit }: Voice): string[] {
  const depths = counts.map((count, ply) => [ply + 1, withCommas(count)]);
  const pits = divide?.map(({ pit, count }) => [shownPit(pit, firstPit), withCommas(count)]);
  return [
    table(["Depth", "Sequences"], depths, "rr"),
    ...(pits ? [table(["First pit", `At depth ${counts.length}`], pits, "rr")] : []),
  ];
}

function perft(flags: Flags & PerftQuery): Promise<void> {
  const { depth, divide } = flags;
  return answerAll<PerftAnswer>(flags, {
    call: "perft",
    ask: (game, _query, solver, limits) => solver.run({ call: "perft", ...stateInPlay(game), depth, divide }, limits),
    isProven: (answer) => answer.complete,
    columns: (voice) => perftColumns(voice, divide),
    tell: (answer, voice) => [drawState(answer, voice), ...drawCounts(answer, voice)],
  });
}

export function definePerft(command: Command): void {
  const own = [
    numberFlag("--depth <n>", "the longest sequences to count; every choice is a move").makeOptionMandatory(),
    new Option("--divide", "also count them for each first move"),
  ];
  addFlags(command, own, ruleFlags("standard"), positionFlags(), answerFlags(), timeFlags(), resourceFlags())
    .description("count move sequences, to check an engine's rules")
    .addHelpText("after", examples("perft --depth 9", "perft --depth 6 --moves 3,6 --divide"))
    .action(perft);
}
