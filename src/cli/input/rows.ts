// The one reader of --file and --games. It tells lines, a table and JSON apart, and passes over what is no data.

import { InputError, quoted } from "../../game/errors.js";
import { countIn, fieldsOf, MAX_TEXT_BYTES } from "../../game/notation.js";
import type { JsonValue } from "./json.js";
import { layoutOf, UnplacedColumns } from "./layout.js";
import type { Line } from "./lines.js";
import { attempt, badRow, type FileContext, type Row } from "./row.js";
import { cutsOf, type Header, headerOn, Table } from "./table.js";
import { rowOfLine, withoutComment } from "./text-line.js";

/** Nothing but empty cells, a rule or fence copied from Markdown, or a comment in the style of JavaScript. */
const BLANK = /^(?:[\s,;|]|""(?!"))*$|^[\s|:-]+$|^```\w*\s*$|^\s*\/\/ /;
/** Four or more cells, each of which begins with a letter. */
const NAMES = /^(?:[ "]*\p{L}[^\t;,|]*[\t;,|]){3,}[ "]*\p{L}[^\t;,|]*$/u;
/** An object, an array of more than numbers, an array that goes on in the next line, or a whole one with commas. */
const OPENS_JSON = /^\s*(\{\s*(["}]|$)|\[\s*["{[]|\[[^\]]*$|\[[\d\s.]*,(?:[\d\s.,]|"swap")*\]\s*$)/;
const STARTS_NUMBER = /(^|[\s,;|"])\d/;
/** Words above the data that say something of the game. To pass over them would be to answer for another. */
const STATES_GAME =
  /\b(south|north) to (move|play)|\b(variant|rules|sowing|capture|leftovers|empty.?row|pie|to.?move)\s*=/i;
const MAX_TITLES = 50;
/** A file that begins with this many bad rows is not read to its end. */
const MAX_BAD_AT_START = 1000;

/** Loaded for the first line of JSON. */
let jsonReader: typeof import("./json.js") | undefined;

/** Whether a line is words: it opens with one, and has no run of numbers as long as a row needs. */
function isWords(text: string, { holds }: FileContext): boolean {
  const kinds = fieldsOf(withoutComment(text)).map((field) => (countIn(field) === undefined ? "w" : "n"));
  const isLetterMoves = holds === "moves" && /^[a-h\W]+$/i.test(text);
  return (
    !isLetterMoves && /^\W*(\d+\s+)?\p{L}/u.test(text) && !kinds.join("").includes(holds === "moves" ? "nn" : "nnnn")
  );
}

/** Whether a line is just 0,1,2,3… or 1,2,3,4…, which is how pandas names columns and is also a board. */
function countsUp(text: string): boolean {
  const numbers = fieldsOf(/^[\s"]*[01][\d\s",;|]*(?=$|south|north|#)/i.exec(text)?.[0] ?? "").map(Number);
  return numbers.length >= 4 && numbers.every((number, index) => number === (numbers[0] ?? 0) + index);
}

function faultAt({ inputLine }: Line, message: string): InputError {
  return new InputError("option", `line ${inputLine}: ${message}`);
}

class Reader {
  private table?: Table;
  private json?: JsonValue;
  /** The name over a file of one column. */
  private heading?: FileContext["holds"];
  /** Files that were joined repeat it. */
  private headerText?: string;
  private isAboveData = true;
  private hasRows = false;
  /** The lines of words above the data. The last may be a header whose names we do not know. */
  private readonly titles: Line[] = [];

  constructor(private readonly context: FileContext) {}

  /** Whether the next piece of a long line is wanted. */
  get isInJson(): boolean {
    return this.json !== undefined;
  }

  async *take(line: Line): AsyncGenerator<Row> {
    const { context, table } = this;
    const { inputLine, text } = line;
    if (!this.json && !table && OPENS_JSON.test(text)) {
      jsonReader ??= await import("./json.js");
      this.json = new jsonReader.JsonValue(line, context, !this.isAboveData);
    }
    if (this.json) {
      this.isAboveData = false;
      if (!(yield* this.json.take(line))) this.json = undefined;
      return;
    }
    if (line.isPiece || text.length > MAX_TEXT_BYTES)
      return yield badRow(inputLine, "the line is longer than 64 KiB, the limit", table?.isInQuotes);
    if (!table?.isInQuotes && (BLANK.test(text) || this.takeComment(text))) return;
    if (!table?.isInQuotes && text.trim() === this.headerText) return;
    const rows = this.isAboveData ? await this.firstRow(line) : await this.rowsAt(line);
    const row = rows.pop();
    for (const earlier of rows) yield earlier;
    // Under the header of a second table, its rows would be read by the columns of the first.
    const isHeader =
      row?.game instanceof InputError &&
      row.inputLine === inputLine &&
      !STARTS_NUMBER.test(text) &&
      (NAMES.test(text) || headerOn(text, context));
    // The first header may itself have been a title, such as "Moves".
    if (isHeader && !this.hasRows && this.takeHeader(text)) return;
    this.hasRows ||= row !== undefined;
    if (row)
      yield isHeader ? badRow(inputLine, "this may be the header of another table; give each table a file", true) : row;
  }

  end(): Row[] {
    return this.json ? [this.json.end()] : (this.table?.end() ?? []);
  }

  private takeComment(text: string): boolean {
    if (!/^\s*"?#/.test(text) || fieldsOf(withoutComment(text)).length > 0 || this.table?.startsWithLabel(text))
      return false;
    // NumPy writes its header as a comment, and a first column may be called #.
    const names = text.replace(/^#\s+(?=\w)/, "");
    const header = this.isAboveData ? headerOn(names, this.context) : undefined;
    if (header && (header.layout.boardColumns.length > 1 || header.layout.names[0] === "#")) this.begin(header, names);
    return true;
  }

  private takeHeader(text: string): boolean {
    const header = /\p{L}|^\W*[,;\t]/u.test(text) ? headerOn(text, this.context) : undefined;
    if (header) this.begin(header, text);
    return header !== undefined;
  }

  private begin(header: Header, text: string): void {
    const { names, board, options } = header.layout;
    this.headerText = text.trim();
    const isOneList = names.length === 1 && (board.length > 0 || options.has("moves"));
    this.heading = isOneList ? (board.length > 0 ? "position" : "moves") : undefined;
    this.table = isOneList ? undefined : new Table(header, text, this.context);
    this.isAboveData = false;
  }

  private rowsAt(line: Line): Promise<Row[]> | Row[] {
    return this.table ? this.table.take(line) : [rowOfLine(line, this.context, this.heading)];
  }

  /** Reads a line that may be a title, a header or the first row of a file that has neither. */
  private async firstRow(line: Line): Promise<Row[]> {
    const { context, titles } = this;
    const { columns, holds } = context;
    if (holds === "position" && countsUp(line.text)) {
      throw faultAt(
        line,
        "this could be a header or a board; if it is a header, delete it, and if not, write it with slashes",
      );
    }
    if (this.takeHeader(line.text)) return [];
    const row = columns ? undefined : rowOfLine(line, context);
    const isTitle = isWords(line.text, context) || headerOn(line.text, { ...context, columns: undefined });
    if (isTitle && (!row || row.game instanceof InputError) && titles.length < MAX_TITLES) {
      if (STATES_GAME.test(line.text))
        throw faultAt(
          line,
          "a title is not applied to the rows; say this with a flag or on each row, or put # before it",
        );
      titles.push(line);
      return [];
    }
    this.isAboveData = false;
    // The last title was a header if it has as many cells as this row. Prose has spaces too, but seldom so many.
    const cuts = cutsOf(withoutComment(line.text));
    const above = cutsOf(titles.at(-1)?.text ?? "").find(({ delimiter, cells: { length } }) =>
      cuts.some(
        (cut) => cut.delimiter === delimiter && cut.cells.length === length && (delimiter !== " " || length > 9),
      ),
    );
    const header = above && titles.pop();
    if (header && !columns) throw faultAt(header, new UnplacedColumns(above.cells).message);
    for (const { inputLine, text } of titles)
      context.onNote(`line ${inputLine} is a title, and is passed over: ${quoted(text.trim())}`);
    if (!columns) return row ? [row] : [];
    const widest = Math.max(...columns.map((column) => Number(column) || 0));
    const { delimiter = "\t", cells = [""] } = above ?? cuts.find((cut) => cut.cells.length >= widest) ?? cuts[0] ?? {};
    const layout = attempt(() => layoutOf(above ? cells : cells.map(() => ""), columns));
    if (layout instanceof InputError) throw faultAt(line, layout.message);
    this.begin({ delimiter, layout }, (header ?? line).text);
    this.headerText = header?.text.trim();
    return this.rowsAt(line);
  }
}

/** The rows of a file, in any of the formats of docs/files.md. A fault that concerns all of them throws. */
export async function* rowsIn(lines: AsyncIterable<Line>, context: FileContext): AsyncGenerator<Row> {
  const reader = new Reader(context);
  let [lastLine, rows, badRows] = [0, 0, 0];
  for await (const line of lines) {
    if (line.inputLine === lastLine && !reader.isInJson) continue;
    lastLine = line.inputLine;
    for await (const row of reader.take(line)) {
      yield row;
      if (row.endsFile) return;
      if (row.game instanceof InputError) badRows++;
      if (++rows === MAX_BAD_AT_START && badRows === rows)
        throw new InputError("option", `the first ${rows} rows are all bad, so the rest of the file is not read`);
    }
  }
  const last = reader.end();
  for (const row of last) {
    yield row;
    if (row.endsFile) return;
  }
  if (rows + last.length === 0)
    throw new InputError("option", `the file has no ${context.holds === "moves" ? "game" : "position"}`);
}
