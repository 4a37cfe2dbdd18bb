// JSON: a value on each line, or one document of any length, whose rows are given as its text arrives.

import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { InputError } from "../../game/errors.js";
import { takeApartAnswer } from "../../library/question.js";
import { WrittenNumber } from "../written-number.js";
import { isRecord, textOf } from "./cells.js";
import { type Layout, layoutOf } from "./layout.js";
import type { Line } from "./lines.js";
import { attempt, badRow, type FileContext, type Row, rowOf, usualPits } from "./row.js";

/** Whatever prints a value calls itself once for each level. */
const MAX_DEPTH = 64;
/** The most text that is held at once: one row, or an object that holds games. */
const MAX_LENGTH = 4 * 2 ** 20;

/** A line that ends so is part of a document. Any other that does not parse is a bad line of JSON Lines. */
const GOES_ON = /[[{,:]\s*$/;

/** The latest layout of each file. Nearly every row has the keys of the one before, and a layout is slow to work out. */
const layouts = new WeakMap<FileContext, { key: string; layout: Layout | InputError }>();

function layoutFor(names: string[], context: FileContext): Layout | InputError {
  const key = JSON.stringify(names);
  let latest = layouts.get(context);
  if (latest?.key !== key) {
    latest = { key, layout: attempt(() => layoutOf(names, context.columns)) };
    layouts.set(context, latest);
  }
  return latest.layout;
}

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    // The parser passes the value on without a look at it.
    return String(Number(text)) === text ? Number(text) : (new WrittenNumber(text) as unknown as number);
  }
}

function isOwnAnswer({ rules, stats, steps, inputLine }: Record<string, unknown>): boolean {
  const hasRuleSet = isRecord(rules) && "sowing" in rules;
  return hasRuleSet && ((isRecord(stats) && "nodes" in stats) || Array.isArray(steps) || typeof inputLine === "number");
}

/** One of our own answers without its results, under the names that a row has. */
function questionOf(
  { depth: _reached, ...answer }: Record<string, unknown>,
  takesMoves: boolean,
): Record<string, unknown> {
  const { repeated, own } = takeApartAnswer(answer, takesMoves);
  const { depth, ...question } = { ...repeated, ...own };
  return depth === undefined ? question : { ...question, fixedDepth: depth };
}

function rowOfValue(inputLine: number, value: unknown, context: FileContext): Row {
  const { columns, holds } = context;
  const isAnswer = isRecord(value) && isOwnAnswer(value);
  const isReview = context.call === "review";
  let entries: [string, unknown][] = [[holds, value]];
  if (isRecord(value))
    entries = Object.entries(isAnswer ? questionOf(value, isReview || columns !== undefined) : value);
  else if (Array.isArray(value) && columns) entries = value.map((cell) => ["", cell]);
  const names = entries.map(([name]) => name);
  // JavaScript puts such keys first, whatever the file's order.
  if (columns?.some((column) => typeof column === "number") && names.some((name) => /^\d+$/.test(name))) {
    return badRow(inputLine, "keys that are numbers are read in their own order; leave out --columns");
  }
  const layout = layoutFor(names, context);
  if (layout instanceof InputError) return { inputLine, game: layout };
  const row = rowOf(
    inputLine,
    entries.map(([, cell]) => cell),
    layout,
    isAnswer && isReview ? { ...context, holds: "moves" } : context,
  );
  if (isAnswer && isRecord(value.fields))
    row.fields = new Map([...Object.entries(value.fields), ...(row.fields ?? [])]);
  return row;
}

/** The games of an object such as `match --json` prints. Its other keys hold for each game that lacks them. */
function* rowsOfGames(
  inputLine: number,
  { games, ...keys }: Record<string, unknown>,
  context: FileContext,
): Generator<Row> {
  const { rules, position, toMove, zeroBased } = keys;
  const shared = "wins" in keys && isRecord(rules) ? { rules, position, toMove, zeroBased } : keys;
  for (const [index, game] of (games as unknown[]).entries()) {
    const own = isRecord(game) ? game : { moves: game };
    // The game's own keys come first, as they do on a line of its own.
    yield { ...rowOfValue(inputLine, { ...own, ...shared, ...own }, context), inputItem: index + 1 };
  }
}

/** Whether the first items of an array are parts of one board or one game, and not a row each. */
function isOneRow(items: readonly unknown[], { holds, flags, call }: FileContext): boolean {
  if (holds === "moves") return items.every((item) => /^(\d{1,2}|[a-z]|swap|)$/i.test(textOf(item)));
  if (items.some((item) => /^\[?"?\d+"?\]?$/.test(textOf(item)))) return true;
  const pits = usualPits(flags, call);
  const isHalf = (item: unknown): boolean =>
    Array.isArray(item) && !item.some(Array.isArray) && (item.length <= pits + 1 || item.length % 2 === 1);
  return items.length <= 2 && items.every(isHalf);
}

/** One value at the top of the file, taken a line at a time. */
export class JsonValue {
  private readonly tokenizer = new ExactTokenizer();
  private readonly parser: TokenParser;
  private readonly isArray: boolean;
  private readonly items: { inputLine: number; value: unknown }[] = [];
  private itemsGiven = 0;
  private heldLength = 0;
  private inputLine = 0;

  /** `isOneLine` says that the lines before it were rows in themselves, so that the file is JSON Lines. */
  constructor(
    private readonly first: Line,
    private readonly context: FileContext,
    private readonly isOneLine: boolean,
  ) {
    this.isArray = first.text.trimStart().startsWith("[");
    this.parser = new TokenParser({ paths: [this.isArray ? "$.*" : "$"], keepStack: false });
    let depth = 0;
    let itemLine: number | undefined;
    this.tokenizer.onToken = (parsed) => {
      const { token } = parsed;
      if (depth === Number(this.isArray) && token !== TokenType.COMMA) itemLine ??= this.inputLine;
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
      if (depth > MAX_DEPTH) throw new InputError("limit", `the JSON is nested more than ${MAX_DEPTH} deep, the limit`);
      this.parser.write(parsed);
    };
    this.parser.onValue = ({ value }) => {
      this.items.push({ inputLine: itemLine ?? this.inputLine, value });
      itemLine = undefined;
    };
  }

  /** Gives the rows that this line completes, and returns whether the value goes on in the next. */
  *take({ inputLine, text, isPiece }: Line): Generator<Row, boolean> {
    const { first, items } = this;
    this.inputLine = inputLine;
    this.heldLength += text.length;
    const isDocument =
      inputLine > first.inputLine || /^\s*[[{]\s*$/.test(text) || (!this.isOneLine && !isPiece && GOES_ON.test(text));
    let fault: string | undefined;
    try {
      if (this.heldLength > MAX_LENGTH)
        throw new InputError("limit", "a value of the JSON is longer than 4 MiB, the limit");
      this.tokenizer.write(isPiece ? text : `${text}\n`);
      if (!this.parser.isEnded && !isPiece && !isDocument && (this.isOneLine || !this.isArray))
        fault = "the line is not valid JSON";
    } catch (error) {
      fault = error instanceof InputError ? error.message : "the line is not valid JSON";
    }
    const isWhole = this.parser.isEnded && !isPiece && !fault;
    const values = items.map(({ value }) => value);
    if (this.isArray && (this.itemsGiven > 0 || !isOneRow(values, this.context))) {
      if (items.length > 0) this.heldLength = 0;
      for (const item of items.splice(0))
        yield { ...rowOfValue(item.inputLine, item.value, this.context), inputItem: ++this.itemsGiven };
    } else if (isWhole) {
      const value = this.isArray ? values : values[0];
      if (isRecord(value) && Array.isArray(value.games)) yield* rowsOfGames(first.inputLine, value, this.context);
      else yield rowOfValue(first.inputLine, value, this.context);
    }
    if (fault) yield this.faultAt(inputLine, fault, isDocument);
    return !isWhole && !fault;
  }

  /** A fault in an array is placed by its item, as the whole array may be on one line. */
  private faultAt(inputLine: number, fault: string, endsFile: boolean): Row {
    if (!this.isArray || this.parser.isEnded) return badRow(inputLine, fault, endsFile);
    const message =
      fault.replace("the line is", "the item is") + (endsFile ? "" : "; the rest of the array is not read");
    return { ...badRow(inputLine, message, endsFile), inputItem: this.itemsGiven + this.items.length + 1 };
  }

  /** The bad row of a value that is still open at the end of the file. */
  end(): Row {
    return badRow(this.first.inputLine, "the JSON that starts here is cut off");
  }
}
