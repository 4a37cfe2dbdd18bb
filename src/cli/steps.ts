import type { Move } from "../game/move.js";
import type { PitOrSwap } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { describeMove, type Voice, voiceAfter } from "../text/narration.js";
import { drawBoard } from "./board.js";
import { wrap } from "./output.js";

/** Each move in words, and the board after it. */
export function drawSteps(rules: Rules, moves: readonly Move<PitOrSwap>[], atStart: Voice): string[] {
  return moves.map((move, index) => {
    const voice = voiceAfter(atStart, moves.slice(0, index));
    return `${wrap(`Move ${index + 1}. ${describeMove(rules, move, voice).join(" ")}`)}\n\n${drawBoard(move, voiceAfter(voice, [move]))}`;
  });
}
