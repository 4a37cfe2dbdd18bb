// What the columns of a table mean, by their names or by --columns. The keys of a JSON object are read alike.

import { InputError, quoted } from "../../game/errors.js";
import { MAX_PITS, PLAYERS } from "../../game/position.js";
import { RULE_FIELDS } from "../../library/question.js";

/** A column's name, or its number from 1. */
export type Column = string | number;

export interface Layout {
  names: readonly string[];
  /** The names in lower case, with only their letters and digits: "South pit 1" is "southpit1". */
  keys: readonly string[];
  /** The position's columns, in groups: pits, store, pits and store; two rows; one list; or none. */
  board: readonly (readonly number[])[];
  /** The same columns, in one list. */
  boardColumns: readonly number[];
  /** Those of them that each hold a whole row of pits. */
  rowColumns: readonly number[];
  /** The columns that are named for each option. */
  options: Map<string, number[]>;
  /** Whether --columns names the column of moves. */
  hasChosenMoves: boolean;
  /** The columns that may be the side to move, if none is surely that. */
  sides: readonly number[];
}

const PIT = "(?:pit|hole|house|cup)";
const STORE = "(?:store|kalah|mancala|score|home|bank)";
const IN_POSITION_ORDER = new RegExp(`^(?:${PIT}|p|v|x|cell|col|column)?(\\d+)$`);
/** The likeliest first. */
export const WHOLE_POSITION = ["position", "board", "pos", "state", "start"];
export const ANY_STORE = new RegExp(`store|scores|^(s|n|south|north)(s|${STORE})$|^${STORE}(s|n|south|north|\\d)$`);
const MAY_BE_TO_MOVE = /^(mover|next|side|turn|player|(next|current|active|whose|players?)(player|turn|side))$/;
const MOVES = /^(moves|movelist)$/;
const OPTIONS = Object.entries({
  ...Object.fromEntries([...RULE_FIELDS, "pie", "pits", "seeds"].map((name) => [name, `^(rules)?${keyOf(name)}$`])),
  target: "^target$",
  // A column called depth is too often something else, such as a position's depth in a tree.
  depth: "^fixeddepth$",
  zeroBased: "^zerobased$",
  toMove: "^(side|player|who|whos)?to(move|play)$",
  moves: MOVES,
}).map(([name, pattern]) => [name, new RegExp(pattern)] as const);

function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function matching(keys: readonly string[], pattern: RegExp): number[] {
  return keys.flatMap((key, column) => (pattern.test(key) ? [column] : []));
}

/** The columns that match, in the order of their numbers. There are none unless those run on without a gap or a repeat. */
function numbered(keys: readonly string[], pattern: RegExp): number[] {
  const numberOf = (column: number): number => Number(/\d+/.exec(keys[column] ?? "")?.[0]);
  const columns = matching(keys, pattern).sort((a, b) => numberOf(a) - numberOf(b));
  return columns.every((column, index) => numberOf(column) === numberOf(columns[0] ?? 0) + index) ? columns : [];
}

function boardByNames(keys: readonly string[]): Layout["board"] {
  const plain = numbered(keys, IN_POSITION_ORDER);
  const [south = [], southStore = [], north = [], northStore = []] = PLAYERS.flatMap((player) => {
    const side = `(?:${player[0]}|${player}s?)`;
    const pits = numbered(keys, new RegExp(`^(?:(?:${side}${PIT}?|${PIT}${side})\\d+|${PIT}\\d+${side})$`));
    const row = matching(keys, new RegExp(`^(?:${player}|${side}(?:${PIT}s|row))$`));
    const store = matching(keys, new RegExp(`^(?:${side}${STORE}|${STORE}${side}|${player[0]}s)$`));
    return [pits.length > 0 ? pits : row, store];
  });
  const hasStores = southStore.length === 1 && northStore.length === 1;
  const name = WHOLE_POSITION.find((key) => keys.includes(key));
  const whole = matching(keys, new RegExp(`^${name}$`));
  // Two columns called south and north may just name the players.
  if (south.length === north.length && south.length > (hasStores && whole.length === 0 ? 0 : 1)) {
    return hasStores ? [south, southStore, north, northStore] : [south, north];
  }
  const half = plain.length / 2;
  // Beside a whole position, numbered columns are something else, such as a value for each move.
  if (half >= 2 && Number.isInteger(half) && name !== "position" && name !== "board") {
    return hasStores ? [plain.slice(0, half), southStore, plain.slice(half), northStore] : [plain];
  }
  return whole.length === 1 ? [whole] : [];
}

/** With `columns`, the position is in those. One that is not among the names throws. */
export function layoutOf(names: readonly string[], columns?: readonly Column[]): Layout {
  const keys = names.map(keyOf);
  const moves = matching(keys, MOVES);
  const chosen = columns?.map((column) => {
    const index = typeof column === "number" ? column - 1 : names.indexOf(column);
    const found = index < 0 ? keys.indexOf(keyOf(String(column))) : index;
    if (found >= 0 && found < names.length) return found;
    throw new InputError("position", `there is no column ${quoted(column)}; check --columns`);
  });
  const board = chosen ? [chosen.filter((column) => !moves.includes(column))] : boardByNames(keys);
  const hasChosenMoves = moves.some((column) => chosen?.includes(column));
  const boardColumns = board.flat();
  // In up to four columns, a position is two rows and perhaps their stores. A name such as s1 is still one pit.
  const rowColumns = boardColumns.filter(
    (column, index, { length }) =>
      length <= 4 && (length === 2 || index % 2 === 0) && (chosen || !/\d/.test(keys[column] ?? "")),
  );
  const others = keys.map((key, column) => (boardColumns.includes(column) ? "" : key));
  const options = new Map(
    OPTIONS.map(([name, pattern]) => [name, matching(others, pattern)] as const).filter(
      ([, found]) => found.length > 0,
    ),
  );
  const sides = options.has("toMove") ? [] : matching(others, MAY_BE_TO_MOVE);
  return {
    names,
    keys,
    board: board.filter(({ length }) => length > 0),
    boardColumns,
    rowColumns,
    options,
    sides,
    hasChosenMoves,
  };
}

/** Whether the names give a game: a position, moves, or the size of a start. */
export function describesGame({ board, options }: Layout): boolean {
  return board.length > 0 || ["moves", "pits", "seeds"].some((name) => options.has(name));
}

/** Reads --columns: numbers from 1, ranges of them in either direction, and names. */
export function readColumns(text: string): Column[] {
  const max = 2 * MAX_PITS + 3;
  const columns = text.split(",").flatMap((item): Column[] => {
    const [, from, to = from] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(item) ?? [];
    if (from === undefined) return [item.trim()];
    const [first, span] = [Number(from), Number(to) - Number(from)];
    return Array.from({ length: Math.min(Math.abs(span), max) + 1 }, (_, index) => first + Math.sign(span) * index);
  });
  const refuse = (why: string): InputError => new InputError("option", `--columns ${quoted(text)} ${why}`);
  if (columns.includes("") || columns.includes(0)) throw refuse("must be names or numbers from 1, such as 2-15 or a,b");
  if (columns.length > max) throw refuse("names more columns than the largest board has");
  if (new Set(columns).size < columns.length) throw refuse("names a column twice");
  return columns;
}

/** Columns that may hold the board, under names that do not say where on it they belong. */
export class UnplacedColumns extends InputError {
  constructor(names: readonly string[]) {
    const fix = "name the position's columns in its order with --columns, such as --columns 2-15";
    const games = 'or, for games with no position, name their column "moves" and give --columns moves';
    super("position", `the columns ${quoted(names.join(), 60)} cannot be placed on the board; ${fix}; ${games}`);
  }
}
