// Each move of the cursor's line against the best. A move is reviewed by itself, so one more move costs one more review.

import type { ReviewedMove } from "../engine/request.js";
import { stateOf } from "../game/game.js";
import { rowAfter } from "../game/pie.js";
import type { PitOrSwap } from "../game/position.js";
import { isInPuzzle } from "./game-names.js";
import type { Shared } from "./parts/context.js";

/** An estimated loss of less than this may well be none. */
const MIN_ESTIMATED_LOSS = 2;

export interface Judgement extends ReviewedMove<PitOrSwap> {
  /** The number of moves before it. */
  index: number;
  isOwn: boolean;
  isMistake: boolean;
}

export interface Judgements {
  /** By index. A move is missing until it has been looked at. */
  moves: (Judgement | undefined)[];
  mistakes: Judgement[];
  isFinal: boolean;
}

/** The move at the cursor goes first, and then the others from the last, as later positions fill the tables for earlier ones. */
export function judgementsFor({ engine, line, state }: Shared): Judgements {
  const moves: Judgements["moves"] = line.moves.map(() => undefined);
  let isFinal = true;
  for (const index of new Set([state.cursor.at, ...[...line.moves.keys()].reverse()])) {
    const { pit, player } = line.moves[index] ?? {};
    if (pit === undefined) continue;
    const finding = engine.find({ call: "review", ...stateOf(line, index), moves: [pit] });
    const [move] = finding.answer?.moves ?? [];
    isFinal &&= finding.isFinal;
    if (!move) continue;
    const isOwn = player === rowAfter("south", line.moves.slice(0, index));
    // The puzzle asks only for a win.
    const isEnough = move.outcome === "win" && isInPuzzle(state.game.start, line.moves.slice(0, index));
    const isMistake = !isEnough && (move.proven ? move.loss > 0 : move.loss >= MIN_ESTIMATED_LOSS);
    moves[index] = { ...move, index, isOwn, isMistake };
  }
  return { moves, mistakes: moves.flatMap((move) => (move?.isMistake ? move : [])), isFinal };
}

/** The person's own costliest mistake or, if they made none, the opponent's. */
export function costliest({ mistakes }: Judgements): Judgement | undefined {
  return mistakes.toSorted((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.loss - a.loss)[0];
}
