// The question: everything that decides what an answer means. Flags, the rows of a file and the library's options all
// give it under these names, and every answer repeats it, so that an answer can be read back as the same question.
// Options that only choose which parts to work out, such as `best` and `find`, are no part of it.

import { InputError } from "../game/errors.js";
import { type Game, type GameOptions, makeGame, refusePie } from "../game/game.js";
import { SWAP } from "../game/position.js";
import { RULE_OPTIONS, type Variant } from "../game/rules.js";

/** What a search asks of a game. */
export interface Query {
  target?: number;
  /** An answer and a file call this `fixedDepth`, as an answer's `depth` is how far its search got. */
  depth?: number;
}

export interface Question extends GameOptions, Query {
  /** Whether `moves` counts pits from 0. */
  zeroBased?: boolean;
}

export const RULE_FIELDS = [...RULE_OPTIONS, "rules"] as const;
export const GAME_FIELDS = [
  ...RULE_FIELDS,
  ...(["pie", "pits", "seeds", "position", "toMove", "moves", "numbering"] as const),
];
export const QUERY_FIELDS = ["target", "depth"] as const;

/** Each call's default variant, whether it has the pie rule, and the parts of a query that it takes. */
export const QUESTIONS = {
  findLines: { variant: "relay", hasPie: false, query: ["target"] },
  countTurns: { variant: "relay", hasPie: false, query: ["target"] },
  analyze: { variant: "standard", hasPie: true, query: ["depth"] },
  review: { variant: "standard", hasPie: true, query: ["depth"] },
  chooseMove: { variant: "standard", hasPie: true, query: [] },
  replay: { variant: "standard", hasPie: true, query: [] },
  perft: { variant: "standard", hasPie: false, query: [] },
  positions: { variant: "standard", hasPie: false, query: [] },
} satisfies Record<string, { variant: Variant; hasPie: boolean; query: (keyof Query)[] }>;

export type CallName = keyof typeof QUESTIONS;

export function asks(call: CallName, field: keyof Query): boolean {
  return QUESTIONS[call].query.includes(field as never);
}

export function gameFor(call: CallName, question: Question, onNote?: (note: string) => void): Game {
  const { variant, hasPie } = QUESTIONS[call];
  if (!hasPie) refusePie(question, "this question; analyze, review, replay and play have it");
  return makeGame(question, variant, { firstPit: question.zeroBased ? 0 : 1, onNote });
}

type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isListWith(field: string, value: unknown): value is Fields[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => isObject(item) && field in item);
}

const RESULTS = new Set([
  ...["complete", "proven", "inputLine", "inputItem", "fields"],
  ...["shortestProven", "turns", "wins", "scores", "counts", "divide"],
  ...["value", "lower", "upper", "line", "swap", "summary", "decided"],
  ...["over", "steps", "laps", "banked", "score", "swept", "passes"],
  ...["bytes", "leaves", "searched", "holds", "fault", "claims", "nodes"],
]);

/** Whether a field is one of an answer's results. One whose name is also an option's, or could be a slip for one, is known by its value. */
function isResult(name: string, fields: Fields): boolean {
  const value = fields[name];
  switch (name) {
    case "best":
      return typeof value === "number" || value === SWAP;
    case "outcome":
      return value === null || value === "win" || value === "draw" || value === "loss";
    case "depth":
      return (
        value !== undefined &&
        (value === fields.fixedDepth || (isObject(fields.stats) && value === fields.stats.depthReached))
      );
    case "moves":
      return isListWith("lower", value) || isListWith("loss", value);
    case "fixedDepth":
      return value === undefined || isObject(fields.rules);
    case "turn":
      return Array.isArray(value);
    case "captured":
      return typeof value === "number";
    case "stats":
    case "shortest":
    case "max":
      return typeof value === "object";
    case "player":
      return fields.pit !== undefined;
    case "pit":
      return (fields.player ?? fields.proven ?? fields.lower) !== undefined;
    default:
      return RESULTS.has(name);
  }
}

/** Whether a field is part of the question that an answer repeats. */
function isRepeated(name: string, fields: Fields): boolean {
  if (!isObject(fields.rules)) return false;
  if (name === "target") return "shortest" in fields || "max" in fields || "turns" in fields;
  if (name === "seeds" || name === "pits" || name === "layers") return "bytes" in fields;
  return ["rules", "position", "toMove", "pie", "zeroBased"].includes(name);
}

/**
 * Takes apart an object that may hold an earlier answer. Its results are dropped, `repeated` is the question that it
 * answered, and `own` is everything else. Only with `takesMoves` are the moves of a review part of that question.
 */
export function takeApartAnswer(fields: Fields, takesMoves: boolean): { repeated: Fields; own: Fields } {
  const [repeated, own]: [Fields, Fields] = [{}, {}];
  for (const name of Object.keys(fields)) {
    if (!isResult(name, fields)) (isRepeated(name, fields) ? repeated : own)[name] = fields[name];
  }
  if (own.depth !== undefined && fields.complete === false && fields.stats === undefined) {
    const fix = "pass the answer with its stats, or only its rules, position and toMove";
    throw new InputError("option", `"depth" could be a request or the depth that this answer reached; ${fix}`);
  }
  // An outcome is proven, so asking for one replaces the answer's depth.
  if (fields.fixedDepth !== undefined && own.outcome !== true) repeated.depth = fields.fixedDepth;
  if (takesMoves && isListWith("loss", fields.moves)) repeated.moves = fields.moves.map(({ pit }) => pit);
  else delete repeated.zeroBased;
  return { repeated, own };
}
