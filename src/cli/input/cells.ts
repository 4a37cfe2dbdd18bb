// The position and the side to move, from the cells of one row.

import { InputError, quoted } from "../../game/errors.js";
import { countIn, fieldsOf } from "../../game/notation.js";
import { PLAYERS, type Player, type Position } from "../../game/position.js";
import { ANY_STORE, type Layout, UnplacedColumns, WHOLE_POSITION } from "./layout.js";

/** Names of columns that may hold a number, and are surely no store. */
const LABEL =
  /^(|unnamed\d+|.*id|index|no|number|game|name|label|note|notes|comment|value|best|result|date|turn|pits|seeds|moves)$/;

/** These start a word, or follow one that is often joined to them. So `southturn` matches, but not `return` or `inside`. */
const MENTIONS_TURN =
  /(?:\b|is|my|whose?|next|current|active|south|north)(?:turn|side|player)|to ?(?:move|play)|\bwhose|\bstm\b/;
/** True and false, as spreadsheets write them in some other languages. */
const FOREIGN_BOOLEAN = /^(wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar)$/i;

function mentionsTurn(name: string): boolean {
  return MENTIONS_TURN.test(
    name
      .replace(/_|(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .replace(/[.-]/g, " "),
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A cell as text. A spreadsheet keeps a number as text behind an apostrophe. */
export function textOf(cell: unknown): string {
  const text = typeof cell === "object" && cell !== null ? JSON.stringify(cell) : String(cell ?? "");
  return text
    .normalize("NFKC")
    .trim()
    .replace(/^'(?=\d)/, "");
}

/** R writes a missing value as NA. */
export function isBlank(cell: unknown): boolean {
  return /^(NA)?$/.test(textOf(cell));
}

export function booleanIn(cell: unknown): boolean | undefined {
  const text = textOf(cell);
  if (/^(t|true|y|yes)$/i.test(text) || countIn(text) === 1) return true;
  return /^(f|false|no)$/i.test(text) || countIn(text) === 0 ? false : undefined;
}

/** The numbers of a cell that holds one count or a list of counts. */
function countsIn(cell: unknown): number[] | undefined {
  const text = textOf(cell);
  const counts = countIn(text) === undefined ? fieldsOf(text).map(countIn) : [countIn(text)];
  return counts.length > 0 && counts.every((count) => count !== undefined) ? counts : undefined;
}

export function playerIn(cell: unknown): Player | undefined {
  const name = textOf(cell)
    .toLowerCase()
    .replace(/([ _-]to[ _-](move|play)|['’]s (turn|move))$/, "");
  return PLAYERS.find((player) => name === player || name === player[0]);
}

/** Whether a cell that we have no name for could give the side to move, as `N` and `"southTurn": false` do. */
export function couldNameSide(name: string, cell: unknown): boolean {
  // R's jsonlite writes a single value as a list of one.
  if (Array.isArray(cell) && cell.length === 1) return couldNameSide(name, cell[0]);
  if (isRecord(cell))
    return Object.entries(cell).some(([key, member]) => mentionsTurn(key) && couldNameSide(key, member));
  // In a column called "won", N is a result.
  if (playerIn(cell)) return !/^won$/i.test(name);
  const text = textOf(cell);
  const isBinary = booleanIn(cell) !== undefined || FOREIGN_BOOLEAN.test(text) || /^(-1|2)([.,]0+)?$/.test(text);
  return isBinary && (mentionsTurn(name) || /south|north/i.test(name));
}

/** The position as its columns hold it, or nothing if they are all blank. `pits` is the size, if one was given. */
export function positionIn(
  cells: readonly unknown[],
  { names, board, boardColumns: columns, rowColumns }: Layout,
  pits?: number,
): string | Position | undefined {
  if (columns.every((column) => textOf(cells[column]) === "")) return undefined;
  if (columns.length === 1) {
    const cell = cells[columns[0] ?? 0];
    if (textOf(cell).startsWith('{"'))
      throw new InputError("position", 'the position is an object; from pandas, save with orient="records"');
    return Array.isArray(cell) && cell.every((count) => typeof count === "number") ? cell : textOf(cell);
  }
  const groups = board.map((group) =>
    group.flatMap((column) => {
      const cell = cells[column];
      // 3,0 is two pits in a column that holds a row, and anywhere else a number with a decimal comma.
      const isDecimal = /^\d+,\d+$/.test(textOf(cell)) && !rowColumns.includes(column);
      const counts = countsIn(textOf(cell).replace(",", isDecimal ? "." : " "));
      if (counts) return counts;
      const fault =
        textOf(cell) === ""
          ? "is blank; write an empty pit as 0"
          : `holds ${quoted(textOf(cell))}, not a count of seeds`;
      throw new InputError("position", `column ${quoted(names[column] || column + 1)} ${fault}`);
    }),
  );
  // Two rows have empty stores, unless --pits leaves a column of each over for its store.
  return groups.length === 2 && groups[0]?.length !== (pits ?? Number.NaN) + 1
    ? `${groups.join("/0/")}/0`
    : groups.join("/");
}

/**
 * Refuses a row whose other columns may be part of the board, or the whole of it. `others` are those columns, and `pits` is
 * the size that was given or else the usual one.
 */
export function refuseLeftOut(
  cells: readonly unknown[],
  { names, keys, board, boardColumns }: Layout,
  others: readonly number[],
  position: string | Position | undefined,
  pits: number,
): void {
  const numbers = others.flatMap((column) => {
    const counts = LABEL.test(keys[column] ?? "") ? undefined : countsIn(cells[column]);
    return counts ? [{ key: keys[column] ?? "", counts }] : [];
  });
  const own = countsIn(position) ?? [];
  let isLeftOut = numbers.some(
    ({ key, counts }) => WHOLE_POSITION.includes(key) && counts.length > 2 && `${counts}` !== `${own}`,
  );
  if (position === undefined) {
    const sizes = [1, pits, pits + 1, 2 * pits, 2 * pits + 1, 2 * pits + 2];
    isLeftOut ||=
      numbers.flatMap(({ counts }) => (sizes.includes(counts.length) ? counts : [])).length >= 2 * Math.max(1, pits);
    isLeftOut ||= others.some(
      (column) =>
        /\d,\d+\/\d+\/\d+,|^<\d+,|"(position|board)":/.test(textOf(cells[column])) ||
        /^(s|south)(pit)?1$/.test(keys[column] ?? ""),
    );
  } else if (board.length === 2 || !String(position).includes("/")) {
    const mayLackStores = board.length === 2 || (boardColumns.length > 1 && own.length !== 2 * pits + 2);
    isLeftOut ||= numbers.some(({ key }) => mayLackStores || ANY_STORE.test(key));
    isLeftOut ||= board.length === 2 && own.length === 2 * pits + 4;
  }
  if (isLeftOut) throw new UnplacedColumns(names);
}
