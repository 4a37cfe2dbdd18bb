// A position that the endgame table holds needs no search.

import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import type { Analysed, MoveValue, Request } from "../request.js";
import type { EndgameTable } from "./endgame-table.js";

/** The principal variation from the table. It is played by the rules of game/, and every move and the final board must keep the value. */
function mainLine(
  table: EndgameTable,
  start: GameState,
  { pit, value }: MoveValue,
  goesOn: (last: Move) => boolean,
): Move[] {
  let last = playMove(start.rules, start, pit);
  const line = [last];
  const contradiction = (): Error =>
    new Contradiction(`move ${line.length} of the main line does not keep the value ${value}`);
  while (last.toMove !== null && goesOn(last)) {
    const { position, toMove } = last;
    const needed = (toMove === start.toMove ? value : -value) - leadOf(position, toMove);
    const move = table.movesAt(position, toMove).find(({ gain }) => gain === needed);
    if (!move) throw contradiction();
    last = playMove(start.rules, last, move.pit);
    line.push(last);
  }
  if (last.toMove === null && leadOf(last.position, start.toMove) !== value) throw contradiction();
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
  const played = mainLine(table, query, best, (last) => !query.withoutLine && (!query.outcome || keepsTurn(last)));
  const [turn, line] = [turnOf(played), played.map(({ player, pit }) => ({ player, pit }))];
  const asked = query.best || query.outcome ? moves.filter((move) => query.also?.includes(move.pit)) : moves;
  // A spread here would be a good part of a look-up's time.
  const answer = { value, lower: value, upper: value, proven: true, outcome, best: pit, turn, line };
  return Object.assign(answer, asked.length > 0 && { moves: asked }, { complete: true });
}
