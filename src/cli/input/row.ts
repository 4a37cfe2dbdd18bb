// One row of a file, of any format, as a game. A row has the names that the flags and the library have.

import { InputError, quoted, wholeNumber } from "../../game/errors.js";
import { type Game, rulesOf } from "../../game/game.js";
import { blankMoveError } from "../../game/move-list.js";
import { countIn } from "../../game/notation.js";
import { RULE_OPTIONS, VARIANTS, variantNamed } from "../../game/rules.js";
import { asks, type CallName, QUERY_FIELDS, QUESTIONS, type Query, type Question } from "../../library/question.js";
import { booleanIn, couldNameSide, isBlank, isRecord, playerIn, positionIn, refuseLeftOut, textOf } from "./cells.js";
import type { Column, Layout } from "./layout.js";

export interface Row {
  inputLine: number;
  /** Its place in a JSON array, from 1. */
  inputItem?: number;
  /** Its other columns by name, as they were written. */
  fields?: Map<string, unknown>;
  /** The game, or why there is none. */
  game: Game | InputError;
  /** What the row asks of its game, where no flag says otherwise. */
  query?: Query;
  /** Set on a bad row after which the rest of the file cannot be told apart into rows. */
  endsFile?: boolean;
}

/** What the command says about reading its file. */
export interface FileContext {
  call: CallName;
  /** What a row holds where nothing names it: a position under --file, and moves under --games. */
  holds: "position" | "moves";
  flags: Question & { exact?: boolean; outcome?: boolean };
  columns?: readonly Column[];
  makeGame(question: Question, inputLine: number): Game;
  onNote(note: string): void;
}

export function placeOf({ inputLine, inputItem }: Partial<Row>): string {
  return `line ${inputLine}${inputItem === undefined ? "" : `, item ${inputItem}`}`;
}

/** The pits a side that the flags give, or else those of the variant's usual board. */
export function usualPits(question: Question, call: CallName): number {
  return question.pits ?? VARIANTS[rulesOf(question, QUESTIONS[call].variant).variant].pits;
}

export function badRow(inputLine: number, message: string, endsFile?: boolean): Row {
  return {
    inputLine,
    game: new InputError("position", message + (endsFile ? "; the rest of the file is not read" : "")),
    endsFile,
  };
}

/** What `read` gives, or the `InputError` that it throws. */
export function attempt<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function movesIn(cell: unknown): unknown {
  if (!Array.isArray(cell)) return isBlank(cell) || textOf(cell) === "[]" ? undefined : textOf(cell);
  const pits = cell.map((move) => textOf(isRecord(move) ? move.pit : move));
  if (pits.includes("")) throw blankMoveError(pits.indexOf(""));
  if (pits.length === 0) return undefined;
  // As text, the pit 12 could be two moves.
  return pits.every((pit) => countIn(pit) !== undefined || pit === "swap")
    ? pits.map((pit) => countIn(pit) ?? pit)
    : pits.join();
}

function optionIn(name: string, cell: unknown): unknown {
  if (name === "moves") return movesIn(cell);
  if (isBlank(cell)) return name === "toMove" ? null : undefined;
  const text = textOf(cell);
  switch (name) {
    case "rules":
      return isRecord(cell) ? cell : { variant: text };
    case "pie":
      return /^false$/i.test(text) ? "none" : text.toLowerCase();
    case "pits":
    case "seeds":
      return countIn(text) ?? text;
    case "target":
    case "depth":
      return wholeNumber(name, countIn(text) ?? text, 0);
    case "zeroBased":
      if (booleanIn(cell) !== undefined) return booleanIn(cell);
      throw new InputError("option", `zero_based must be true or false, not ${quoted(text)}`);
    default:
      return (name === "toMove" && playerIn(text)) || text.toLowerCase();
  }
}

/** The flags' rules come before the row's, and another variant replaces them whole. The row's board comes before the flags'. */
function withFlags(row: Question, flags: Question): Question {
  const named = row.variant ?? row.rules?.variant;
  const isReplaced = flags.variant && named && variantNamed(flags.variant) !== variantNamed(named);
  const game: Question = {
    // A rule set that is replaced still shows that the position has its stores.
    rules: row.rules && isReplaced ? { ...row.rules, variant: named } : row.rules,
    pie: flags.pie ?? row.pie,
    pits: row.pits ?? flags.pits,
    seeds: row.position === undefined ? (row.seeds ?? flags.seeds) : undefined,
    position: row.position ?? ((row.pits ?? row.seeds) === undefined ? flags.position : undefined),
    toMove: row.toMove ?? flags.toMove ?? row.toMove,
    moves: row.moves ?? flags.moves,
    zeroBased: row.moves ? (row.zeroBased ?? flags.zeroBased) : flags.zeroBased,
    numbering: flags.numbering,
  };
  for (const name of RULE_OPTIONS) Reflect.set(game, name, flags[name] ?? (isReplaced ? undefined : row[name]));
  return game;
}

/** The parts of the row's query that no flag overrides. --exact and --outcome ask for a proof, which has no depth. */
function queryOf({ target, depth }: Question, flags: FileContext["flags"]): Query | undefined {
  const query: Query = {};
  if (target !== undefined && flags.target === undefined) query.target = target;
  if (depth !== undefined && (flags.depth ?? flags.exact ?? flags.outcome) === undefined) query.depth = depth;
  return Object.keys(query).length > 0 ? query : undefined;
}

/** What a row's moves are for. Beside a position in --file they could be the way there or the way on. */
function useOfMoves(
  { keys, hasChosenMoves }: Layout,
  hasPosition: boolean,
  context: FileContext,
): "play" | "carry" | "ask" {
  const isOwnCsv =
    keys.includes("tomove") && keys.includes("error") && (keys.includes("complete") || keys.includes("over"));
  if (hasChosenMoves) return "play";
  if (isOwnCsv) return context.call === "review" && keys.includes("southloss") ? "play" : "carry";
  if (context.holds === "moves" || !hasPosition) return "play";
  return context.columns ? "carry" : "ask";
}

/** Reads a row's question. `applied` lists the columns that give each option, and `others` the columns that are only copied to the answer. */
function questionIn(
  cells: readonly unknown[],
  layout: Layout,
  applied: Layout["options"],
  others: readonly number[],
  context: FileContext,
): { game: Question; query?: Query } {
  const { flags, holds, columns, call } = context;
  const nameAt = (column = 0): string => quoted(layout.names[column] || column + 1);
  const row: Question = {};
  for (const [name, [first = 0, ...more]] of applied) {
    const value = optionIn(name, cells[first]);
    const other = more.find((column) => textOf(optionIn(name, cells[column])) !== textOf(value));
    if (other !== undefined)
      throw new InputError("option", `columns ${nameAt(first)} and ${nameAt(other)} disagree on ${name}; rename one`);
    Reflect.set(row, name, value);
  }
  const mayBeSide = (column: number): boolean =>
    couldNameSide(layout.names[column] ?? "", cells[column]) ||
    (layout.sides.includes(column) && !isBlank(cells[column]));
  const side = row.toMove || flags.toMove ? undefined : others.find(mayBeSide);
  if (side !== undefined) {
    const fix = "if it is, call it to_move and write south or north; if not, give --to-move";
    throw new InputError(
      "position",
      `column ${nameAt(side)} holds ${quoted(textOf(cells[side]))}, and could be the side to move; ${fix}`,
    );
  }
  if (
    others.some((column) => column < (layout.board[0]?.[0] ?? 0) && /^(totals?|sum):?$/i.test(textOf(cells[column])))
  ) {
    throw new InputError("position", "the row is a total, not a position");
  }
  if (row.moves && flags.moves) throw new InputError("option", "the row has moves of its own; leave out --moves");
  const pits = row.pits ?? flags.pits;
  row.position = positionIn(cells, layout, pits);
  const game = withFlags(row, flags);
  if (!columns && (others.length > 0 || layout.board.length === 2)) {
    refuseLeftOut(cells, layout, others, row.position, usualPits(game, call));
  }
  const size = layout.board.length === 0 ? (row.pits ?? row.seeds) : undefined;
  if (holds === "moves" || (row.position ?? row.moves ?? size) !== undefined)
    return { game, query: queryOf(row, flags) };
  throw new InputError("position", "the row has no position");
}

export function rowOf(inputLine: number, cells: readonly unknown[], layout: Layout, context: FileContext): Row {
  const board = layout.boardColumns;
  const hasPosition = board.some((column) => textOf(cells[column]) !== "");
  const applied = new Map(layout.options);
  // Without a header a row may end in the side to move, as a line may.
  const unnamed = layout.names.every((name) => name === "") ? [layout.names.length - 1] : [];
  const sides = [...layout.sides, ...unnamed].filter((column) => playerIn(cells[column]));
  if (sides.length > 0) applied.set("toMove", sides);
  const use = applied.has("moves") ? useOfMoves(layout, hasPosition, context) : "play";
  if (use === "carry") applied.delete("moves");
  if (hasPosition) applied.delete("seeds");
  for (const name of QUERY_FIELDS) if (!asks(context.call, name)) applied.delete(name);
  const used = board.concat(...applied.values());
  const others = [...layout.names.keys()].filter((column) => !used.includes(column));
  const read = attempt(() => {
    const { game, query } = questionIn(cells, layout, applied, others, context);
    if (use !== "ask" || game.moves === context.flags.moves) return { game: context.makeGame(game, inputLine), query };
    const names = board.map((column) => layout.names[column]).join();
    const choices = `--columns ${names} if they led to it, or --columns ${names},moves to play them from it`;
    throw new InputError("option", `the row has both a position and moves; give ${choices}`);
  });
  const fields = new Map<string, unknown>();
  // An answer has no field for its size, so those columns are copied too.
  const sizes = [...(applied.get("pits") ?? []), ...(applied.get("seeds") ?? [])];
  for (const column of [...others, ...sizes].sort((a, b) => a - b)) {
    const name = layout.names[column] || (column === 0 ? "index" : "");
    if (layout.names[column] === "" && textOf(cells[column]) === "") continue;
    fields.set(name === "" || fields.has(name) ? `${name || "column"} ${column + 1}` : name, cells[column]);
  }
  const { game, query } = read instanceof InputError ? { game: read, query: undefined } : read;
  return { inputLine, game, query, fields: fields.size > 0 ? fields : undefined };
}
