import { type Command, Option } from "commander";
import { DEFAULT_SECONDS } from "../engine/limits.js";
import { InputError, quoted } from "../game/errors.js";
import { ALIASES, flagOf, RULE_NAMES, VARIANTS, type Variant, valuesOf } from "../game/rules.js";
import type { Question } from "../library/question.js";
import type { Settings } from "../library/settings.js";
import { listOf, NEUTRAL, type Voice } from "../text/narration.js";
import { PROGRAM } from "./output.js";

/** The flags that commands share. Their values are checked where the library's options are. */
export interface Flags extends Question, Settings {
  file?: string;
  games?: string;
  columns?: string;
  skip?: number;
  json?: boolean;
  csv?: boolean;
  time?: number;
  exact?: boolean;
}

export const MAX_PORT = 65_535;
const QUEUE_VARIABLE = "MANCALA_QUEUE";

export function numberFlag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.argParser((text) => {
    if (!/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text)) {
      throw new InputError("option", `${option.long} takes a number, not ${quoted(text)}`);
    }
    return Number(text);
  });
}

/** The headings of --help, in its order: what a player needs comes first. A flag with none is under "Options:", above them. */
const HEADINGS = {
  game: "The game:",
  houseRules: "House rules:",
  programs: "For programs and files:",
  resources: "Resources and long proofs:",
};

function group(heading: keyof typeof HEADINGS, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(HEADINGS[heading]));
}

const RULE_TOPICS: Record<(typeof RULE_NAMES)[number], string> = {
  sowing: "how a move sows",
  capture: "what a last seed in your empty pit takes",
  leftovers: "who gets the seeds left at the end",
  emptyRow: "what an empty row does",
};

export function ruleFlags(defaultVariant?: Variant, otherwise = "required"): Option[] {
  const usual = defaultVariant ? `default: ${defaultVariant}` : otherwise;
  const variants = Object.keys(VARIANTS).map((variant) => {
    const aliases = Object.entries(ALIASES).flatMap(([alias, meant]) => (meant === variant ? [alias] : []));
    return aliases.length > 0 ? `${variant} (or ${aliases.join(", ")})` : variant;
  });
  const rules = RULE_NAMES.map(
    (name) => new Option(`--${flagOf(name)} <rule>`, `${RULE_TOPICS[name]}: ${listOf(valuesOf(name), "or")}`),
  );
  return [
    ...group("game", [new Option("--variant <name>", `${listOf(variants, "or")} (${usual})`)]),
    ...group("houseRules", rules),
  ];
}

export function pieFlag(): Option {
  const description = "let the second player swap sides after the first turn or move";
  return new Option("--pie <when>", description).helpGroup(HEADINGS.houseRules);
}

export function sizeFlags(): Option[] {
  return group("game", [
    numberFlag("--pits <n>", "pits a side, to 15 (default: 6; dakon and sungka 7)"),
    numberFlag("--seeds <n>", "seeds in each pit (default: 4; dakon and sungka 7)"),
  ]);
}

export function positionFlags(): Option[] {
  return [
    ...group("game", [
      new Option("--position <text>", "any board: South's pits/store/North's pits/store"),
      new Option("--to-move <player>", "south or north (default: south)"),
      new Option("--moves <list>", "the moves played so far, such as 3,6,2"),
    ]),
    ...sizeFlags(),
    ...group("programs", [
      new Option("--numbering <how>", "side, or board if --moves has North's pits as 8 to 13"),
      new Option("--zero-based", "read and write pit numbers from 0"),
    ]),
  ];
}

export function jsonFlag(): Option {
  return new Option("--json", "print the answer as JSON").helpGroup(HEADINGS.programs);
}

export function answerFlags(): Option[] {
  return group("programs", [
    jsonFlag(),
    new Option("--csv", "print a row of CSV for each answer").conflicts("json"),
    new Option("--file <path>", "positions as lines, CSV or JSON; - for standard input").conflicts([
      "position",
      "seeds",
    ]),
    new Option("--columns <list>", "the file's columns that hold the position: 2-15, or names"),
    numberFlag("--skip <rows>", "pass over the file's first rows, and leave out the CSV header"),
  ]);
}

export function depthFlag(): Option {
  const description = "estimate n moves deep, the same on every run; no time limit";
  return numberFlag("--depth <n>", description).helpGroup(HEADINGS.programs);
}

export function randomSeedFlag(description: string): Option {
  return numberFlag("--random-seed <n>", description);
}

export function exactFlag(): Option {
  return new Option("--exact", "no time limit").conflicts("time").helpGroup(HEADINGS.resources);
}

export function timeFlags(): Option[] {
  return [numberFlag("--time <seconds>", `stop then with the best so far (default: ${DEFAULT_SECONDS})`), exactFlag()];
}

export function resourceFlags(): Option[] {
  return group("resources", [
    numberFlag("--workers <n>", "threads (default: the cores available)"),
    new Option("--memory <size>", "cap on tables and search memory, 8M to 4G (default: 1G)"),
  ]);
}

export function cacheDirFlag(): Option {
  const description = "where tables and journals are kept (default: the platform's cache folder)";
  return new Option("--cache-dir <dir>", description).helpGroup(HEADINGS.resources);
}

export function cacheFlags(): Option[] {
  return [
    cacheDirFlag(),
    new Option("--no-cache", "start from nothing: no stored tables, journals or book").helpGroup(HEADINGS.resources),
  ];
}

export function queueFlag(description: string): Option {
  return new Option("--queue [url]", `${description} (without an address: ${QUEUE_VARIABLE})`).helpGroup(
    HEADINGS.resources,
  );
}

/** The queue's address from the environment, where other users of the machine cannot see its password. */
export function queueInEnvironment(): string {
  const address = process.env[QUEUE_VARIABLE];
  if (address) return address;
  throw new InputError("option", `give the queue's address after --queue, or in ${QUEUE_VARIABLE}`);
}

export function searchFlags(defaultVariant: Variant): Option[] {
  return [
    ...ruleFlags(defaultVariant),
    ...answerFlags(),
    ...positionFlags(),
    ...timeFlags(),
    ...resourceFlags(),
    ...cacheFlags(),
    new Option("--journal <path>", "keep finished work in this file, and go on from it").helpGroup(HEADINGS.resources),
    queueFlag("hand the work to the workers on this Redis server"),
  ];
}

export function addFlags(command: Command, ...lists: Option[][]): Command {
  const place = ({ helpGroupHeading = "" }: Option): number => Object.values(HEADINGS).indexOf(helpGroupHeading);
  for (const option of lists.flat().sort((a, b) => place(a) - place(b))) command.addOption(option);
  return command;
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${PROGRAM} ${command}`).join("\n")}`;
}

export function timeOf(flags: Flags): number | undefined {
  return flags.exact ? Number.POSITIVE_INFINITY : flags.time;
}

export function voiceOf(flags: Flags): Voice {
  return { ...NEUTRAL, firstPit: flags.zeroBased ? 0 : 1 };
}
