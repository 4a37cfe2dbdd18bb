import { type Command, Option } from "commander";
import { checkTime, Deadline } from "../../engine/limits.js";
import { stateInPlay } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { shownPit } from "../../game/position.js";
import { flagOf, overridesOf, RULE_OPTIONS } from "../../game/rules.js";
import { gameFor } from "../../library/question.js";
import { findPositions, type PositionsQuery, USUAL_COUNT } from "../../opponent/positions.js";
import { openEngine } from "../../solvers/engines.js";
import { counted } from "../../text/narration.js";
import { EXIT } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  exactFlag,
  examples,
  type Flags,
  jsonFlag,
  numberFlag,
  positionFlags,
  randomSeedFlag,
  resourceFlags,
  ruleFlags,
  timeOf,
  voiceOf,
} from "../flags.js";
import { drained, print, warn } from "../output.js";

async function positions(flags: Flags & PositionsQuery): Promise<void> {
  const { firstPit } = voiceOf(flags);
  const start = stateInPlay(gameFor("positions", flags, warn));
  // Rules that were asked for go with each line, so that --file reads it back as the same question.
  const pairs = [
    ["variant", start.rules.variant],
    ...overridesOf(start.rules).map(([name, value]) => [flagOf(name), value]),
  ];
  const rules = RULE_OPTIONS.some((name) => flags[name] !== undefined) ? pairs.map((pair) => pair.join("=")) : [];
  const time = timeOf(flags);
  if (time !== undefined) checkTime(time);
  const deadline = new Deadline((flags.puzzles ? undefined : time) ?? Number.POSITIVE_INFINITY);
  const solver = await openEngine({ ...flags, onNote: warn });
  // The lines that are found before the event loop next turns go out in one write.
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) print(lines.splice(0).join("\n"));
  };
  let printed = 0;
  try {
    for await (const state of findPositions(start, flags, solver, deadline, time)) {
      printed++;
      const { position, toMove, best } = state;
      if (lines.length === 0) setImmediate(flush);
      lines.push(
        flags.json
          ? JSON.stringify({ ...state, best: best && shownPit(best, firstPit), zeroBased: flags.zeroBased })
          : [formatPosition(position), toMove, ...rules].join(" "),
      );
      await drained();
    }
  } finally {
    flush();
    await solver.close();
  }
  if (printed === (flags.count ?? USUAL_COUNT)) return;
  warn(`the time ran out after ${counted(printed, "position")}`);
  process.exitCode = EXIT.timeRanOut;
}

export function definePositions(command: Command): void {
  const own = [
    numberFlag("--count <n>", `how many (default: ${USUAL_COUNT})`),
    new Option("--seeds-left <range>", "the seeds still in the pits, such as 10-20 (default: any)"),
    new Option("--undecided", "none that is decided, has one legal move, or repeats another's pits"),
    new Option("--puzzles", "only positions with one winning move, which does not bank the most"),
    randomSeedFlag("give the same positions again"),
    numberFlag("--time <seconds>", "stop then; with --puzzles, the most for each proof (default: no limit; 30)"),
    exactFlag(),
    jsonFlag(),
  ];
  addFlags(command, own, ruleFlags("standard"), positionFlags(), resourceFlags(), cacheFlags())
    .description("different positions from random play, one a line")
    .addHelpText(
      "after",
      examples(
        "positions --count 1000 --seeds-left 4-20 | mancala-solve analyze --file - --csv",
        "positions --puzzles --count 1 --random-seed 20270101 --json",
      ),
    )
    .action(positions);
}
