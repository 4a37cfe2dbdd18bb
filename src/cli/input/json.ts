// Positions in JSON: a value on each line, or one array of any length and layout.

import { TokenType } from "@streamparser/json";
import { InputError, quoted } from "../../game/errors.js";
import { formatPosition } from "../../game/notation.js";
import { PIES } from "../../game/position.js";
import { readCells } from "./cells.js";
import { LEAST_NUMBERS } from "./delimited.js";
import { layoutByColumns, layoutByNames, readColumns } from "./header.js";
import { JsonStream } from "./json-stream.js";
import { badRow, type Entry, type FileHints, type Row, rowAt } from "./row.js";

/** Two rows and two stores: an array with more items than this is one board only if they are numbers. */
const MOST_BOARD_PARTS = 4;
const MOST_BOARD_NUMBERS = 64;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isWholeBoard(value: unknown): value is number[] {
  return (
    Array.isArray(value) && value.length >= LEAST_NUMBERS && value.length % 2 === 0 && value.every(Number.isInteger)
  );
}

function readValue(value: unknown, hints: FileHints): Entry {
  if (typeof value === "string") return { position: value };
  if (typeof value !== "object" || value === null)
    throw new InputError("position", `${quoted(value)} is not a position`);
  if (Array.isArray(value) && hints.columns === undefined) return { position: JSON.stringify(value) };
  const names = Object.keys(value).map((key) => (Array.isArray(value) ? "" : key));
  const columns = hints.columns === undefined ? undefined : readColumns(hints.columns);
  // JavaScript puts such keys first, whatever the file's order.
  if (columns?.some((column) => typeof column === "number") && names.some((name) => /^\d+$/.test(name))) {
    throw new InputError("position", "keys that are numbers are read in their own order; leave out --columns");
  }
  const layout = columns ? layoutByColumns(names, columns) : layoutByNames(names, hints);
  if (typeof layout !== "object") {
    throw new InputError(
      "position",
      layout ?? 'the object has no "position" that is the whole board; name its keys with --columns',
    );
  }
  const entry = readCells(Object.values(value), layout, hints);
  if (!isRecord(value) || !isRecord(value.rules)) return entry;
  // One of our own answers: its game goes with it, and its results do not.
  const position =
    value.rules.sowing && isWholeBoard(value.position) && !columns ? formatPosition(value.position) : entry.position;
  return {
    ...entry,
    position,
    rules: value.rules,
    pie: PIES.find((pie) => pie === value.pie),
    fields: isRecord(value.fields) ? value.fields : undefined,
  };
}

/** Whether the items of an array are the parts of one board, and not a board each. */
function isOneBoard(items: readonly unknown[], { pits, usualPits }: FileHints): boolean {
  const [first, second] = items;
  if (items.some((item) => /^\[?"?\d+"?\]?$/.test(JSON.stringify(item)))) return true;
  if (items.length !== 2 || !Array.isArray(first) || !Array.isArray(second)) return false;
  const { length } = first;
  if (![...first, ...second].every((item) => typeof item === "number")) return false;
  if (length % 2 === 1 || length < 4) return true;
  if (length !== second.length) return length === second.length + 1;
  if (pits !== undefined) return length === pits || length === pits + 1;
  if (length > usualPits + 1) return false;
  const fix = `add --pits ${length / 2 - 1} for two, or for one --pits ${length - 1} (with stores) or --pits ${length}`;
  throw new InputError("position", `two lists of ${length} numbers could be two boards or one; ${fix}`);
}

/** One JSON array or object, taken a line at a time. It keeps no more than a board of it. */
export class JsonDocument extends JsonStream {
  private readonly isArray: boolean;
  private items: { inputLine: number; value: unknown }[] = [];
  private itemsRead = 0;
  private itemLine: number | undefined;

  constructor(
    firstLine: number,
    opening: string,
    private readonly hints: FileHints,
  ) {
    const isArray = opening.trimStart().startsWith("[");
    super(firstLine, isArray ? "$.*" : "$");
    this.isArray = isArray;
    let tokens = 0;
    this.onToken = (token) => {
      if (tokens++ > 0 && token !== TokenType.COMMA) this.itemLine ??= this.inputLine;
    };
    this.parser.onValue = ({ value }) => {
      this.items.push({ inputLine: this.isArray ? (this.itemLine ?? this.inputLine) : firstLine, value });
      this.itemLine = undefined;
    };
  }

  take(): Row[] {
    const { items, hints } = this;
    const values = items.map(({ value }) => value);
    if (this.isArray && this.itemsRead === 0) {
      const most = values.some((value) => typeof value === "number") ? MOST_BOARD_NUMBERS : MOST_BOARD_PARTS;
      if (items.length <= most && !this.isEnded) return [];
      if (items.length === 0) return [badRow(this.firstLine, "the array is empty")];
      const whole = rowAt(this.firstLine, () =>
        items.length <= most && isOneBoard(values, hints) ? readValue(values, hints) : {},
      );
      if (whole.error || whole.position) return [whole];
    }
    this.items = [];
    return items.map(({ inputLine, value }) => ({
      ...rowAt(inputLine, () => readValue(value, hints)),
      ...(this.isArray && { inputItem: ++this.itemsRead }),
    }));
  }
}
