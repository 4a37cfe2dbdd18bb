// Every game that has been on screen, so that no action has to take care not to lose one.

import { uniformSeeds } from "../game/position.js";
import { pausedInPlay } from "./actions/setup.js";
import { formatStart, readAddress } from "./address.js";
import { type PageState, type Place, startsWith } from "./state.js";

const VERSION = 1;
const MOST_GAMES = 20;
/** A game that has no more moves of its own than this was a slip, and is the first to go. */
const SLIP_MOVES = 2;

export interface RecentGame extends Pick<PageState, "moves" | "view" | "level"> {
  /** Its rules and first board, as fields of an address. */
  start: string;
  time: number;
}

type Course = Pick<RecentGame, "start" | "moves">;

export interface GameStorage {
  read(): string | null | undefined;
  write(text: string): void;
}

function holds(game: Course, part: Course): boolean {
  return game.start === part.start && startsWith(game.moves, part.moves);
}

export function isOnScreen(game: Course, state: PageState): boolean {
  return [state, ...state.parentLines].some(({ moves }) => holds({ start: formatStart(state), moves }, game));
}

export function stateOfRecent({ start, moves, view, level }: RecentGame): PageState {
  return pausedInPlay(readAddress(`${start}&moves=${moves}&level=${level}&view=${view}`));
}

/** The latest comes first. The storage is read afresh each time, as other tabs share it. */
export class RecentGames {
  /** All that there is where storage is turned off. */
  private games: RecentGame[] = [];

  constructor(private readonly storage: GameStorage) {}

  list(): RecentGame[] {
    try {
      const { version, games } = JSON.parse(this.storage.read() ?? "");
      if (version === VERSION) this.games = games.filter(({ moves }: RecentGame) => Array.isArray(moves));
    } catch {
      // Nothing is stored yet, or it is damaged.
    }
    return this.games;
  }

  /** An untouched starting board is no game. */
  keep(state: PageState): void {
    for (const place of [...state.parentLines, state]) {
      if (place.moves.length > 0 || !uniformSeeds(state.position)) this.add(state, place);
    }
  }

  private add(state: PageState, { moves }: Place): void {
    const game = { start: formatStart(state), moves, view: state.view, level: state.level, time: Date.now() };
    const others = this.list().filter((other) => !holds(game, other));
    if (others.some((other) => holds(other, game))) return;
    const games = [game, ...others];
    const isSlip = (one: RecentGame, index: number): boolean =>
      index > 1 &&
      games.some((other) => other !== one && holds(other, { ...one, moves: one.moves.slice(0, -SLIP_MOVES) }));
    // With no slip among them, the oldest goes.
    if (games.length > MOST_GAMES) games.splice(games.findLastIndex(isSlip), 1);
    this.games = games;
    this.storage.write(JSON.stringify({ version: VERSION, games }));
  }
}
