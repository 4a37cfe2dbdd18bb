import { type Game, pitsOf } from "../game/game.js";
import { formatMoves } from "../game/move-list.js";
import { formatPosition } from "../game/notation.js";
import { pitCount, uniformSeeds } from "../game/position.js";
import { flagOf, overridesOf } from "../game/rules.js";
import { PROGRAM } from "./output.js";

/** Under npx the command is not on the path by itself. */
function invocation(): string {
  const { npm_command, npm_lifecycle_script } = process.env;
  return npm_command === "exec" && npm_lifecycle_script?.includes(PROGRAM) ? `npx ${PROGRAM}` : PROGRAM;
}

/** A command line that takes up this game under the same rules, whatever that command's defaults. */
export function resumeCommand(command: string, game: Game, firstPit: number): string {
  const { position, toMove, pie } = game.start;
  const seeds = uniformSeeds(position);
  return [
    `${invocation()} ${command} --variant ${game.rules.variant}`,
    ...overridesOf(game.rules).map(([option, value]) => `--${flagOf(option)} ${value}`),
    ...(pie ? [`--pie ${pie}`] : []),
    seeds ? `--pits ${pitCount(position)} --seeds ${seeds}` : `--position ${formatPosition(position)}`,
    `--to-move ${toMove}`,
    ...(firstPit === 0 ? ["--zero-based"] : []),
    ...(game.moves.length > 0 ? [`--moves ${formatMoves(pitsOf(game), firstPit)}`] : []),
  ].join(" ");
}
