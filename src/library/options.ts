// The options that a caller passes, which may be an answer that is spread back in.

import leven from "leven";
import type { Stats } from "../engine/request.js";
import { checkOptions, InputError, quoted } from "../game/errors.js";
import type { GameOptions } from "../game/game.js";
import { type PitOrSwap, SWAP } from "../game/position.js";
import { RULE_NAMES } from "../game/rules.js";

const NAMES = [
  ...["variant", "rules", ...RULE_NAMES, "pits", "seeds", "position", "toMove", "pie", "moves", "numbering"],
  ...["find", "target", "all", "best", "outcome", "depth", "level", "randomSeed", "sample"],
  ...["time", "signal", "onProgress", "onNote", "workers", "memory", "cache", "cacheDir", "journal", "queue"],
];
/** Fields of a move that look like slips for `pits` and `capture`. */
const FIELDS_OF_MOVE = ["pit", "captured"];
/** What other programs, and files, call an option. */
const SYNONYMS = new Map([
  ...["board", "state"].map((word) => [word, "position"] as const),
  ...["player", "side", "turn"].map((word) => [word, "toMove"] as const),
]);
/** A name this long may be two letters out. */
const LONG_NAME = 7;

export interface Notes {
  /** Told of a guess about the input, of an option that seems misspelt, or of a cache that cannot be written. */
  onNote?: (note: string) => void;
}

/** The game, where `moves` may also be an answer's judgements of moves. */
export interface GameInput extends Omit<GameOptions, "moves">, Notes {
  moves?: GameOptions["moves"] | readonly { pit: PitOrSwap }[];
}

/** Only under the pie rule can an answer have "swap" in place of a pit. */
export type UnderPie = Required<Pick<GameOptions, "pie">>;

function isNear(key: string, name: string): boolean {
  const [typed = "", meant = ""] = [key, name].map((text) => text.toLowerCase().replace(/[-_ ]/g, ""));
  const isShuffled = [...typed].sort().join() === [...meant].sort().join();
  return leven(typed, meant) <= (isShuffled || meant.length >= LONG_NAME ? 2 : 1);
}

/** Checks that these are options, and gives a note for each name that is nearly one. */
export function checkNames(options: Notes, usualOnNote?: Notes["onNote"]): void {
  checkOptions(options);
  const { onNote = usualOnNote, signal } = options as Notes & { signal?: { aborted?: unknown } };
  if (signal != null && typeof signal.aborted !== "boolean") {
    throw new InputError("option", "signal must be an AbortSignal, such as an AbortController's signal");
  }
  if (!onNote) return;
  for (const key of Object.keys(options)) {
    if (NAMES.includes(key) || ("laps" in options && FIELDS_OF_MOVE.includes(key))) continue;
    const synonym = SYNONYMS.get(key);
    const meant = synonym && !(synonym in options) ? synonym : NAMES.find((name) => isNear(key, name));
    if (meant) onNote(`${quoted(key)} is not an option, and is ignored; did you mean ${meant}?`);
  }
}

/**
 * The options without what an answer says under an option's name. Only a review takes the moves of a review's answer,
 * as that answer's position is the one before them.
 */
export function readOptions(options: GameInput, isReview = false, usualOnNote?: Notes["onNote"]): GameOptions & Notes {
  checkNames(options, usualOnNote);
  const read: Record<string, unknown> = { ...options };
  const { moves, best, outcome, depth, time, stats } = read;
  if (
    Array.isArray(moves) &&
    moves.every((move) => (typeof move?.pit === "number" || move?.pit === SWAP) && "value" in move)
  ) {
    read.moves = isReview && moves.every((move) => "player" in move) ? moves.map(({ pit }) => pit) : undefined;
  }
  if ((typeof best === "number" || best === SWAP) && "value" in read) read.best = undefined;
  if (typeof outcome === "string") read.outcome = undefined;
  // A `depth` always counts, except that a new `time` replaces the one that an answer's own time reached.
  if (time !== undefined && depth === (stats as Stats | undefined)?.depthReached) read.depth = undefined;
  if ("bytes" in read && read.position !== undefined) read.seeds = undefined;
  return read;
}
