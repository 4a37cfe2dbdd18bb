import { keepsTurn, type Move } from "../game/move.js";
import { formatMoves } from "../game/move-list.js";
import type { PitOrSwap } from "../game/position.js";
import { does, type Voice, voiceAfter } from "./narration.js";

/** A run of moves, turn by turn: "South 3,6", "North 2", "South passes", "North 1". */
export function nameTurns(moves: readonly Move<PitOrSwap>[], atStart: Voice): string[] {
  const turns: string[] = [];
  let pits: PitOrSwap[] = [];
  let voice = atStart;
  for (const [index, move] of moves.entries()) {
    pits.push(move.pit);
    if (keepsTurn(move) && index < moves.length - 1) continue;
    turns.push(`${voice.names[move.player]} ${formatMoves(pits, voice.firstPit)}`);
    pits = [];
    voice = voiceAfter(voice, [move]);
    if (move.passes && move.passes !== move.player) turns.push(does(voice, move.passes, "pass"));
  }
  return turns;
}
