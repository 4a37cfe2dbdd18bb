// One row of a file, of any format, as a game. A row has the names that the flags and the library have.

import { InputError, quoted } from "../../game/errors.js";
import { type Game, type GameOptions, rulesOf } from "../../game/game.js";
import { countIn } from "../../game/notation.js";
import { RULE_OPTIONS, VARIANTS, type Variant, variantNamed } from "../../game/rules.js";
import { playerIn, positionIn, refuseLeftOut, textOf } from "./cells.js";
import type { Column, Layout } from "./layout.js";

export interface Row {
  inputLine: number;
  /** Its place in a JSON array, from 1. */
  inputItem?: number;
  /** Its other columns by name, as they were written. */
  fields?: Map<string, unknown>;
  /** The game, or why there is none. */
  game: Game | InputError;
  /** Set on a bad row after which the rest of the file cannot be told apart into rows. */
  endsFile?: boolean;
}

/** What the command says about reading its file. */
export interface FileContext {
  /** What a row holds where nothing names it: a position under --file, and moves under --games. */
  holds: "position" | "moves";
  flags: GameOptions;
  columns?: readonly Column[];
  defaultVariant: Variant;
  /** Whether the command judges the moves, and so takes those of a review that is read back. */
  isReview: boolean;
  makeGame(options: GameOptions, inputLine: number): Game;
  onNote(note: string): void;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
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

function optionIn(name: string, cell: unknown): unknown {
  const text = textOf(cell);
  if (name === "toMove" && text === "") return null;
  if (text === "" || text === "[]") return undefined;
  if (name === "moves" && Array.isArray(cell)) {
    const pits = cell.map((move) => textOf(isRecord(move) ? move.pit : move));
    // As text, the pit 12 could be two moves.
    return pits.every((pit) => countIn(pit) !== undefined || pit === "swap")
      ? pits.map((pit) => countIn(pit) ?? pit)
      : pits.join();
  }
  if (name === "pie" && /^false$/i.test(text)) return "none";
  if (name === "rules") return isRecord(cell) ? cell : { variant: text };
  if (name === "pits" || name === "seeds") return countIn(text) ?? text;
  return name === "moves" ? text : (name === "toMove" && playerIn(text)) || text.toLowerCase();
}

/** The flags' rules come before the row's, and another variant replaces them whole. The row's board comes before the flags'. */
function withFlags(row: GameOptions, flags: GameOptions): GameOptions {
  const named = row.variant ?? row.rules?.variant;
  const isReplaced = flags.variant && named && variantNamed(flags.variant) !== variantNamed(named);
  const rules = isReplaced ? {} : row;
  const game: GameOptions = {
    rules: rules.rules,
    pie: flags.pie ?? row.pie,
    pits: row.pits ?? flags.pits,
    seeds: row.position === undefined ? (row.seeds ?? flags.seeds) : undefined,
    position: row.position ?? ((row.pits ?? row.seeds) === undefined ? flags.position : undefined),
    toMove: row.toMove ?? flags.toMove ?? row.toMove,
    moves: row.moves ?? flags.moves,
    numbering: flags.numbering,
  };
  for (const name of RULE_OPTIONS) Reflect.set(game, name, flags[name] ?? rules[name]);
  return game;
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
  if (isOwnCsv) return context.isReview && keys.includes("southloss") ? "play" : "carry";
  if (context.holds === "moves" || !hasPosition) return "play";
  return context.columns ? "carry" : "ask";
}

/** Reads a row's game options. `applied` lists the columns that give each option, and `others` the columns that are only copied to the answer. */
function optionsIn(
  cells: readonly unknown[],
  layout: Layout,
  applied: Layout["options"],
  others: readonly number[],
  context: FileContext,
): GameOptions {
  const { flags, holds, columns, defaultVariant } = context;
  const nameAt = (column = 0): string => quoted(layout.names[column] || column + 1);
  const row: GameOptions = {};
  for (const [name, [first = 0, ...more]] of applied) {
    const value = optionIn(name, cells[first]);
    const other = more.find((column) => textOf(optionIn(name, cells[column])) !== textOf(value));
    if (other !== undefined)
      throw new InputError("option", `columns ${nameAt(first)} and ${nameAt(other)} disagree on ${name}; rename one`);
    Reflect.set(row, name, value);
  }
  const mayBeSide = (column: number): boolean =>
    /^(south|north)$/i.test(textOf(cells[column])) || (layout.sides.includes(column) && textOf(cells[column]) !== "");
  const side = applied.has("toMove") || flags.toMove ? undefined : others.find(mayBeSide);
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
    refuseLeftOut(cells, layout, others, row.position, pits ?? VARIANTS[rulesOf(game, defaultVariant).variant].pits);
  }
  const size = layout.board.length === 0 ? (row.pits ?? row.seeds) : undefined;
  if (holds === "moves" || (row.position ?? row.moves ?? size) !== undefined) return game;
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
  const used = board.concat(...applied.values());
  const others = [...layout.names.keys()].filter((column) => !used.includes(column));
  const game = attempt(() => {
    const options = optionsIn(cells, layout, applied, others, context);
    if (use !== "ask" || options.moves === context.flags.moves) return context.makeGame(options, inputLine);
    const names = board.map((column) => layout.names[column]).join();
    const choices = `--columns ${names} if they led to it, or --columns ${names},moves to play them from it`;
    throw new InputError("option", `the row has both a position and moves; give ${choices}`);
  });
  const fields = new Map<string, unknown>();
  for (const column of others) {
    const name = layout.names[column] || (column === 0 ? "index" : "");
    if (layout.names[column] === "" && textOf(cells[column]) === "") continue;
    fields.set(name === "" || fields.has(name) ? `${name || "column"} ${column + 1}` : name, cells[column]);
  }
  return { inputLine, game, fields: fields.size > 0 ? fields : undefined };
}
