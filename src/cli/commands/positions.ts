import { setImmediate } from "node:timers/promises";
import { type Command, Option } from "commander";
import { InputError, quoted, wholeNumber } from "../../game/errors.js";
import { makeGame, stateInPlay } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { seedsInPits } from "../../game/position.js";
import { randomFrom } from "../../game/random.js";
import { flagOf, overridesOf, RULE_OPTIONS } from "../../game/rules.js";
import { samplePositions } from "../../game/sample.js";
import { counted } from "../../text/narration.js";
import {
  addFlags,
  examples,
  type Flags,
  jsonFlag,
  numberFlag,
  positionFlags,
  randomSeedFlag,
  ruleFlags,
  voiceOf,
} from "../flags.js";
import { drained, print, warn } from "../output.js";

const USUAL_COUNT = 10;
/** Each is remembered, so that none comes twice. */
const MOST_COUNT = 5_000_000;
/** The event loop turns this often, which is how a closed pipe is noticed. */
const LINES_A_TURN = 256;

interface PositionsFlags extends Flags {
  count?: number;
  seedsLeft?: string;
  randomSeed?: number;
}

function readRange(text: string, seeds: number): [least: number, most: number] {
  const [, least, most = least] = /^\s*(\d+)\s*(?:(?:[-–]|\.\.)\s*(\d+)\s*)?$/.exec(text) ?? [];
  if (least === undefined || Number(least) > Number(most)) {
    throw new InputError("option", `--seeds-left takes a number or a range such as 10-20, not ${quoted(text)}`);
  }
  if (Number(least) > seeds) {
    throw new InputError(
      "option",
      `--seeds-left asks for ${least} or more, but the pits hold ${counted(seeds, "seed")}`,
    );
  }
  return [Number(least), Number(most)];
}

async function positions(flags: PositionsFlags): Promise<void> {
  const count = wholeNumber("count", flags.count ?? USUAL_COUNT, 1, MOST_COUNT);
  const start = stateInPlay(makeGame(flags, "standard", { firstPit: voiceOf(flags).firstPit, onNote: warn }));
  const seeds = seedsInPits(start.position);
  const range = readRange(flags.seedsLeft ?? `0-${seeds}`, seeds);
  // Rules that were asked for go with each line, so that --file reads it back as the same question.
  const pairs = [
    ["variant", start.rules.variant],
    ...overridesOf(start.rules).map(([name, value]) => [flagOf(name), value]),
  ];
  const rules = RULE_OPTIONS.some((name) => flags[name] !== undefined) ? pairs.map((pair) => pair.join("=")) : [];
  let found = 0;
  for (const state of samplePositions(start, range, randomFrom(flags.randomSeed))) {
    print(flags.json ? JSON.stringify(state) : [formatPosition(state.position), state.toMove, ...rules].join(" "));
    if (++found === count) return;
    if (found % LINES_A_TURN === 0) await Promise.all([drained(), setImmediate()]);
  }
  throw new InputError(
    "option",
    `play reached only ${counted(found, "different position")}; widen --seeds-left or ask for fewer`,
  );
}

export function definePositions(command: Command): void {
  const own = [
    numberFlag("--count <n>", `how many (default: ${USUAL_COUNT})`),
    new Option("--seeds-left <range>", "the seeds still in the pits, such as 10-20 (default: any)"),
    randomSeedFlag("give the same positions again"),
    jsonFlag(),
  ];
  addFlags(command, own, ruleFlags("standard"), positionFlags())
    .description("different positions from random play, one a line")
    .addHelpText("after", examples("positions --count 1000 --seeds-left 4-20 | mancala-solve analyze --file - --csv"))
    .action(positions);
}
