// The schemas of a journal's records. A journal is checked as it is read, as anyone may have written it.

import * as v from "valibot";
import type { JournalRecord } from "../engine/store/journal.js";
import { UNLIMITED } from "../engine/store/line.js";
import type { GameState } from "../game/game.js";
import { settle } from "../game/game-over.js";
import { parsePosition } from "../game/notation.js";
import { checkPosition, MAX_PITS, MAX_SEEDS, type Position, seedsInRow } from "../game/position.js";
import { RULE_NAMES, type RuleValues, valuesOf } from "../game/rules.js";

export const whole = (min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

function isBoard(position: Position): boolean {
  try {
    checkPosition(position);
    return position.length % 2 === 0;
  } catch {
    return false;
  }
}

export function isInPlay({ rules, position, toMove }: GameState): boolean {
  return isBoard(position) && settle(rules, position, toMove).toMove === toMove;
}

function isPlayable(text: string): boolean {
  const position = parsePosition(text);
  const [own = "", , theirs = ""] = text.split("/");
  return own.split(",").length === theirs.split(",").length && isBoard(position) && seedsInRow(position, "south") > 0;
}

const NUMBER = "(?:0|[1-9]\\d{0,2})";
const ROW = `${NUMBER}(?:,${NUMBER}){0,${MAX_PITS - 1}}`;
const positionWith = (store: string): v.GenericSchema<string> =>
  v.pipe(
    v.string(),
    v.regex(new RegExp(`^${ROW}/${store}/${ROW}/${store}$`), "not a position"),
    v.check(isPlayable, "not a position in play"),
  );
const position = positionWith(NUMBER);
const rows = positionWith("0");

const pit = whole(1, MAX_PITS);
const gain = whole(-MAX_SEEDS - 1, MAX_SEEDS + 1);
const score = whole(0, UNLIMITED);
const moves = v.pipe(v.array(pit), v.minLength(1), v.maxLength(UNLIMITED));
const levels = v.pipe(v.array(whole(0)), v.maxLength(2 * UNLIMITED));
const work = { nodes: v.optional(whole(0)), seconds: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))) };

/** The most choice points that the kernel can share out at one depth. */
const MAX_LEVEL_SIZE = 2 ** 28;
const level = { depth: whole(1, UNLIMITED), size: whole(1, MAX_LEVEL_SIZE) };
const part = v.optional(
  v.pipe(
    v.object({ ...level, from: whole(0), to: whole(1) }),
    v.check(({ from, to, size }) => from < to && to <= size, "not a part of its level"),
  ),
);
const goal = { goal: score, endingWins: v.boolean() };
const find = v.picklist(["shortest", "max"]);
const plan = {
  find,
  ...goal,
  limit: whole(1, UNLIMITED),
  floor: score,
  back: whole(0, UNLIMITED),
  backScore: score,
};
const counts = { scores: v.record(v.pipe(v.string(), v.regex(/^\d{1,3}$/)), whole(0)), wins: whole(0) };
const bounds = { position: rows, lower: v.optional(gain), upper: v.optional(gain), pit: v.optional(pit), ...work };

export const RULES = v.object(
  Object.fromEntries(RULE_NAMES.map((name) => [name, v.picklist(valuesOf(name))])),
) as v.GenericSchema as v.GenericSchema<RuleValues>;

/** `schema`, for files of format 1, which may lack fields that were added to it later. */
function withDefaults<T>(defaults: object, schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> {
  return v.pipe(
    v.looseObject({}),
    v.transform((stored): unknown => ({ ...defaults, ...stored })),
    schema,
  );
}

export const STORED_RULES = withDefaults({ emptyRow: "end" }, RULES);

const ANY_RECORD = v.variant("kind", [
  v.object({ kind: v.literal("leaf"), ...bounds }),
  v.object({ kind: v.literal("step"), ...bounds }),
  v.object({
    kind: v.literal("split"),
    position: rows,
    beta: gain,
    order: v.pipe(v.array(pit), v.maxLength(MAX_PITS)),
    estimates: v.optional(v.pipe(v.array(v.pipe(v.number(), v.finite())), v.maxLength(MAX_PITS))),
    ...work,
  }),
  v.object({ kind: v.literal("line"), position, line: moves, ...work }),
  v.object({
    kind: v.literal("pass"),
    position,
    ...plan,
    part,
    line: v.optional(moves),
    cutByLimit: v.boolean(),
    cutByGoal: v.boolean(),
    levels,
    ...work,
  }),
  v.object({ kind: v.literal("count"), position, ...goal, part, ...counts, ...work }),
]);

export const RECORD: v.GenericSchema<unknown, JournalRecord> = v.pipe(
  ANY_RECORD,
  v.check((record) => !("pit" in record) || "lower" in record, "a pit needs the lower bound that it achieves"),
);

export const STORED_RECORD = withDefaults({ backScore: 0 }, RECORD);

/** The schemas of fields that records and jobs both have. */
export const FIELDS = { position, rows, gain, goal, plan, part, moves, counts };

/** A message may quote the bad value whole. */
const MAX_MESSAGE_LENGTH = 160;

/** The checked data. Otherwise it throws what `refuse` makes of the first thing that is wrong. */
export function checked<T>(schema: v.GenericSchema<unknown, T>, data: unknown, refuse: (fault: string) => Error): T {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw refuse([v.getDotPath(issue), issue.message.slice(0, MAX_MESSAGE_LENGTH)].filter(Boolean).join(": "));
}
