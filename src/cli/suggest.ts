import type { Situation } from "../game/game.js";
import { formatMoves, formatPosition } from "../game/notation.js";
import { overridesOf } from "../game/rules.js";
import { PROGRAM } from "./output.js";

/** A command line that takes up `start` and `moves` under the same rules, whatever that command's defaults. */
export function suggest(command: string, start: Situation, moves: readonly number[], firstPit: number): string {
  return [
    `${PROGRAM} ${command} --variant ${start.rules.variant}`,
    ...overridesOf(start.rules).map(([option, value]) => `--${option} ${value}`),
    `--position ${formatPosition(start.position)}`,
    ...(start.toMove === "north" ? ["--to-move north"] : []),
    ...(firstPit === 0 ? ["--zero-based"] : []),
    ...(moves.length > 0 ? [`--moves ${formatMoves(moves, firstPit)}`] : []),
  ].join(" ");
}
