// Delimited text: finding a table's header, and reading its rows through one papaparse stream.

import { PassThrough } from "node:stream";
import type { ParseResult } from "papaparse";
import { InputError } from "../../game/errors.js";
import { MAX_TEXT_BYTES } from "../../game/notation.js";
import { Papa } from "../papa.js";
import { describesGame, type Layout, layoutOf, UnplacedColumns } from "./layout.js";
import type { Line } from "./lines.js";
import { attempt, badRow, type FileContext, type Row, rowOf } from "./row.js";

const DELIMITERS = ["\t", ";", ",", "|", " "];
/** Once this many rows in a row have a cell more than the header, all are taken to. */
const MAX_HELD_ROWS = 100;

export interface Header {
  delimiter: string;
  layout: Layout;
}

/** Drops the spaces that only line columns up, as papaparse sees a quote only at the very start of a cell. */
function unpadded(text: string, delimiter: string): string {
  if (delimiter === " ") return text.trim().replace(/("[^"]*"?)|\s+/g, (_, inQuotes = " ") => inQuotes);
  return text.includes(' "') ? text.replace(new RegExp(`(^|[${delimiter}]) *("(?:[^"]|"")*"?)`, "g"), "$1$2") : text;
}

function withoutBlankEnd(cells: readonly string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== "") + 1);
}

/** The ways to cut a line that stands above a table's rows, or is the first of them. */
export function cutsOf(text: string): { delimiter: string; cells: string[] }[] {
  const cuts = DELIMITERS.map((delimiter) => {
    const [cells = []] = Papa.parse<string[]>(unpadded(text, delimiter), { delimiter }).data;
    return { delimiter, cells: cells.map((cell) => cell.trim()) };
  });
  return cuts.filter(({ cells }) => cells.length > 1);
}

/** The header that a line is, if its names give a game. */
export function headerOn(text: string, { columns }: FileContext): Header | undefined {
  if (columns?.some((column) => typeof column === "number")) return undefined;
  const whole = { delimiter: "\t", cells: [text.replace(/["\s,;|]+/g, " ").trim()] };
  for (const { delimiter, cells } of [...cutsOf(text), whole]) {
    // Numbers are names only where they count up, and none has more in its cell. Otherwise this is a row of data.
    const numbers = cells.filter((cell) => /^\W*\d/.test(cell) && !/\p{L}/u.test(cell));
    if (numbers.some((cell, index) => cell !== String(Number(numbers[0]) + index)) && numbers.length > 2) continue;
    const layout = attempt(() => layoutOf(withoutBlankEnd(cells), columns));
    if (layout instanceof InputError || !describesGame(layout)) continue;
    // "Board of the day" is a title, although one of its words names a column.
    const known =
      layout.boardColumns.length + layout.options.size + layout.sides.length + Number(layout.keys.includes("id"));
    if (delimiter !== " " || columns || known > 1) return { delimiter, layout };
  }
  return undefined;
}

interface Cells {
  inputLine: number;
  cells: string[];
}

export class Table {
  private readonly text = new PassThrough({ encoding: "utf8" });
  private onParsed?: (results: ParseResult<string[]>) => void;
  /** The row that is being read, while a quote is open in it. */
  private open?: { inputLine: number; length: number };
  /** Whether the header has spaces round its names. They are then no part of any cell. */
  private readonly isPadded: boolean;
  /**
   * R writes each row's name first, and no heading for it. So while every row has had a cell more than the header, they
   * are held here until it is clear whether that is the table's form or their fault.
   */
  private held: Cells[] | undefined;

  constructor(
    private header: Header,
    headerText: string,
    private readonly context: FileContext,
  ) {
    const { delimiter, layout } = header;
    if (layout.names.some((name) => name !== "")) this.held = [];
    this.isPadded = headerText.includes(`${delimiter} `) || headerText.includes(` ${delimiter}`);
    Papa.parse<string[]>(this.text, {
      delimiter,
      newline: "\n",
      chunk: (results: ParseResult<string[]>) => this.onParsed?.(results),
      complete() {},
    });
  }

  get isInQuotes(): boolean {
    return this.open !== undefined;
  }

  /** Whether a line that starts with # is a row all the same, whose first cell is a label such as #7. */
  startsWithLabel(text: string): boolean {
    const { delimiter, layout } = this.header;
    return delimiter !== " " && !layout.boardColumns.includes(0) && text.split(delimiter).length >= layout.names.length;
  }

  /** The rows that this line completes. */
  async take(line: Line): Promise<Row[]> {
    const isQuoted = this.isInQuotes || /^\s*"/.test(line.text);
    const read = await this.cellsEndedBy(line);
    if (!read) return [];
    if ("game" in read) return [...this.release(true), read];
    const { held } = this;
    if (!held || !this.mayStartWithName(read.cells, isQuoted, held)) return [...this.release(false), this.rowOf(read)];
    return held.push(read) < MAX_HELD_ROWS ? [] : this.release(true);
  }

  /** The rows that were held back, and the bad row of a quote that is still open at the end of the file. */
  end(): Row[] {
    const unclosed = this.open && badRow(this.open.inputLine, "a quote opens here and is never closed", true);
    return [...this.release(true), ...(unclosed ? [unclosed] : [])];
  }

  /** Whether a row has one cell too many, and the first could be its name. R never gives two rows the same name. */
  private mayStartWithName(cells: string[], isQuoted: boolean, earlier: readonly Cells[]): boolean {
    const { layout, delimiter } = this.header;
    // Before any such row, a blank last cell is only a separator at the end of the line.
    const { length } = earlier.length > 0 ? cells : withoutBlankEnd(cells);
    // In a file without quotes, the extra cell could as well be a move.
    const mayBeMove = !isQuoted && layout.options.has("moves") && delimiter !== "\t";
    return length === layout.names.length + 1 && !mayBeMove && earlier.every((row) => row.cells[0] !== cells[0]);
  }

  private release(haveNames: boolean): Row[] {
    const { held = [], header } = this;
    this.held = undefined;
    if (haveNames && held.length > 0) {
      const columns = this.context.columns?.map((column) => (typeof column === "number" ? column + 1 : column));
      this.header = { ...header, layout: layoutOf(["", ...header.layout.names], columns) };
    }
    return held.map((cells) => this.rowOf(cells));
  }

  /** The cells of the row that this line ends, if it ends one, or a bad row if its quotes are wrong. */
  private async cellsEndedBy(line: Line): Promise<Cells | Row | undefined> {
    const { inputLine, length } = this.open ?? { inputLine: line.inputLine, length: 0 };
    const { data, errors } = await new Promise<ParseResult<string[]>>((resolve) => {
      this.onParsed = resolve;
      this.text.write(`${this.open ? line.text : unpadded(line.text, this.header.delimiter)}\n`);
    });
    const [cells] = data;
    if (errors.length > 0 && (this.open || !cells)) {
      return badRow(
        inputLine,
        "a quote is out of place or not closed; put quotes round the whole cell, and double those inside it",
        true,
      );
    }
    this.open = cells ? undefined : { inputLine, length: length + line.text.length + 1 };
    if (cells) return { inputLine, cells };
    return length + line.text.length > MAX_TEXT_BYTES
      ? badRow(inputLine, "a quote opens here and is not closed within 64 KiB, the limit", true)
      : undefined;
  }

  private rowOf({ inputLine, cells }: Cells): Row {
    const { layout } = this.header;
    const columns = layout.names.length;
    if (cells.length < columns || withoutBlankEnd(cells).length > columns) {
      const hint = cells.length > columns ? "; put quotes round a cell that holds the separator" : "";
      return badRow(inputLine, `the row has ${cells.length} cells, but the table has ${columns} columns${hint}`);
    }
    const row = rowOf(inputLine, this.isPadded ? cells.map((cell) => cell.trim()) : cells, layout, this.context);
    return row.game instanceof UnplacedColumns ? badRow(inputLine, row.game.message, true) : row;
  }
}
