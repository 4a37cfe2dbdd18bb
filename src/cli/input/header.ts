// Which columns of a table hold the position, by their names or by --columns. A JSON object's keys are read alike.

import { InputError, quoted } from "../../game/errors.js";
import { MAX_PITS, PLAYERS, type Player } from "../../game/position.js";
import type { FileHints } from "./row.js";

export interface Layout {
  names: readonly string[];
  /** The position's columns in position order, or the one that holds it whole. `null` is a store that has none. */
  position: readonly (number | null)[];
  /** Whether the names say which columns are stores. If not, the numbers are read as a line of them would be. */
  isPlaced: boolean;
  toMove?: number;
}

const WHOLE_POSITION = ["position", "board", "pos", "state"];
/** The likeliest first, for a table that has several. */
const TO_MOVE = [
  /^(side|player|who|whos)?to(move|play)$/,
  /^(next|current|active|whose|player|players)(player|turn|side)$/,
  /^(mover|side|turn|player)$/,
];
const PIT = "(?:pit|hole|house|cup)";
const STORE = "(?:store|kalah|mancala|score|home|bank)";
const SIDES: Record<Player, string> = { south: "(?:s|south|souths)", north: "(?:n|north|norths)" };
/** Columns that are surely no store. */
const LABEL = /^(|unnamed\d+|.*id|index|no|number|game|name|label|note|notes|comment|value|best|result|date)$/;
const IN_POSITION_ORDER = new RegExp(`^(?:${PIT}|p|v|x|cell|col|column)?(\\d+)$`);

/** "South pit 1" and "south_pit_1" are both "southpit1". */
function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function isLabel(key: string): boolean {
  return [LABEL, ...TO_MOVE].some((name) => name.test(key));
}

/** The columns whose names match, by their numbers; none unless those run on without a gap or a repeat. */
function numbered(keys: readonly string[], pattern: RegExp): number[] | undefined {
  const found = keys.flatMap((key, column) => {
    const digits = pattern.exec(key)?.slice(1).find(Boolean);
    return digits === undefined ? [] : [{ column, number: Number(digits) }];
  });
  found.sort((a, b) => a.number - b.number);
  return found.every(({ number }, index) => number === (found[0]?.number ?? 0) + index)
    ? found.map(({ column }) => column)
    : undefined;
}

function sideOf(keys: readonly string[], player: Player): { pits: number[] | undefined; stores: number[] } {
  const side = SIDES[player];
  const store = new RegExp(`^(?:${side}${STORE}|${STORE}${side}|${player[0]}s)$`);
  return {
    pits: numbered(keys, new RegExp(`^(?:${side}${PIT}?|${PIT}${side})(\\d+)$|^${PIT}(\\d+)${side}$`)),
    stores: keys.flatMap((key, column) => (store.test(key) ? [column] : [])),
  };
}

function placeByNames(
  keys: readonly string[],
  { pits: given, usualPits }: FileHints,
): Omit<Layout, "names"> | undefined {
  const [south, north] = PLAYERS.map((player) => sideOf(keys, player));
  const plain = numbered(keys, IN_POSITION_ORDER) ?? [];
  if (!south?.pits || !north?.pits || south.stores.length !== north.stores.length || south.stores.length > 1) return;
  const hasSides = south.pits.length + north.pits.length > 0;
  const [southStore = null, northStore = null] = [south.stores[0], north.stores[0]];
  // A store under a name that is not known would be taken as empty, or a pit as a store.
  const used = [...south.pits, ...north.pits, ...plain];
  const others = keys.filter((key, column) => !used.includes(column) && !isLabel(key));
  const mayLackStores = hasSides || plain.length !== 2 * (given ?? usualPits) + 2;
  if (southStore === null && others.some((key) => mayLackStores || new RegExp(STORE).test(key))) return;
  if (southStore === null && !hasSides) {
    return plain.length >= 4 && plain.length % 2 === 0 ? { position: plain, isPlaced: false } : undefined;
  }
  const half = plain.length / 2;
  const [southPits, northPits] = hasSides ? [south.pits, north.pits] : [plain.slice(0, half), plain.slice(half)];
  if (southPits.length !== northPits.length || southPits.length === 0) return;
  if (southStore === null && southPits.length === (given ?? usualPits) + 1) {
    // With --pits, each side's last column is its store. Without, it could be a pit.
    return given === undefined ? undefined : { position: [...southPits, ...northPits], isPlaced: true };
  }
  return { position: [...southPits, southStore, ...northPits, northStore], isPlaced: true };
}

/** Names of any style that stand in position order: A1 … A6, StoreA, B1 … B6, StoreB. */
function placeByOrder(keys: readonly string[]): Omit<Layout, "names"> | undefined {
  const position = keys.flatMap((key, column) => (isLabel(key) ? [] : [column]));
  const own = position.map((column) => keys[column] ?? "");
  const half = own.length / 2;
  const numberAt = (index: number): number => Number(/\d+$/.exec(own[index] ?? "")?.[0]);
  const fits = (key: string, index: number): boolean => {
    if (index % half === half - 1) return new RegExp(STORE).test(key);
    return index % half === 0 ? numberAt(index) >= 0 : numberAt(index) === numberAt(index - 1) + 1;
  };
  const isNorthFirst = /^(n|north|opp|their|top|upper)/.test(own[0] ?? "");
  return Number.isInteger(half) && half > 2 && own.every(fits) && !isNorthFirst
    ? { position, isPlaced: true }
    : undefined;
}

function withToMove(names: readonly string[], layout: Omit<Layout, "names">): Layout {
  const keys = names.map((name, column) => (layout.position.includes(column) ? "" : keyOf(name)));
  return {
    names,
    ...layout,
    toMove: TO_MOVE.map((name) => keys.findIndex((key) => name.test(key))).find((column) => column >= 0),
  };
}

/** The layout that these names give, if they give one. */
export function layoutByNames(names: readonly string[], hints: FileHints): Layout | undefined {
  const keys = names.map(keyOf);
  const whole = WHOLE_POSITION.map((key) => keys.indexOf(key)).find((column) => column >= 0);
  // Stores beside a whole position would be left out of it.
  const isWhole =
    whole !== undefined && !keys.some((key) => /store|^(s|n|south|north)(s|kalah|mancala|score)$|scores/.test(key));
  const layout =
    placeByNames(keys, hints) ?? placeByOrder(keys) ?? (isWhole ? { position: [whole], isPlaced: false } : undefined);
  return layout && withToMove(names, layout);
}

/** Reads --columns: numbers from 1, ranges of them in either direction, and names. */
export function readColumns(text: string): (number | string)[] {
  const columns = text.split(",").flatMap((item): (number | string)[] => {
    const [, from, to = from] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(item) ?? [];
    if (from === undefined) return [item.trim()];
    const [first, step] = [Number(from), Math.sign(Number(to) - Number(from))];
    const length = Math.min(Math.abs(Number(to) - first), 2 * MAX_PITS + 2) + 1;
    return Array.from({ length }, (_, index) => first + step * index);
  });
  const refuse = (why: string): never => {
    throw new InputError("option", `--columns ${quoted(text)} ${why}`);
  };
  if (columns.includes("") || columns.includes(0)) refuse("must be names or numbers from 1, such as 2-15 or a,b,c,d");
  if (columns.length > 2 * MAX_PITS + 2) refuse(`is more than the ${2 * MAX_PITS + 2} of the largest board`);
  if (new Set(columns).size < columns.length) refuse("names a column twice");
  return columns;
}

/** The layout that --columns gives under these names, or the first column that is not among them. */
export function layoutByColumns(names: readonly string[], columns: readonly (number | string)[]): Layout | string {
  const keys = names.map(keyOf);
  const position = columns.map((column) => {
    if (typeof column === "number") return column <= names.length ? column - 1 : -1;
    return names.includes(column) ? names.indexOf(column) : keys.indexOf(keyOf(column));
  });
  const missing = columns[position.indexOf(-1)];
  return missing === undefined
    ? withToMove(names, { position, isPlaced: false })
    : `there is no column ${quoted(missing)}`;
}

export function unplacedError(inputLine: number, names: readonly string[]): InputError {
  const fix = "name the position's columns in its order with --columns, such as --columns 2-15";
  return new InputError(
    "option",
    `line ${inputLine}: the columns ${quoted(names.join(), 60)} cannot be placed on the board; ${fix}`,
  );
}
