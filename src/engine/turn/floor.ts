// Under relay sowing a turn can win the game by itself. The line search sees that long before the two-player search.

import type { GameState } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { keepsTurn, type Move, playLine } from "../../game/move.js";
import { seedsInPits } from "../../game/position.js";
import { rulesKey, sowingOf } from "../../game/rules.js";
import { type Control, within } from "../control.js";
import type { JobContext } from "../proof/job.js";
import { LineSearch } from "./lines.js";

/** With fewer seeds the two-player search is as quick. */
const LEAST_SEEDS = 24;
const MOST_SECONDS = 2;

export function mayWinOutright({ rules, position }: GameState): boolean {
  return sowingOf(rules).relays && seedsInPits(position) >= LEAST_SEEDS;
}

/** Finds lines that win outright, and remembers the latest, so that a turn that is played move by move keeps to it. */
export class WinningLines {
  private latest: { game: string; line: Move[] } | undefined;

  async find(
    state: GameState,
    searchOn: () => Promise<Omit<JobContext, "control">>,
    control: Control,
  ): Promise<Move[]> {
    const game = rulesKey(state.rules);
    const known = this.latest?.game === game ? this.latest.line : [];
    const reached = known.findIndex(
      (move) => keepsTurn(move) && move.toMove === state.toMove && String(move.position) === String(state.position),
    );
    if (reached >= 0) return known.slice(reached + 1);

    const seconds = Math.min(MOST_SECONDS, control.deadline.secondsLeft / 2);
    const { rules, position, toMove } = state;
    const request = { call: "findLines", rules, position, toMove, find: "max", anyLength: true } as const;
    const search = new LineSearch(request, { ...(await searchOn()), control: within(control, seconds) });
    await search.run();
    const line = playLine(rules, state, search.answer().max?.moves ?? []);
    const last = line.at(-1);
    if (!last || uncatchable(last.position) !== toMove) return [];
    this.latest = { game, line };
    return line;
  }
}
