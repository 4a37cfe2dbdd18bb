// Games to review: a move list on each line, a table with a column called "moves", or JSON.

import { InputError, quoted } from "../../game/errors.js";
import type { GameOptions } from "../../game/game.js";
import { isSwap } from "../../game/move-list.js";
import { fieldsOf } from "../../game/notation.js";
import { MAX_PITS, type PitOrSwap, SWAP } from "../../game/position.js";
import { playerNamed } from "./cells.js";
import { cellsOf, looseCells, STRAY_QUOTE, split, width } from "./delimited.js";
import { JsonStream } from "./json-stream.js";
import { linesOf } from "./lines.js";
import { QuotedLines } from "./quoted-lines.js";
import { LineRouter } from "./router.js";
import { badRow, type Entry, type Line, type Row, rowAt } from "./row.js";

const MOVES_COLUMN = /^(moves|move[ _-]?list)$/i;
const POSITION_COLUMN = /^(position|board|state|start)$/i;
const SIZE_COLUMN = /^(pits|seeds)$/i;
const SIDE_COLUMN = /^to[ _-]?move$/i;
/** An object, an array that holds more than numbers, or one that goes on in the next line. */
const OPENS_JSON = /^\s*(\{\s*("|$)|\[\s*[[{"]|\[[^\]]*$)/;
const COMMENT_OR_FENCE = /^\s*(#(?!\d)|\/\/|```\w*\s*$)/;
const MOST_JSON_LENGTH = 64 * 2 ** 20;

/** A move of a JSON list: a number, one in quotes, or an object such as `review --json` prints. */
function pitIn(move: unknown): PitOrSwap {
  const pit = (move as { pit?: unknown } | null)?.pit ?? move;
  if (isSwap(pit)) return SWAP;
  if (!/^\d+$/.test(String(pit))) throw new InputError("move", `${quoted(pit)} is not a pit number`);
  return Number(pit);
}

/** One game from named cells or keys. The others are carried along. */
function gameIn(cells: Record<string, unknown>): Entry {
  const entry: Entry = {};
  const fields: Record<string, unknown> = {};
  for (const [name, cell] of Object.entries(cells)) {
    if (MOVES_COLUMN.test(name)) entry.moves = Array.isArray(cell) ? cell.map(pitIn) : String(cell);
    else if (POSITION_COLUMN.test(name)) entry.position = (cell || undefined) as GameOptions["position"];
    else if (SIDE_COLUMN.test(name)) entry.toMove = playerNamed(cell) ?? ((cell || undefined) as GameOptions["toMove"]);
    else if (name === "rules" && typeof cell === "object" && cell !== null) entry.rules = cell;
    else if (typeof cell !== "object") fields[name] = cell;
  }
  if (fieldsOf(String(entry.moves ?? "")).length === 0) throw new InputError("move", "the game has no moves");
  if (entry.toMove && !playerNamed(entry.toMove)) {
    throw new InputError("position", `the side to move is ${quoted(entry.toMove)}, not south or north`);
  }
  return Object.keys(fields).length > 0 ? { ...entry, fields } : entry;
}

/** A cell of several moves with another beside it is a table's row, and an id or a result must not be played. */
function gameOnLine(text: string): Entry {
  const hasColumns = (delimiter: string): boolean => {
    const cells = cellsOf(text.replace(/swap/gi, "0"), delimiter).cells.filter((cell) => cell !== "");
    // Between commas, a space only marks a change of turn.
    const severalMoves = delimiter === "," ? /\d, *\d/ : /\d[, ]+\d|\d{3}/;
    return cells.length > 1 && cells.some((cell) => severalMoves.test(cell));
  };
  if (["\t", ";", ","].some(hasColumns)) {
    throw new InputError("move", "the line has several columns; add a header that calls one of them moves");
  }
  return gameIn({ moves: text });
}

/** Whether some moves are run together beside others that stand apart, as in `1,362`, where the 1 may be an id. */
function mayHoldId(text: string): boolean {
  const fields = fieldsOf(text);
  const isSeveral = (field: string): boolean => /\d[-–]\d/.test(field) || Number(field) > MAX_PITS;
  return fields.length > 1 && (fields.some(isSeveral) || /^\s*\d+\s*,\s*\d+( +\d+)+\s*$/.test(text));
}

/** A game, a list of games, or what `match --json` prints. */
function rowsOfJson(value: unknown, inputLine: number): Row[] {
  const { games = value, rules, position, pie } = value as Record<string, unknown>;
  const shared = Object.fromEntries(Object.entries({ rules, position, pie }).filter(([, cell]) => cell !== undefined));
  const read = (game: unknown): Row => {
    const own = typeof game === "object" && !Array.isArray(game) ? game : { moves: game };
    // The game's own keys come first, as they do on a line of its own.
    return rowAt(inputLine, () => gameIn({ ...own, ...shared, ...own }));
  };
  const isList = Array.isArray(games) && !games.every((item) => /^(\d{1,2}|swap)$/i.test(item) && !Array.isArray(item));
  return isList ? games.map((game, index) => ({ ...read(game), inputItem: index + 1 })) : [read(value)];
}

/** Held whole, as the keys that its games share may come after them. */
class GamesDocument extends JsonStream {
  private value: unknown;
  private length = 0;

  constructor(firstLine: number) {
    super(firstLine, "$");
    this.parser.onValue = ({ value }) => {
      this.value = value;
    };
  }

  override write(text: string, inputLine: number): boolean {
    this.length += text.length;
    if (this.length <= MOST_JSON_LENGTH) return super.write(text, inputLine);
    throw new InputError("limit", `line ${this.firstLine}: this is longer than 64 MiB, the limit`);
  }

  take(): Row[] {
    return this.isEnded ? rowsOfJson(this.value, this.firstLine) : [];
  }
}

class GamesReader {
  private header: { delimiter: string; cells: string[] } | undefined;
  private isAboveData = true;
  private hasNotedId = false;
  private readonly lines = new QuotedLines((line) => this.read(line));

  constructor(private readonly onNote: (note: string) => void) {}

  jsonFrom({ inputLine, text }: Line): GamesDocument | undefined {
    if (this.header || !OPENS_JSON.test(text)) return undefined;
    this.isAboveData = false;
    return new GamesDocument(inputLine);
  }

  take(line: Line): Iterable<Row> {
    return this.lines.take(line);
  }

  end(): Iterable<Row> {
    return this.lines.end();
  }

  private read(line: Line): Iterable<Row> {
    const { inputLine, text } = line;
    if (COMMENT_OR_FENCE.test(text) || fieldsOf(text).length === 0 || this.takeHeading(text, inputLine)) return [];
    this.isAboveData = false;
    if (!this.header) return [this.readPlainLine(inputLine, text.replace(/\s#.*/, ""))];
    const { delimiter, cells: names } = this.header;
    const dataColumn = names.findIndex((name) => MOVES_COLUMN.test(name));
    const parsed = names.length === 1 ? { cells: [text] } : cellsOf(text, delimiter);
    if (parsed.quote === "open") {
      const holdsData = (cells: readonly string[]): boolean =>
        /^[^\p{L}\d]*\d\P{L}*$/u.test(cells[dataColumn]?.replace(/swap/gi, "0") ?? "");
      // Rows of games may leave off their last cells.
      const own = looseCells(parsed, delimiter);
      const isShort = own.length > 1 && own.length < names.length && holdsData(own);
      return this.lines.open(line, { delimiter, length: isShort ? own.length : names.length, dataColumn, holdsData });
    }
    const cells = looseCells(parsed, delimiter);
    if (parsed.quote && cells.length !== names.length) return [badRow(inputLine, STRAY_QUOTE)];
    if (width(cells) > names.length) {
      return [
        badRow(inputLine, `the row has more cells than the header's ${names.length}; put quotes round its moves`),
      ];
    }
    // Two rows that each lack a quote can look just like this.
    if (cells[dataColumn]?.includes("\n"))
      this.onNote(`line ${inputLine}: the quoted moves go on in the next line, and are read as one game`);
    const named = names.flatMap((name, column) =>
      name || cells[column] ? [[name || (column === 0 ? "index" : `column ${column + 1}`), cells[column] ?? ""]] : [],
    );
    return [rowAt(inputLine, () => gameIn(Object.fromEntries(named)))];
  }

  private readPlainLine(inputLine: number, text: string): Row {
    const row = rowAt(inputLine, () => gameOnLine(text));
    if (row.error || this.hasNotedId || !mayHoldId(text)) return row;
    this.hasNotedId = true;
    const fix = "if part of it is an id, add a header such as id,moves";
    this.onNote(
      `line ${inputLine}: all of ${quoted(text.trim())} is read as moves, as are later lines like it; ${fix}`,
    );
    return row;
  }

  private takeHeading(text: string, inputLine: number): boolean {
    const cut = split(text);
    const isHeader =
      cut.cells.some((cell) => MOVES_COLUMN.test(cell)) && (cut.delimiter !== " " || cut.cells.length === 1);
    if (isHeader) this.header = cut;
    if (isHeader || this.header || !this.isAboveData || !/^\W*\p{L}/u.test(text) || /(\d|swap)\W+(\d|swap)/i.test(text))
      return isHeader;
    if (cut.delimiter !== " " && width(cut.cells) > 1) {
      throw new InputError("option", `line ${inputLine}: the header has no column called moves`);
    }
    this.onNote(`line ${inputLine}: skipped as a heading: ${quoted(text.trim())}`);
    return true;
  }
}

/** The games of a file, or of standard input for "-". */
export async function* gamesIn(path: string, signal: AbortSignal, onNote: (note: string) => void): AsyncGenerator<Row> {
  const reader = new GamesReader(onNote);
  const router = new LineRouter({ text: reader, jsonFrom: (line) => reader.jsonFrom(line), mayBeText: () => false });
  let [inputLine, games] = [0, 0];
  const counted = (rows: Row[]): Row[] => {
    const [first] = games === 0 && rows[0]?.position === undefined ? rows : [];
    for (const name of Object.keys(first?.fields ?? {}).filter((name) => SIZE_COLUMN.test(name))) {
      onNote(`${quoted(name)} is only carried along; the board's size comes from --pits and --seeds`);
    }
    games += rows.length;
    return rows;
  };
  for await (const text of linesOf(path, signal)) yield* counted([...router.take({ inputLine: ++inputLine, text })]);
  if (signal.aborted) return;
  yield* counted([...router.end()]);
  if (games === 0) throw new InputError("move", `${path === "-" ? "the input" : quoted(path, 200)} has no game`);
}
