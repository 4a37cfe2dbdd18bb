// One row of a table, or one JSON object, under its layout.

import { InputError, quoted } from "../../game/errors.js";
import { countIn, formatPosition } from "../../game/notation.js";
import { PLAYERS, type Player } from "../../game/position.js";
import type { Layout } from "./header.js";
import type { Entry, FileHints } from "./row.js";

function tidied(cell: unknown): string {
  return String(cell ?? "")
    .normalize("NFKC")
    .trim();
}

/** A spreadsheet keeps a number as text behind an apostrophe. */
export function countInCell(cell: unknown): number | undefined {
  return countIn(tidied(cell).replace(/^'/, ""));
}

export function playerNamed(cell: unknown): Player | undefined {
  const name = tidied(cell).toLowerCase();
  return PLAYERS.find((player) => name === player || name === player[0]);
}

function positionIn(
  cells: readonly unknown[],
  { names, position, isPlaced }: Layout,
  { pits }: FileHints,
): Entry["position"] {
  const own = position.map((column) => (column === null ? 0 : cells[column]));
  if (own.every((cell, index) => position[index] === null || tidied(cell) === "")) {
    throw new InputError("position", "the row has no position");
  }
  if (own.some((cell) => typeof cell === "object" && cell !== null && !Array.isArray(cell))) {
    throw new InputError("position", 'the object holds whole columns; save an object for each row (orient="records")');
  }
  if (own.length === 1) return typeof own[0] === "string" ? own[0] : JSON.stringify(own[0]);
  const counts = own.map((cell, index) => {
    const count = tidied(cell) === "" ? 0 : countInCell(cell);
    if (count !== undefined) return count;
    const name = names[position[index] ?? 0];
    throw new InputError("position", `column ${quoted(name)} holds ${quoted(cell)}, not a count of seeds`);
  });
  if (!isPlaced) return counts.join();
  const size = counts.length / 2 - 1;
  // The slashes pass on what the header says of the stores.
  if (size === (pits ?? size)) return formatPosition(counts);
  throw new InputError("position", `the columns give ${size} pits a side, but --pits says ${pits}`);
}

/** Every column that is neither the position's nor `toMove`, under a name of its own. */
function fieldsIn(cells: readonly unknown[], { names, position }: Layout, toMove: number | undefined): Entry["fields"] {
  const fields = new Map<string, unknown>();
  for (const [column, name] of names.entries()) {
    if (position.includes(column) || column === toMove || (name === "" && tidied(cells[column]) === "")) continue;
    const own = name || (column === 0 ? "index" : "column");
    fields.set(fields.has(own) || own === "column" ? `${own} ${column + 1}` : own, cells[column]);
  }
  return fields.size > 0 ? Object.fromEntries(fields) : undefined;
}

export function readCells(cells: readonly unknown[], layout: Layout, hints: FileHints): Entry {
  if (cells.some((cell, column) => column < (layout.position[0] ?? 0) && /^(totals?|sum):?$/i.test(tidied(cell)))) {
    throw new InputError("position", "the row is a total, not a position");
  }
  const position = positionIn(cells, layout, hints);
  const isSide = (cell: unknown, column: number): boolean =>
    layout.names[column] === "" && playerNamed(cell) !== undefined;
  const column = layout.toMove ?? cells.findLastIndex(isSide);
  const side = tidied(cells[column]);
  const toMove = playerNamed(side);
  const isOther = side !== "" && toMove === undefined;
  if (isOther && !hints.hasToMove) {
    const fix = "if it is not the side to move, give --to-move";
    throw new InputError(
      "position",
      `column ${quoted(layout.names[column])} holds ${quoted(side)}, not south or north; ${fix}`,
    );
  }
  return { position, toMove, fields: fieldsIn(cells, layout, isOther ? undefined : column) };
}
