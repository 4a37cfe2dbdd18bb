// The pieces that the sentences about a mistake share.

import { keepsTurn } from "../../game/move.js";
import { formatMoves } from "../../game/move-list.js";
import { placeOf } from "../../game/position.js";
import { type Source, takenIn } from "../../game/takings.js";
import { counted, pitName, type Voice, whose } from "../narration.js";
import { type Comparison, capturedCell, type Line, type Moves } from "./comparison.js";

/** More moves than this are counted, not listed. */
const MAX_NAMED_MOVES = 6;

export const SOURCE_NAMES: Record<Source, string> = {
  sown: "sown seeds",
  captured: "captures",
  leftovers: "leftovers",
};

/** "pit 3", "pits 3,6" or "12 moves". */
export function namePits(moves: Moves, voice: Voice): string {
  const pits = moves.map(({ pit }) => pit);
  if (pits.length === 1) return pitName(voice, pits[0] ?? 0);
  return pits.length > MAX_NAMED_MOVES ? `${pits.length} moves` : `pits ${formatMoves(pits, voice.firstPit)}`;
}

/** "North's pit 4" */
export function nameCell({ state, voice }: Comparison, cell: number): string {
  const { owner, pit } = placeOf(state.position, cell);
  return `${whose(voice, owner)} ${pitName(voice, pit ?? 0)}`;
}

/** What a turn captures: "North's pit 2 for 9 seeds". */
export function nameCapture(comparison: Comparison, turn: Moves): string {
  const move = turn.at(-1);
  const cell = move && capturedCell(comparison.state.rules, move);
  return `${cell === undefined ? "" : `${nameCell(comparison, cell)} for `}${counted(move?.captured ?? 0, "seed")}`;
}

/** What one of the mover's turns gains at once. A seed in the store for each move goes without saying. */
export function gainsOf({ mover }: Comparison, turn: Moves): string[] {
  const extra = turn.filter(keepsTurn).length;
  const [sown, captured] = [takenIn(turn, mover, "sown"), takenIn(turn, mover, "captured")];
  return [
    extra > 0 && `earns ${extra === 1 ? "an extra move" : `${extra} extra moves`}`,
    sown > turn.length && `sows ${sown} seeds into the store`,
    captured > 0 && `captures ${counted(captured, "seed")}`,
  ].filter((gain) => gain !== false);
}

/** When a line's turn comes, counted in turns of its player. */
export function when({ turns }: Line, index: number): string {
  const player = turns[index]?.[0]?.player;
  const count = turns.slice(1, index + 1).filter(([move]) => move?.player === player).length;
  return count === 0 ? "at once" : count === 1 ? "next turn" : `in ${count} turns`;
}
