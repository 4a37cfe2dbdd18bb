// The two lines that show why a reviewed move was a mistake: the better turn, and the refutation.

import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { rowAfter } from "../../game/pie.js";
import type { PitOrSwap, Player } from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import type { ReviewedMove } from "../request.js";

type Judgement = ReviewedMove<PitOrSwap>;

/** Gives at least the first move of good play from a state. So many turns of it are wanted. */
export type LineSource = (state: GameState, turns: number) => Promise<PitOrSwap[]>;

/** The line that begins with `first` and goes on as `source` says, until no turns are left or the game ends. */
async function extended(
  rules: Rules,
  first: Move<PitOrSwap>,
  source: LineSource,
  turnsLeft: (line: readonly Move<PitOrSwap>[]) => number,
): Promise<Move<PitOrSwap>[]> {
  const line = [first];
  let pits: PitOrSwap[] = [];
  for (let last = first; last.toMove !== null && turnsLeft(line) > 0; line.push(last)) {
    const { position, toMove, pie } = last;
    if (pits.length === 0) pits = await source({ rules, position, toMove, pie }, turnsLeft(line));
    last = playMove(rules, last, pits.shift() ?? 0);
  }
  return line;
}

/** Adds the lines to a move that has a loss. */
export async function withLines(state: GameState, judgement: Judgement, source: LineSource): Promise<Judgement> {
  if (judgement.loss === 0) return judgement;
  const { rules, toMove } = state;
  const isOpponents = (line: readonly Move<PitOrSwap>[], row: Player | null | undefined): boolean =>
    row !== rowAfter(toMove, line);
  const toEndOfReply = (line: readonly Move<PitOrSwap>[]): number => {
    const last = line.at(-1);
    if (last && !keepsTurn(last) && isOpponents(line.slice(0, -1), last.player)) return 0;
    return isOpponents(line, last?.toMove) ? 1 : 2;
  };
  const better = await extended(rules, playMove(rules, state, judgement.best), source, (line) =>
    Number(line.every(keepsTurn)),
  );
  const played = await extended(rules, playMove(rules, state, judgement.pit), source, toEndOfReply);
  return {
    ...judgement,
    better: better.map(({ pit }) => pit),
    refutation: played.slice(1).map(({ player, pit }) => ({ player, pit })),
  };
}
