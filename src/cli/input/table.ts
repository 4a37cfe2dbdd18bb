// Lines of text and tables: titles and a header above the data, and then a position on each line.

import { InputError, quoted } from "../../game/errors.js";
import { countIn, fieldsOf, MAX_TEXT_BYTES } from "../../game/notation.js";
import { countInCell, playerNamed, readCells } from "./cells.js";
import { cellsOf, fits, isWide, LEAST_NUMBERS, looseCells, STRAY_QUOTE, split, width } from "./delimited.js";
import { type Layout, layoutByColumns, layoutByNames, readColumns, unplacedError } from "./header.js";
import { QuotedLines, type RowShape } from "./quoted-lines.js";
import { badRow, type Entry, type FileHints, type Line, type Row, rowAt } from "./row.js";

/** A word and then this many numbers is likelier a labelled position than a title. */
const MOST_TITLE_FIELDS = 9;
/** A # that starts a field is a comment, but a spreadsheet's #N/A or #REF! is a broken number. */
const COMMENT = /(^|[\s"',;])#(?![A-Z/0]+[!?]|N\/A).*/;

/** Nothing but empty cells, or a rule or fence of text that was copied from Markdown. */
const BLANK_LINE = /^(?:[\s,;|]|""(?!"))*$|^[\s|:-]+$|^```\w*\s*$/;

function holdsBoard(text: string): boolean {
  const kinds = fieldsOf(text).map((field) => (countIn(field) === undefined ? "w" : "n"));
  return kinds.join("").includes("n".repeat(LEAST_NUMBERS));
}

/** "Saved 25/12/2026" has more numbers than words, but it opens with a word and has letters enough. */
function isTitle(text: string): boolean {
  const fields = fieldsOf(text);
  const isWord = (field = ""): boolean => /\p{L}/u.test(field) && countIn(field) === undefined;
  const count = (pattern: RegExp): number => fields.join("").match(pattern)?.length ?? 0;
  if (holdsBoard(text)) return false;
  if (2 * fields.filter(isWord).length >= fields.length) return true;
  return isWord(fields[0]) && fields.length < MOST_TITLE_FIELDS && 2 * count(/\p{L}/gu) >= count(/\d/g);
}

/** Whether the cells that are numbers count up from 0 or 1, as the names that pandas gives to columns do. */
function countsUp(cells: readonly string[]): boolean {
  const numbers = cells.flatMap((cell) => countInCell(cell) ?? []);
  const [first = 0] = numbers;
  return first <= 1 && numbers.every((number, index) => number === first + index);
}

function readPlainLine(line: string): Entry {
  const text = line.replace(COMMENT, "$1");
  const [, position = text, side] =
    /^(.*\d\W*?)[\s,;]+["']?(south|north)(?: to (?:move|play))?["']?[\s,;.]*$/is.exec(text) ?? [];
  return { position, toMove: playerNamed(side) };
}

function shapeOf({ names, position }: Layout, delimiter: string): RowShape {
  const columns = position.filter((column) => column !== null);
  const holdsData = (cells: readonly string[]): boolean => {
    const own = columns.map((column) => cells[column] ?? "");
    if (own.length === 1) return own.some(holdsBoard);
    // A row with a slip in it is still a row, and its empty pits may be blank.
    const counts = own.filter((cell) => countInCell(cell) !== undefined).length;
    return counts > 1 && 2 * (counts + own.filter((cell) => cell === "").length) > own.length;
  };
  return { delimiter, length: names.length, dataColumn: Math.min(...columns), holdsData };
}

export class TableReader {
  private readonly columns: (number | string)[] | undefined;
  private table: { layout: Layout; delimiter: string; header?: string; isComment?: boolean } | undefined;
  private isAboveData = true;
  /** The last title. If the data turns out to have as many cells, it was a header. */
  private title: Line | undefined;
  /** A first line such as 0,1,2,3, which is a header only if a row of its size follows. */
  private doubtful: Line | undefined;
  private readonly lines = new QuotedLines((line) => this.read(line));

  constructor(private readonly hints: FileHints) {
    this.columns = hints.columns === undefined ? undefined : readColumns(hints.columns);
  }

  /** Whether lines are being read as rows, whatever they look like. */
  get isInTable(): boolean {
    return this.table !== undefined;
  }

  take(line: Line): Iterable<Row> {
    return this.lines.take(line);
  }

  *end(): Generator<Row> {
    yield* this.settleDoubt();
    yield* this.lines.end();
    this.skipTitle();
  }

  skipTitle(): void {
    if (this.title)
      this.hints.onNote(`line ${this.title.inputLine}: skipped as a heading: ${quoted(this.title.text.trim())}`);
    this.title = undefined;
  }

  private *read(line: Line): Generator<Row> {
    if (line.text.length > MAX_TEXT_BYTES) {
      this.isAboveData = false;
      yield badRow(line.inputLine, "the line is longer than 64 KiB, the limit");
    } else if (!BLANK_LINE.test(line.text)) {
      yield* this.settleDoubt(line);
      if (!this.takeComment(line) && !this.takeHeading(line)) yield* this.readData(line);
    }
  }

  private split(text: string): ReturnType<typeof split> {
    return split(
      text,
      this.columns && Math.max(2, this.columns.length, ...this.columns.map((column) => Number(column) || 0)),
    );
  }

  private *settleDoubt(next?: Line): Generator<Row> {
    const { doubtful } = this;
    if (!doubtful || next?.text.trimStart().startsWith("#")) return;
    this.doubtful = undefined;
    const { delimiter, cells } = split(doubtful.text);
    const extra = next ? split(next.text).cells.length - cells.length : -1;
    if ((extra === 0 || (extra === 1 && delimiter === " ")) && this.takeHeader(doubtful.text)) {
      this.hints.onNote(
        `line ${doubtful.inputLine}: taken as the columns' numbers; if it is a board, write it with slashes`,
      );
    } else {
      yield* this.readData(doubtful);
    }
  }

  private takeComment({ text }: Line): boolean {
    if (!/^\s*"?#/.test(text) || fieldsOf(text.replace(COMMENT, "")).length > 0 || this.isNumberedRow(text))
      return false;
    // NumPy writes its header as a comment, and a first column may be called #.
    const mayBeHeader = this.isAboveData && !this.table && isWide(split(text).cells);
    if (mayBeHeader) this.takeHeader(text.replace(/^#\s+(?=\w)/, ""), true);
    return true;
  }

  /** Takes a line that is a title or a header, and says whether it was one. */
  private takeHeading(line: Line): boolean {
    const { text } = line;
    if (text.trim() === this.table?.header) return true;
    if (this.table || !this.isAboveData) {
      // It may be the header of another table that was pasted in.
      const { cells } = /^\D*\p{L}/u.test(text) ? split(text) : { cells: [] };
      return isWide(cells) && cells.every((cell) => countInCell(cell) === undefined) && this.takeHeader(text);
    }
    const { cells } = this.split(text);
    if (countsUp(cells)) {
      const hasWord = cells.some((cell, column) => countInCell(cell) === undefined && (cell !== "" || column === 0));
      if (hasWord && !/^(south|north)$/i.test(cells.at(-1) ?? "") && this.takeHeader(text)) return true;
      if (!hasWord && isWide(cells)) this.doubtful = line;
      if (this.doubtful) return true;
    }
    if (!isTitle(text.replace(COMMENT, "$1"))) return false;
    this.skipTitle();
    this.title = line;
    return true;
  }

  /** "#7" is a row's label, not a comment, where the first column is carried and the row has all its cells. */
  private isNumberedRow(text: string): boolean {
    if (!this.table) return false;
    const { layout, delimiter } = this.table;
    const { length } = layout.names;
    const { cells, quote } = cellsOf(text, delimiter);
    return !layout.position.includes(0) && (quote === "open" || cells.length === length);
  }

  private takeHeader(text: string, isComment = false): boolean {
    const { delimiter, cells } = this.split(text);
    if (cells.some(holdsBoard)) return false;
    const names = cells.slice(0, width(cells));
    const layout = this.columns ? layoutByColumns(names, this.columns) : layoutByNames(names, this.hints);
    // "Board of the day" is a title, although one of its words names a column.
    if (typeof layout !== "object" || (delimiter === " " && layout.position.length === 1 && names.length > 1))
      return false;
    this.skipTitle();
    this.table = { layout, delimiter, header: text.trim(), isComment };
    return true;
  }

  /** Looks at the first line of data that has no header, and at what stood above it. */
  private beginData({ inputLine, text }: Line): void {
    const { delimiter, cells } = this.split(text.replace(COMMENT, "$1"));
    const above = this.split(this.title?.text ?? "");
    // R leaves the column of row names out of its header.
    const wasHeader =
      above.delimiter === delimiter &&
      [width(above.cells), width(above.cells) + 1, above.cells.length].includes(cells.length);
    if (this.columns) {
      const layout = layoutByColumns(
        wasHeader && above.cells.length === cells.length ? above.cells : cells.map(() => ""),
        this.columns,
      );
      if (typeof layout === "string") throw new InputError("option", `line ${inputLine}: ${layout}; check --columns`);
      this.table = { layout, delimiter };
    } else if (
      this.title &&
      wasHeader &&
      isWide(above.cells) &&
      (delimiter !== " " || cells.length > MOST_TITLE_FIELDS)
    ) {
      throw unplacedError(this.title.inputLine, above.cells);
    }
    this.skipTitle();
  }

  /** Holds the header against the first row, which may show that it was read wrongly. */
  private fitHeader({ text }: Line): void {
    const { layout, delimiter, header = "", isComment } = this.table ?? {};
    if (!this.table || !layout || !delimiter) return;
    const { length } = layout.names;
    const { cells: own, quote } = cellsOf(text, delimiter);
    if (quote || length === 1 || fits(own, length)) return;
    const found = split(text.replace(COMMENT, "$1"));
    if (found.cells.length === length) {
      this.table.delimiter = found.delimiter;
    } else if (own.length === length + 1 && (delimiter === " " || text.startsWith('"'))) {
      // R and pandas print a column of row names that has no header.
      this.takeHeader(`""${delimiter}${header}`);
    } else if (isComment) {
      this.table = undefined;
    }
  }

  private *readData(line: Line): Generator<Row> {
    if (this.isAboveData) this.fitHeader(line);
    if (this.isAboveData && !this.table) this.beginData(line);
    this.isAboveData = false;
    if (!this.table) {
      yield rowAt(line.inputLine, () => readPlainLine(line.text));
      return;
    }
    const { layout, delimiter } = this.table;
    const { length } = layout.names;
    const whole = cellsOf(line.text, delimiter);
    const loose = looseCells(whole, delimiter);
    const hasComment =
      whole.quote !== "open" &&
      (whole.quote ||
        width(loose) > length ||
        (layout.position.includes(length - 1) && / # /.test(loose[length - 1] ?? "")));
    const bare = hasComment ? cellsOf(line.text.replace(/ +# [^"#]*$/, ""), delimiter) : whole;
    // A comment is cut off only if that mends the quotes.
    const parsed = whole.quote && bare.quote ? whole : bare;
    const cells = looseCells(parsed, delimiter);
    if (length === 1) {
      yield rowAt(line.inputLine, () => readPlainLine(line.text));
    } else if (parsed.quote === "open") {
      yield* this.lines.open(line, shapeOf(layout, delimiter));
    } else if (parsed.quote && cells.length !== length) {
      yield badRow(line.inputLine, STRAY_QUOTE);
    } else if (!fits(cells, length)) {
      const hint = cells.length > length ? "; put quotes round a cell that holds the separator" : "";
      yield badRow(line.inputLine, `the row has ${cells.length} cells, but the table has ${length} columns${hint}`);
    } else {
      yield rowAt(line.inputLine, () => readCells(cells, layout, this.hints));
    }
  }
}
