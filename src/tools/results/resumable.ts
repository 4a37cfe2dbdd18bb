import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

export interface Board {
  variant: string;
  pits: number;
  seeds: number;
}

function nameOf({ variant, pits, seeds }: Board): string {
  return `${variant} ${pits} × ${seeds}`;
}

/** Every uniform start of up to `max` pits and seeds. */
export function boardsOf<Name extends string>(variants: readonly Name[], max: number): (Board & { variant: Name })[] {
  const sizes = Array.from({ length: max }, (_, index) => index + 1);
  return variants.flatMap((variant) => sizes.flatMap((pits) => sizes.map((seeds) => ({ variant, pits, seeds }))));
}

/** Solves the boards in order. Each is saved in the file `partial` as it is finished, so an interrupted run goes on from there. */
export async function solveEach<Given extends Board, Cell extends Board>(
  boards: readonly Given[],
  partial: string,
  solve: (board: Given, before: readonly Cell[]) => Promise<Cell>,
): Promise<Cell[]> {
  // What follows the last line break was cut off in mid-write.
  const lines = existsSync(partial) ? readFileSync(partial, "utf8").split("\n").slice(0, -1) : [];
  writeFileSync(partial, lines.map((line) => `${line}\n`).join(""));
  const cells: Cell[] = lines.map((line) => JSON.parse(line));
  if (cells.length > 0) console.error(`Going on after ${cells.length} finished boards.`);
  for (const board of boards.slice(cells.length)) {
    cells.push(await solve(board, cells));
    appendFileSync(partial, `${JSON.stringify(cells.at(-1))}\n`);
    console.error(`${cells.length}/${boards.length} ${nameOf(board)}`);
  }
  rmSync(partial);
  return cells;
}
