import type { Move } from "../game/move.js";
import type { Rules } from "../game/rules.js";
import { describeMove, type Voice } from "../text/narration.js";
import { drawBoard } from "./board.js";
import { wrap } from "./output.js";

/** Each move in words, and the board after it. */
export function drawSteps(rules: Rules, moves: readonly Move[], voice: Voice): string[] {
  return moves.map((move, index) => {
    return `${wrap(`Move ${index + 1}. ${describeMove(rules, move, voice).join(" ")}`)}\n\n${drawBoard(move, voice)}`;
  });
}
