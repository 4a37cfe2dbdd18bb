import type { GameState } from "../game/game.js";
import { finishTurn, keepsTurn, playLine } from "../game/move.js";
import { formatMoves } from "../game/move-list.js";
import type { PitOrSwap } from "../game/position.js";
import { capitalised, describeResult, does, pitName, type Voice } from "./narration.js";

/** How things stand when a line stops: the final tally, a choice still due, or nothing to add. */
export function describeLineEnd(
  state: GameState,
  pits: readonly PitOrSwap[],
  showFinish: boolean,
  voice: Voice,
): string[] {
  const last = playLine(state.rules, state, pits).at(-1);
  if (!last) return [];
  if (last.toMove === null) return [`That ends the game: ${describeResult(last.position, voice)}.`];
  if (last.passes) return [capitalised(`that ends the turn, and ${does(voice, last.passes, "pass")}.`)];
  if (!keepsTurn(last)) return [];
  const choiceDue = capitalised(`${does(voice, state.toMove, "get")} another choice after this line.`);
  if (!showFinish) return [choiceDue];
  const [pit = 0, ...more] = finishTurn(state.rules, last);
  const finish = more.length > 0 ? formatMoves([pit, ...more], voice.firstPit) : pitName(voice, pit);
  return [choiceDue, `To finish the turn, play ${finish}.`];
}
