// A position that the endgame table holds needs no search.

import type { GameState } from "../../game/game.js";
import { playMove } from "../../game/move.js";
import { leadOf, type State } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import type { Analysed, LineMove, MoveValue, Request } from "../request.js";
import type { EndgameTable } from "./endgame-table.js";

/** The line is played by the readable rules. Each move must keep the value exactly, and so must the final board. */
function mainLine(table: EndgameTable, start: GameState, { pit, value }: MoveValue): LineMove[] {
  const line = [{ player: start.toMove, pit }];
  let state: State = playMove(start.rules, start, pit);
  while (state.toMove !== null) {
    const { position, toMove: player } = state;
    const needed = (player === start.toMove ? value : -value) - leadOf(position, player);
    const move = table.movesAt(position, player).find(({ gain }) => gain === needed);
    if (!move) break;
    line.push({ player, pit: move.pit });
    state = playMove(start.rules, state, move.pit);
  }
  if (state.toMove !== null || leadOf(state.position, start.toMove) !== value) {
    throw new Contradiction(`move ${line.length} of the main line does not keep the value ${value}`);
  }
  return line;
}

export function lookUp(table: EndgameTable, query: Request<"analyze">): Analysed {
  const { position, toMove } = query;
  const moves = table.movesAt(position, toMove).map(({ pit, gain }): MoveValue => {
    const value = leadOf(position, toMove) + gain;
    return { pit, value, lower: value, upper: value, proven: true, outcome: outcomeOf({ lower: value, upper: value }) };
  });
  const preferred = query.order?.flatMap((pit) => moves.filter((move) => move.pit === pit)) ?? moves;
  const best = preferred.reduce((leader, move) => (move.value > leader.value ? move : leader));
  const { pit, value, outcome } = best;
  const line = query.withoutLine || query.outcome ? [{ player: toMove, pit }] : mainLine(table, query, best);
  const asked = query.best || query.outcome ? moves.filter((move) => query.also?.includes(move.pit)) : moves;
  const listed = asked.length > 0 && { moves: asked };
  return { value, lower: value, upper: value, proven: true, outcome, best: pit, line, ...listed, complete: true };
}
