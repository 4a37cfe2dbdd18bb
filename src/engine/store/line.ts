// A line of one turn, as the reference rules in game/ play it.

import type { GameState } from "../../game/game.js";
import { keepsTurn, playLine } from "../../game/move.js";
import { leadOf, MAX_SEEDS } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";

/** Longer than any line, and higher than any score: each move that earns another banks a seed. */
export const UNLIMITED = MAX_SEEDS + 1;

export interface Line {
  moves: number[];
  score: number;
}

/** Negative if `a` is the better. */
export function compareLines(find: "shortest" | "max", a: Line, b: Line): number {
  const byScore = b.score - a.score;
  const byLength = a.moves.length - b.moves.length;
  const index = a.moves.findIndex((pit, at) => pit !== b.moves[at]);
  const byOrder = index < 0 ? 0 : (a.moves[index] ?? 0) - (b.moves[index] ?? 0);
  return (find === "max" ? byScore || byLength : byLength || byScore) || byOrder;
}

interface ScoredLine extends Line {
  endsAhead: boolean;
  turnOver: boolean;
}

/** Caches each line's result, as a line is scored several times on its way to the answer. An array of moves always belongs to one position. */
const scored = new WeakMap<number[], ScoredLine>();

/** Plays a line out by the rules of game/, without the kernel. */
export function scoreLine(start: GameState, moves: number[]): ScoredLine {
  const known = scored.get(moves);
  if (known) return known;
  const played = playLine(start.rules, start, moves);
  const last = played.at(-1);
  if (!last || !played.slice(0, -1).every(keepsTurn)) {
    throw new Contradiction(`the line ${moves} does not lie within one turn`);
  }
  const endsAhead = last.toMove === null && leadOf(last.position, start.toMove) > 0;
  const line = { moves, score: last.score, endsAhead, turnOver: !keepsTurn(last) };
  scored.set(moves, line);
  return line;
}
