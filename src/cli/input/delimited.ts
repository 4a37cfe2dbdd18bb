// Cuts a line of a table into its cells.

import Papa from "papaparse";

const DELIMITERS = ["\t", ";", ",", "|"];
const SPACES_BETWEEN_CELLS = /(?<!\S)("(?:[^"]|"")*"?)|\s+/g;
/** The smallest board has this many numbers. */
export const LEAST_NUMBERS = 4;

export const STRAY_QUOTE = "a quote is out of place; put quotes round the whole cell, and double those inside it";

export interface Cells {
  cells: string[];
  /** `open` if the last cell's quote may close in a later line, and `stray` if one stands where none can. */
  quote?: "open" | "stray";
  /** Whether the last cell never closed. It then holds the rest of the text as it was written. */
  isUnclosed?: boolean;
}

function parse(text: string, delimiter: string): Cells {
  // Papa allows spaces after a closing quote only before a delimiter or a newline. No line holds a \r.
  const { data, errors } = Papa.parse<string[]>(`${text}\r`, { delimiter, newline: "\r" });
  const cells = data[0] ?? [];
  if (errors.length === 0) return { cells };
  const isUnclosed = errors.some(({ code }) => code === "MissingQuotes");
  return { cells, isUnclosed, quote: errors.some(({ code }) => code === "InvalidQuotes") ? "stray" : "open" };
}

/** Papa sees a quote only at the very start of a cell. So it cuts the text without its padding, which is then put back. */
function parsePadded(text: string, delimiter: string): Cells {
  const pieces = text.split(delimiter);
  const parsed = parse(pieces.map((piece) => piece.trimStart()).join(delimiter), delimiter);
  let next = 0;
  const padded = (part: string): string => `${/^\s*/.exec(pieces[next++] ?? "")}${part}`;
  return { ...parsed, cells: parsed.cells.map((cell) => cell.split(delimiter).map(padded).join(delimiter)) };
}

export function cellsOf(text: string, delimiter: string): Cells {
  // Columns that are only spaced apart may be aligned.
  const spaced = delimiter === " " ? text.trim().replace(SPACES_BETWEEN_CELLS, (_, cell) => cell ?? " ") : text;
  let parsed = parse(spaced, delimiter);
  if (parsed.cells.some((cell) => /^ +"/.test(cell)) && delimiter !== " ") {
    const padded = parsePadded(text, delimiter);
    if (padded.quote !== "stray") parsed = padded;
  }
  return { ...parsed, cells: parsed.cells.map((cell) => cell.trim()) };
}

/** The cells if a quote that never closes is just a character, as in `"hi" there`. */
export function looseCells({ cells, isUnclosed }: Cells, delimiter: string): string[] {
  if (!isUnclosed) return cells;
  const rest = `"${cells.at(-1)}`.split(delimiter === " " ? /\s+/ : delimiter);
  return [...cells.slice(0, -1), ...rest.map((cell) => cell.trim())];
}

interface Cut {
  delimiter: string;
  cells: string[];
}

/**
 * The line cut at the first delimiter that gives `enough` cells, as a cell of a table with tabs may hold commas.
 * Failing that, at the one that gives the most, or else at its spaces.
 */
export function split(text: string, enough = Number.POSITIVE_INFINITY): Cut {
  const cut = (delimiter: string): Cut => ({ delimiter, cells: looseCells(cellsOf(text, delimiter), delimiter) });
  const cuts = DELIMITERS.map(cut);
  const most = cuts.reduce((best, one) => (one.cells.length > best.cells.length ? one : best));
  return cuts.find(({ cells }) => cells.length >= enough) ?? (most.cells.length > 1 ? most : cut(" "));
}

export function width(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

/** Whether the cells fill a table's columns, with only empty ones to spare. */
export function fits(cells: readonly string[], columns: number): boolean {
  return cells.length >= columns && width(cells) <= columns;
}

export function isWide(cells: readonly string[]): boolean {
  return width(cells) >= LEAST_NUMBERS;
}
