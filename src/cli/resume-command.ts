import { type Game, pitsOf } from "../game/game.js";
import { formatMoves } from "../game/move-list.js";
import { formatPosition } from "../game/notation.js";
import { pitCount, uniformSeeds } from "../game/position.js";
import { flagOf, overridesOf, VARIANTS } from "../game/rules.js";
import { PROGRAM } from "./output.js";

/** Under npx the command is not on the path by itself. */
function invocation(): string {
  const { npm_command, npm_lifecycle_script } = process.env;
  return npm_command === "exec" && npm_lifecycle_script?.includes(PROGRAM) ? `npx ${PROGRAM}` : PROGRAM;
}

/** A command line that takes up this game. The command's default variant must be `standard`. Flags at their defaults are left out. */
export function resumeCommand(command: string, game: Game, firstPit: number): string {
  const { position, toMove, pie } = game.start;
  const { variant } = game.rules;
  const [pits, seeds] = [pitCount(position), uniformSeeds(position)];
  const words = [
    `${invocation()} ${command}`,
    variant !== "standard" && `--variant ${variant}`,
    ...overridesOf(game.rules).map(([option, value]) => `--${flagOf(option)} ${value}`),
    pie && `--pie ${pie}`,
    seeds === undefined && `--position ${formatPosition(position)}`,
    seeds && pits !== VARIANTS[variant].pits && `--pits ${pits}`,
    seeds && seeds !== VARIANTS[variant].seeds && `--seeds ${seeds}`,
    toMove === "north" && "--to-move north",
    firstPit === 0 && "--zero-based",
    game.moves.length > 0 && `--moves ${formatMoves(pitsOf(game), firstPit)}`,
  ];
  return words.filter(Boolean).join(" ");
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** This process's own command line, made to pass over so many rows of its file. */
export function commandSkipping(rows: number): string {
  const args = process.argv.slice(2);
  const kept = args.filter((arg, index) => !/^--skip(=|$)/.test(arg) && args[index - 1] !== "--skip");
  return [invocation(), ...kept.map(shellWord), ...(rows > 0 ? [`--skip ${rows}`] : [])].join(" ");
}
