import { Command, CommanderError } from "commander";
import { VERSION } from "#embedded";
import { TimeRanOut } from "../engine/limits.js";
import { InputError, quoted } from "../game/errors.js";
import { refusePie } from "../game/game.js";
import { defineAnalyze } from "./commands/analyze.js";
import { defineCompact } from "./commands/compact.js";
import { defineCount } from "./commands/count.js";
import { defineFind } from "./commands/find.js";
import { defineKgp } from "./commands/kgp.js";
import { defineMatch } from "./commands/match.js";
import { definePerft } from "./commands/perft.js";
import { definePlay } from "./commands/play.js";
import { definePositions } from "./commands/positions.js";
import { defineReplay } from "./commands/replay.js";
import { defineReview } from "./commands/review.js";
import { defineTables } from "./commands/tables.js";
import { defineVerify } from "./commands/verify.js";
import { defineWeb } from "./commands/web.js";
import { defineWorker } from "./commands/worker.js";
import { EXIT } from "./exit.js";
import { examples, pieFlag, queueInEnvironment } from "./flags.js";
import { PROGRAM, warn, write } from "./output.js";

/** By who needs them, as --help lists them. */
const COMMANDS = {
  "For players and puzzlers:": {
    play: definePlay,
    web: defineWeb,
    analyze: defineAnalyze,
    review: defineReview,
    replay: defineReplay,
    count: defineCount,
  },
  "For people who write engines:": {
    perft: definePerft,
    positions: definePositions,
    match: defineMatch,
    kgp: defineKgp,
  },
  "For long proofs:": { tables: defineTables, verify: defineVerify, compact: defineCompact, worker: defineWorker },
};

const EXAMPLES = examples(
  "--variant relay --find shortest",
  "--find max --pits 7 --seeds 7",
  "--variant avalanche --position 4,4,0,5,5,5/1/4,4,4,4,4,4/0",
  "analyze --moves 3,6,2",
  "play",
  "count --seeds 7",
);

const EXIT_STATUSES = `
Exit status: 0 proven, 3 the time ran out, 2 bad input, 130 interrupted,
143 terminated, 1 anything else. Each command has its own --help.`;

/** Flags typed before a command's name belong to that command. */
function handOverFlags(program: Command, command: Command): void {
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) !== "cli") continue;
    if (!command.options.some(({ long }) => long === option.long)) {
      throw new InputError("option", `${option.long} does not apply to ${command.name()}`);
    }
    command.setOptionValueWithSource(name, program.getOptionValue(name), "cli");
  }
}

function refuseStrayWords(program: Command, command: Command): void {
  const [word] = command.args.slice(command.registeredArguments.length);
  if (word === undefined) return;
  if (!command.options.some(({ long }) => long === "--position")) {
    throw new InputError("option", `${quoted(word)} is not understood; see ${command.name()} --help`);
  }
  const hint =
    command === program && /^[a-z]/i.test(word)
      ? `the commands are ${Object.values(COMMANDS).flatMap(Object.keys).join(", ")}`
      : "a position goes after --position and moves after --moves, in quotes if they have spaces";
  throw new InputError("option", `${quoted(word)} is not understood; ${hint}`);
}

/** A command that has rules but no pie rule says so, where "unknown option" would send people looking for a slip. */
function knowPie(command: Command): void {
  const has = (flag: string): boolean => command.options.some(({ long }) => long === flag);
  if (has("--pie") || !has("--variant")) return;
  command.addOption(pieFlag().hideHelp()).hook("preAction", (_, running) => {
    const question = `${command.parent ? command.name() : "the first-turn search"}; analyze, review, replay and play have it`;
    if (running === command) refusePie(command.opts(), question);
  });
}

function makeProgram(): Command {
  const program = new Command(PROGRAM)
    .description("Exact mancala answers. Without a command: the shortest win and the highest score in one turn.")
    .version(VERSION)
    .commandsGroup("Help:")
    .helpCommand(true)
    .enablePositionalOptions()
    .allowExcessArguments()
    .exitOverride()
    .configureOutput({
      writeOut: write,
      outputError: (text) => warn(text.replace(/^error: |\n$/g, "").replace("\n(Did", " (did")),
    })
    .hook("preSubcommand", handOverFlags)
    .hook("preAction", refuseStrayWords)
    .hook("preAction", (_, command) => {
      if (command.getOptionValue("queue") === true) command.setOptionValue("queue", queueInEnvironment());
    });
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    for (const [name, define] of Object.entries(commands)) define(program.command(name).helpGroup(heading));
  }
  defineFind(program);
  for (const command of [program, ...program.commands]) knowPie(command);
  return program.addHelpText("after", `${EXAMPLES}\n${EXIT_STATUSES}`);
}

/** Runs a command line, and sets the process's exit status. */
export async function runProgram(args: readonly string[]): Promise<void> {
  try {
    await makeProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.proven : EXIT.badInput;
    } else {
      warn(error instanceof Error ? error.message : String(error));
      process.exitCode =
        error instanceof InputError ? EXIT.badInput : error instanceof TimeRanOut ? EXIT.timeRanOut : EXIT.failure;
    }
  }
}
