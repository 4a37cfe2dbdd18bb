// Under relay sowing a turn can win the game by itself. The line search sees that long before the two-player search.

import type { GameState } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { keepsTurn, type Move, playLine } from "../../game/move.js";
import { seedsInPits } from "../../game/position.js";
import { rulesKey, sowingOf } from "../../game/rules.js";
import { type Control, within } from "../control.js";
import { Journal } from "../store/journal.js";
import { LineSearch } from "./lines.js";
import type { TurnSearcher } from "./searcher.js";

/** With fewer seeds the two-player search is as quick. */
const MIN_SEEDS = 24;
const MAX_SECONDS = 2;

export function mayWinOutright({ rules, position }: GameState): boolean {
  return sowingOf(rules).relays && seedsInPits(position) >= MIN_SEEDS;
}

/** Finds lines that win outright. It remembers the latest, so that a turn that is played a move at a time never ends with a lower score. */
export class WinningLines {
  private latest: { game: string; line: Move[]; isHighest: boolean } | undefined;

  async find(
    { rules, position, toMove }: GameState,
    openSearcher: () => Promise<TurnSearcher>,
    control: Control,
  ): Promise<Move[]> {
    const game = rulesKey(rules);
    const { line: earlier = [], isHighest = false } = this.latest?.game === game ? this.latest : {};
    const isHere = (move: Move): boolean =>
      keepsTurn(move) && move.player === toMove && `${move.position}` === `${position}`;
    const rest = earlier.some(isHere) ? earlier.slice(earlier.findIndex(isHere) + 1) : [];
    if (rest.length > 0 && isHighest) return rest;

    const seconds = Math.min(MAX_SECONDS, control.deadline.secondsLeft / 2);
    const request = { call: "findLines", rules, position, toMove, find: "max", anyLength: true } as const;
    const search = new LineSearch(request, await openSearcher(), new Journal(), within(control, seconds));
    await search.run();
    const { max } = search.answer();
    if (!max || max.score < (rest.at(-1)?.score ?? 0)) return rest;
    const line = playLine(rules, request, max.moves);
    if (uncatchable(line.at(-1)?.position ?? position) !== toMove) return rest;
    this.latest = { game, line, isHighest: max.score === max.bound };
    return line;
  }
}
