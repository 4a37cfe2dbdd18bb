// What is proven of each uniform start under perfect play.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MemoryArena } from "../../engine/wasm/arena.js";
import { type GameOptions, makeGame, stateInPlay } from "../../game/game.js";
import { outcomeOf } from "../../game/value.js";
import { openEngine } from "../../solvers/engines.js";
import { signed } from "../../text/values.js";
import { markdownTable } from "../report.js";
import { inScratchFolder } from "../scratch-folder.js";
import { type Board, boardsOf, solveEach } from "./resumable.js";

const VARIANTS = ["standard", "empty-capture", "avalanche", "relay", "mangala"] as const;
const MAX_SIZE = 8;
const SECONDS = 20;
/** After two starts in a row that stay open, those with more seeds get this share of the time. */
const HOPELESS_SHARE = 0.1;

/** The further rules, which Kalah's small starts are solved under too. */
const MORE_RULES = {
  onTurn: { emptyRow: "on-turn" },
  pieTurn: { pie: "turn" },
  pieMove: { pie: "move" },
} as const satisfies Record<string, GameOptions>;
const SMALL = { pits: 6, seeds: 4 };

interface Proven {
  lower: number;
  upper: number;
  /** A first pit that reaches `lower`, if that is the value or a win. */
  best: number | null;
}

export type Solved = Board & Proven & Partial<Record<keyof typeof MORE_RULES, Proven>>;

export async function makeSolved(folder: string, seconds = SECONDS): Promise<void> {
  const cells = await inScratchFolder(async (cacheDir) => {
    const arenas: MemoryArena[] = [];
    const prove = async (options: GameOptions, time: number): Promise<Proven> => {
      const state = stateInPlay(makeGame(options, "standard"));
      // An engine that still held another game's tables would give a start with few seeds only a small memory.
      const engine = await openEngine({ memory: "4G", workers: 1, cacheDir }, arenas);
      const { lower, upper, best } = await engine
        .run({ call: "analyze", ...state, best: true, withoutLine: true }, { time })
        .finally(() => engine.close());
      return { lower, upper, best: (lower === upper || lower > 0) && best !== "swap" ? best : null };
    };
    const partial = join(folder, `solved-${seconds}s.partial`);
    return solveEach(boardsOf(VARIANTS, MAX_SIZE), partial, async (board, before: readonly Solved[]) => {
      const isHopeless = board.seeds > 2 && before.slice(-2).every(({ lower, upper }) => lower < upper);
      const cell: Solved = { ...board, ...(await prove(board, isHopeless ? HOPELESS_SHARE * seconds : seconds)) };
      if (board.variant !== "standard" || board.pits > SMALL.pits || board.seeds > SMALL.seeds) return cell;
      for (const [name, rules] of Object.entries(MORE_RULES))
        Object.assign(cell, { [name]: await prove({ ...board, ...rules }, seconds) });
      return cell;
    });
  });
  writeFileSync(join(folder, "solved.json"), `[\n${cells.map((cell) => JSON.stringify(cell)).join(",\n")}\n]\n`);
}

function entryOf(proven: Proven): string {
  const { lower, upper } = proven;
  if (lower === upper) return signed(lower);
  const outcome = outcomeOf(proven);
  if (outcome !== null) return outcome === "win" ? `_≥ ${signed(lower)}_` : `_≤ ${signed(upper)}_`;
  return lower === 0 ? "_≥ 0_" : upper === 0 ? "_≤ 0_" : "?";
}

function grid(title: string, cells: readonly Solved[], provenOf: (cell: Solved) => Proven | undefined): string {
  const shown = cells.flatMap((cell) => (provenOf(cell) ? [{ ...cell, ...provenOf(cell) }] : []));
  const sizes = (name: "pits" | "seeds"): number[] => [...new Set(shown.map((cell) => cell[name]))];
  const rows = sizes("pits").map((pits) => [`**${pits}**`, ...shown.filter((cell) => cell.pits === pits).map(entryOf)]);
  return `## ${title}\n\n${markdownTable(["pits \\ seeds", ...sizes("seeds").map(String)], rows)}`;
}

export function solvedMarkdown(cells: readonly Solved[]): string {
  const under = (name: string): Solved[] => cells.filter(({ variant }) => variant === name);
  const exact = cells.filter(({ lower, upper }) => lower === upper).length;
  const decided = cells.filter((cell) => cell.lower < cell.upper && outcomeOf(cell) !== null).length;
  return `# Solved starts

The first player's final lead with perfect play, under [each variant](../docs/rules.md#the-variants). Of ${cells.length} starts, ${exact} have their exact value, and ${decided} more their winner.
An entry in italics is a proven bound, and \`?\` means that the winner is open. [solved.json](solved.json) has every bound, and a best first pit.

\`npm run results -- solved\` makes this, on one thread, in 4 GiB and with [the shipped proofs](records.md). A start gets ${SECONDS} s, or ${HOPELESS_SHARE * SECONDS} s once the two before it in its row stay open.
The \`empty-capture\` table extends that of Irving, Donkers and Uiterwijk, "Solving Kalah" (2000), and a test holds it against their values.

${[
  ...VARIANTS.map((variant) => grid(variant, under(variant), (cell) => cell)),
  grid("standard, with `--empty-row on-turn`", cells, (cell) => cell.onTurn),
  grid("standard, with `--pie turn`", cells, (cell) => cell.pieTurn),
  grid("standard, with `--pie move`", cells, (cell) => cell.pieMove),
].join("\n\n")}
`;
}

export function drawSolved(folder: string): void {
  writeFileSync(
    join(folder, "solved.md"),
    solvedMarkdown(JSON.parse(readFileSync(join(folder, "solved.json"), "utf8"))),
  );
}
