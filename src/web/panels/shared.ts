import { type Game, situationOf } from "../../game/game.js";
import type { Move } from "../../game/move.js";
import { describeMove, type Voice } from "../../text/narration.js";
import type { Badge } from "../board-view.js";

export function storyOf(moves: readonly Move[], voice: Voice): string {
  return moves.flatMap((move) => describeMove(move, voice)).join(" ");
}

/** Marks where the last move began, which shows it without any motion. */
export function lastMoveBadges(game: Game): Map<number, Badge> {
  const from = game.moves.at(-1)?.laps[0]?.from;
  const isShown = from !== undefined && situationOf(game).toMove !== null;
  return new Map(isShown ? [[from, { text: "played", spoken: "just played", style: "change" }]] : []);
}
