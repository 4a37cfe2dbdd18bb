// The schemas of the library's options. They check each option's name and kind. The game and the engine check the values,
// as they do for the command line.

import leven from "leven";
import * as v from "valibot";
import type { Stats } from "../engine/request.js";
import { InputError, quoted } from "../game/errors.js";
import type { GameOptions } from "../game/game.js";
import { type PitOrSwap, SWAP } from "../game/position.js";
import { RULE_OPTIONS } from "../game/rules.js";
import { ANSWER_FIELDS } from "./answer-fields.js";

export interface Notes {
  /** Told of what the caller should know but need not act on, such as a cache that cannot be written. */
  onNote?: (note: string) => void;
}

/** The game, where `moves` may also be an answer's judgements of moves. */
export interface GameInput extends Omit<GameOptions, "moves">, Notes {
  moves?: GameOptions["moves"] | readonly { pit: PitOrSwap }[];
}

/** An option may be given as `undefined`, which `exactOptionalPropertyTypes` would otherwise forbid. */
export type OrUndefined<Options> = { [Name in keyof Options]: Options[Name] | undefined };

/** Only under the pie rule can an answer have "swap" in place of a pit. */
export type UnderPie = Required<Pick<GameOptions, "pie">>;

/** What other programs, and files, call an option. */
const SYNONYMS = new Map([
  ...["board", "state"].map((word) => [word, "position"] as const),
  ...["player", "side", "turn"].map((word) => [word, "toMove"] as const),
]);

const anyValue = (names: readonly string[]): v.ObjectEntries => v.entriesFromList([...names], v.optional(v.unknown()));
const dropped = (schema: v.GenericSchema): v.GenericSchema =>
  v.pipe(
    schema,
    v.transform(() => undefined),
  );

const FLAG = v.boolean("must be true or false");
const CALLBACK = v.nullish(v.function("must be a function"));
const PIT = v.union([v.number(), v.literal(SWAP)]);
const MOVE_VALUES = v.array(v.object({ pit: PIT, value: v.number(), lower: v.number() }));
const REVIEWED_MOVES = v.array(v.object({ pit: PIT, value: v.number(), loss: v.number() }));

const RULES = anyValue([...RULE_OPTIONS, "rules", "pits"]);
const SETTINGS = {
  ...anyValue(["time", "workers", "memory", "journal", "queue"]),
  cache: v.optional(FLAG),
  cacheDir: v.optional(v.string("must be the path of a folder")),
  signal: v.nullish(
    v.custom(
      (signal) => typeof (signal as AbortSignal).aborted === "boolean" && "addEventListener" in (signal as object),
      "must be an AbortSignal, such as an AbortController's signal",
    ),
  ),
  onNote: CALLBACK,
  onProgress: CALLBACK,
};
const DEFAULTS = { ...RULES, ...anyValue(["seeds", "pie", "numbering"]), ...SETTINGS };
const OPTIONS = {
  ...DEFAULTS,
  ...anyValue(["position", "toMove", "find", "target", "depth", "level", "randomSeed", "sample", "count", "seedsLeft"]),
  all: v.optional(FLAG),
  puzzles: v.optional(FLAG),
  // An answer has fields of these three names too. They ask for nothing, and are dropped.
  best: v.optional(v.union([FLAG, dropped(PIT)], FLAG.message)),
  outcome: v.optional(v.union([FLAG, dropped(v.nullable(v.picklist(["win", "draw", "loss"])))], FLAG.message)),
  moves: v.optional(v.union([dropped(MOVE_VALUES), dropped(REVIEWED_MOVES), v.unknown()])),
};
/** An earlier answer's fields are ignored. One whose name could be a mistyped option must have the type that an answer gives it. */
const RESULTS = {
  ...anyValue(ANSWER_FIELDS),
  stats: v.optional(v.looseObject({ depthReached: v.optional(v.number()) }, "is not an option")),
  turn: v.optional(v.array(PIT, "is not an option; did you mean toMove?")),
  captured: v.optional(v.number("is not an option; did you mean capture?")),
  ...v.entriesFromList(["shortest", "max"], v.nullish(v.looseObject({}, "is not an option; did you mean find?"))),
};

function callSchema(entries: v.ObjectEntries): v.GenericSchema<unknown, Record<string, unknown>> {
  return v.pipe(
    v.strictObject<v.ObjectEntries>({ ...RESULTS, ...OPTIONS, ...entries }),
    v.check(({ player, pit }) => !player || pit !== undefined, '"player" is not an option; did you mean toMove?'),
    v.check(
      ({ pit, player, proven }) => pit === undefined || (player ?? proven) !== undefined,
      '"pit" is not an option; did you mean pits?',
    ),
    // A new `time` replaces the depth that an earlier answer's time reached. A depth that the caller set is always used.
    v.transform((options) => {
      const { time, depth, stats } = options;
      return time !== undefined && depth === (stats as Stats | undefined)?.depthReached
        ? { ...options, depth: undefined }
        : options;
    }),
  );
}

const REVIEWED_PITS = v.pipe(
  REVIEWED_MOVES,
  v.transform((moves) => moves.map(({ pit }) => pit)),
);

const SCHEMAS = {
  call: callSchema({}),
  /** `review` also accepts the `moves` of an earlier review's answer, and judges them again. Other calls ignore those. */
  review: callSchema({ moves: v.optional(v.union([REVIEWED_PITS, OPTIONS.moves])) }),
  createSolver: v.strictObject(DEFAULTS),
  /** This schema is strict, because an ignored field would widen what is deleted. */
  removeTables: v.strictObject({
    ...RULES,
    ...SETTINGS,
    ...anyValue(["bytes"]),
    layers: v.optional(v.array(v.number(), "must be a list of numbers")),
  }),
};

function nearestOption(key: string): string {
  const distance = (name: string): number => leven(key.toLowerCase().replace(/[-_ ]/g, ""), name.toLowerCase());
  return (
    SYNONYMS.get(key) ?? Object.keys(OPTIONS).reduce((best, name) => (distance(name) < distance(best) ? name : best))
  );
}

function messageOf(issue: v.BaseIssue<unknown>, call: string): string {
  const key = issue.path?.[0].key;
  if (typeof key !== "string") return issue.message;
  if (issue.type !== "strict_object") return `${quoted(key)} ${issue.message}`;
  if (Object.hasOwn(OPTIONS, key) || Object.hasOwn(RESULTS, key)) return `${call} does not take ${quoted(key)}`;
  return `${quoted(key)} is not an option; did you mean ${nearestOption(key)}?`;
}

/** The options of a call, without what an answer says under an option's name. Any other name throws an `InputError`. */
export function readOptions<Options extends object>(
  options: Options,
  kind: keyof typeof SCHEMAS = "call",
): Omit<Options, "moves"> & Pick<GameOptions, "moves"> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError("option", `the options must be an object, not ${quoted(options)}`);
  }
  const result = v.safeParse(SCHEMAS[kind], options, { abortEarly: true });
  if (!result.success) throw new InputError("option", messageOf(result.issues[0], kind));
  return result.output as Options;
}
