// The options that each call of the library takes. Their names and kinds are checked here. The game and the engine check
// the values, as they do for the command line.

import leven from "leven";
import * as v from "valibot";
import { InputError, quoted } from "../game/errors.js";
import type { GameOptions } from "../game/game.js";
import type { PitOrSwap } from "../game/position.js";
import { GAME_FIELDS, isObject, QUESTIONS, type Question, RULE_FIELDS, takeApartAnswer } from "./question.js";
import { ENGINE_SETTINGS, type Notes } from "./settings.js";

/** The game, where `moves` may also be an answer's judgements of moves. */
export interface GameInput extends Omit<GameOptions, "moves">, Notes {
  moves?: GameOptions["moves"] | readonly { pit: PitOrSwap }[];
}

/** An option may be given as `undefined`, which `exactOptionalPropertyTypes` would otherwise forbid. */
export type OrUndefined<Options> = { [Name in keyof Options]: Options[Name] | undefined };

/** Only under the pie rule can an answer have "swap" in place of a pit. */
export type UnderPie = Required<Pick<GameOptions, "pie">>;

const LIMITS = ["time", "signal", "onProgress", "onNote"];
const GAME = [...GAME_FIELDS, "onNote"];
const SEARCH = [...GAME_FIELDS, ...LIMITS, ...ENGINE_SETTINGS];
const TABLE_SELECTION = [...RULE_FIELDS, "pits", "layers", "cacheDir"];

const OPTIONS = {
  replay: GAME,
  legalMoves: GAME,
  playMove: GAME,
  findLines: [...SEARCH, ...QUESTIONS.findLines.query, "find", "all"],
  countTurns: [...SEARCH, ...QUESTIONS.countTurns.query],
  analyze: [...SEARCH, ...QUESTIONS.analyze.query, "best", "outcome"],
  review: [...SEARCH, ...QUESTIONS.review.query],
  chooseMove: [...SEARCH, "level", "randomSeed"],
  positions: [
    ...GAME,
    ...ENGINE_SETTINGS,
    "time",
    "signal",
    "count",
    "seedsLeft",
    "randomSeed",
    "puzzles",
    "undecided",
  ],
  createSolver: [...RULE_FIELDS, "pie", "pits", "seeds", "numbering", ...LIMITS, ...ENGINE_SETTINGS],
  verifyJournal: [...LIMITS, ...ENGINE_SETTINGS, "sample"],
  buildTables: [...RULE_FIELDS, "pits", "seeds", "position", ...LIMITS, "workers", "memory", "cacheDir"],
  listTables: TABLE_SELECTION,
  verifyTables: TABLE_SELECTION,
  removeTables: [...TABLE_SELECTION, "bytes"],
} satisfies Record<string, string[]>;

export type LibraryCall = keyof typeof OPTIONS;

const FLAG = v.optional(v.boolean("must be true or false"));
const CALLBACK = v.nullish(v.function("must be a function"));
const KINDS = v.object({
  ...v.entriesFromList(["cache", "all", "puzzles", "undecided", "best", "outcome"], FLAG),
  onNote: CALLBACK,
  onProgress: CALLBACK,
  cacheDir: v.optional(v.string("must be the path of a folder")),
  layers: v.optional(v.array(v.number("must be a list of numbers"), "must be a list of numbers")),
  signal: v.nullish(
    v.custom(
      (signal) => typeof (signal as AbortSignal).aborted === "boolean" && "addEventListener" in (signal as object),
      "must be an AbortSignal, such as an AbortController's signal",
    ),
  ),
});

/** What other programs, files and answers call an option. */
const SYNONYMS = new Map([
  ...["board", "state"].map((word) => [word, "position"] as const),
  ...["player", "side", "turn"].map((word) => [word, "toMove"] as const),
  ...["shortest", "max"].map((word) => [word, "find"] as const),
  ["pit", "pits"],
  ["depth", "level"],
  ["fixedDepth", "depth"],
]);

function isAnyCallsOption(name: string): boolean {
  return Object.values<string[]>(OPTIONS).some((names) => names.includes(name));
}

function refusal(name: string, call: LibraryCall, names: readonly string[]): string {
  if (OPTIONS[call].includes(name as never)) return `give ${name} to createSolver, not to one of its calls`;
  const synonym = names.find((option) => option === SYNONYMS.get(name));
  if (isAnyCallsOption(name))
    return `${call} does not take ${quoted(name)}${synonym ? `; did you mean ${synonym}?` : ""}`;
  const distance = (option: string): number => leven(name.toLowerCase().replace(/[-_ ]/g, ""), option.toLowerCase());
  const nearest = synonym ?? names.reduce((best, option) => (distance(option) < distance(best) ? option : best));
  const isClose = synonym !== undefined || distance(nearest) <= Math.max(name.length, nearest.length) / 2;
  return `${quoted(name)} is not an option${isClose ? `; did you mean ${nearest}?` : ` of ${call}`}`;
}

/**
 * A call's options, with the question of any answer that is spread among them. A name that the call does not use throws
 * an `InputError`. A call that is made `onSolver` takes no engine settings.
 */
export function readOptions<Options extends object>(
  given: Options,
  call: LibraryCall,
  onSolver = false,
): Omit<Options, "moves"> & Question {
  if (!isObject(given)) throw new InputError("option", `the options must be an object, not ${quoted(given)}`);
  const names = OPTIONS[call].filter((name) => !(onSolver && ENGINE_SETTINGS.includes(name as never)));
  // A solver has no position of its own, and a field that `removeTables` passed over would widen what it deletes.
  const takesAnswers = call !== "createSolver" && call !== "removeTables";
  const { repeated, own } = takesAnswers ? takeApartAnswer(given, call === "review") : { repeated: {}, own: given };
  for (const [name, value] of Object.entries(own)) {
    const isAllowed = names.includes(name) || (value === undefined && isAnyCallsOption(name));
    if (!isAllowed) throw new InputError("option", refusal(name, call, names));
  }
  const [issue] = v.safeParse(KINDS, own, { abortEarly: true }).issues ?? [];
  if (issue) throw new InputError("option", `${quoted(issue.path?.[0].key)} ${issue.message}`);
  const used = Object.entries(repeated).filter(([name]) => names.includes(name) || name === "zeroBased");
  return Object.assign(Object.fromEntries(used), own) as Options;
}
