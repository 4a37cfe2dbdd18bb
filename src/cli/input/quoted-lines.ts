// Joins the lines of a row whose quoted cell holds a line break, and keeps a stray quote from swallowing rows.

import { MAX_TEXT_BYTES } from "../../game/notation.js";
import { cellsOf, fits, looseCells } from "./delimited.js";
import { badRow, type Line, type Row } from "./row.js";

const NEVER_CLOSED = "a quote opens here and is never closed";

/** What the rows of a table look like. */
export interface RowShape {
  delimiter: string;
  length: number;
  /** The first column of the position, or that of the moves. */
  dataColumn: number;
  holdsData(cells: readonly string[]): boolean;
}

interface OpenRow {
  shape: RowShape;
  first: Line;
  rest: Line[];
  length: number;
}

/** Whether the line would be a row on its own, but for a quote. */
function isRow(text: string, { delimiter, length, holdsData }: RowShape): boolean {
  const cells = looseCells(cellsOf(text, delimiter), delimiter);
  return fits(cells, length) && holdsData(cells);
}

export class QuotedLines {
  private row: OpenRow | undefined;

  /** `read` is given each line, or the lines of a row as one. It calls `open` for one that ends inside quotes. */
  constructor(private readonly read: (line: Line) => Iterable<Row>) {}

  *open(first: Line, shape: RowShape): Generator<Row> {
    const openColumn = cellsOf(first.text, shape.delimiter).cells.length - 1;
    // The row's whole data is inside the quote, so there is nothing to wait for.
    if (openColumn < shape.dataColumn && isRow(first.text, shape)) yield badRow(first.inputLine, NEVER_CLOSED);
    else this.row = { shape, first, rest: [], length: first.text.length };
  }

  take(line: Line): Iterable<Row> {
    return this.row ? this.takeAll([line]) : this.read(line);
  }

  *end(): Generator<Row> {
    while (this.row) {
      const { first, rest } = this.row;
      this.row = undefined;
      yield badRow(first.inputLine, NEVER_CLOSED);
      yield* this.takeAll(rest);
    }
  }

  private *takeAll(lines: readonly Line[]): Generator<Row> {
    const waiting = lines.toReversed();
    for (let line = waiting.pop(); line; line = waiting.pop()) {
      if (this.row) for (const again of (yield* this.extend(this.row, line)).toReversed()) waiting.push(again);
      else yield* this.read(line);
    }
  }

  /** Adds a line to the open row. If that shows its quote to be stray, returns the lines to read again. */
  private *extend(row: OpenRow, line: Line): Generator<Row, Line[]> {
    const { shape, first, rest } = row;
    rest.push(line);
    row.length += line.text.length + 1;
    const isTooLong = row.length > MAX_TEXT_BYTES;
    const quote = isTooLong ? "stray" : cellsOf(`"${line.text}`, shape.delimiter).quote;
    const isOwnRow = quote !== "stray" && isRow(line.text, shape);
    // The line that holds the data of a true row has a quote in it.
    if (quote === "open" && !(isOwnRow && (!line.text.includes('"') || isRow(first.text, shape)))) return [];
    this.row = undefined;
    const text = [first, ...rest].map((part) => part.text).join("\n");
    const swallowsRow = (): boolean =>
      isOwnRow && (isRow(first.text, shape) || !fits(cellsOf(text, shape.delimiter).cells, shape.length));
    if (quote === undefined && !swallowsRow()) {
      yield* this.read({ inputLine: first.inputLine, text });
      return [];
    }
    const where = isTooLong ? "within 64 KiB, the limit" : "in its own row";
    yield badRow(first.inputLine, `a quote opens here and is not closed ${where}`);
    return rest;
  }
}
