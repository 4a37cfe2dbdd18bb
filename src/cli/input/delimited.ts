// Cuts a line of a table into its cells.

import Papa from "papaparse";

const DELIMITERS = ["\t", ";", ",", "|"];
/** The smallest board has this many numbers. */
export const LEAST_NUMBERS = 4;

/** `null` if a quote is still open, so that the row goes on in the next line. */
export function cellsOf(text: string, delimiter: string): string[] | null {
  // A quoted cell may be padded, and columns that are only spaced apart may be aligned.
  const bare =
    delimiter === " "
      ? text.trim().replace(/("[^"]*")|\s+/g, (_, kept) => kept ?? " ")
      : text.replace(/(^|[,;]) *("(?:[^"]|"")*"?)/g, "$1$2");
  const { data, errors } = Papa.parse<string[]>(bare, { delimiter, newline: "\r" });
  const isOpen = errors.length > 0 && errors.every(({ code }) => code === "MissingQuotes");
  return isOpen ? null : (data[0] ?? []).map((cell) => cell.trim());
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
  const cut = (delimiter: string): Cut => ({ delimiter, cells: cellsOf(text, delimiter) ?? [] });
  const cuts = DELIMITERS.map(cut);
  const most = cuts.reduce((best, one) => (one.cells.length > best.cells.length ? one : best));
  return cuts.find(({ cells }) => cells.length >= enough) ?? (most.cells.length > 1 ? most : cut(" "));
}

export function width(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

export function isWide(cells: readonly string[]): boolean {
  return width(cells) >= LEAST_NUMBERS;
}
