import { InputError, quoted } from "./errors.js";
import { checkPitCount, checkPosition, PLAYERS, type Position, pitCount, storeOf, sum } from "./position.js";

export const MAX_TEXT_BYTES = 64 * 1024;

export interface PositionHints {
  /** The number of pits a side, if the user gave it. */
  pits?: number;
  /** The variant's usual number of pits. A list as long as one or both of its rows could be read in two ways. */
  usualPits: number;
  /** The size of a board already in front of the user. It chooses between two readings, and forces nothing. */
  shownPits?: number;
  /** Whether a whole rule set came with the position, as in our own answers. An array then has its stores, whatever `pits` says. */
  hasRuleSet?: boolean;
}

/** These mark off rows and stores. A semicolon, or a space among commas, may do so too or may only stand between numbers. */
const MARK = /[/|[\](){}\n]/;
const SEPARATORS = /[\s,;/|[\](){}]+/;
const QUOTES = /["'‘’“”]/g;
const BLANK = /,\s*,|;\s*;|\t *\t|\/\s*\/|\|\s*\|/;
const AS_WRITTEN = /^((?:\d{1,3},){1,14}\d{1,3})\/\d{1,3}\/((?:\d{1,3},){1,14}\d{1,3})\/\d{1,3}$/;
/** The code of the digit 0. Those of a comma and a slash are below it. */
const ZERO = 48;
const ORDER = "South's pits / South's store / North's pits / North's store";

export function checkLength(what: string, text: string): void {
  // A character is at most three bytes, so short text needs no encoder, which some runtimes lack.
  if (3 * text.length <= MAX_TEXT_BYTES) return;
  if (text.length > MAX_TEXT_BYTES || new TextEncoder().encode(text).length > MAX_TEXT_BYTES) {
    throw new InputError("limit", `${what} is longer than 64 KiB, the limit`);
  }
}

/** The words and numbers of a line, without the separators and quotes around them. */
export function fieldsOf(text: string): string[] {
  return text.replace(QUOTES, " ").split(SEPARATORS).filter(Boolean);
}

/** How many fields stand before the first blank one, as in `4,,4`, or nothing if none is blank. */
export function fieldsBeforeBlank(text: string): number | undefined {
  const plain = text.replace(QUOTES, "");
  const gap = plain.search(BLANK);
  return gap < 0 ? undefined : fieldsOf(plain.slice(0, gap)).length;
}

/** Spreadsheets write 4 as 4.0, 4.00 or 4,0, and NumPy as 4.000000000000000000e+00. Three zeros could be thousands. */
export function countIn(field: string): number | undefined {
  const count = /^\d+([.,]00?|(\.\d+)?e\+\d+)?$/i.test(field) ? Number(field.replace(",", ".")) : Number.NaN;
  return Number.isInteger(count) ? count : undefined;
}

function readCounts(text: string): number[] {
  return fieldsOf(text).map((field, index) => {
    const count = countIn(field);
    if (count !== undefined) return count;
    throw new InputError("position", `number ${index + 1} of the position is ${quoted(field)}, not a count of seeds`);
  });
}

/** In `1,0;0,0;2,0;0,0` the commas are decimal ones. As separators they would double the board. */
function withoutDecimalCommas(text: string): string {
  const cells = text
    .replace(QUOTES, "")
    .split(/[;\t]/)
    .map((cell) => cell.trim());
  const isDecimal = (cell: string): boolean => /^\d+,\d+$/.test(cell);
  const hasThem = cells.length >= 4 && cells.some(isDecimal) && cells.every((cell) => /^(\d+(,\d+)?)?$/.test(cell));
  const isTwoPitBoard = /^\d+,\d+;\d+;\d+,\d+;\d+;?$/.test(cells.join(";"));
  return hasThem && !isTwoPitBoard ? text.replaceAll(",", ".") : text;
}

/** A blank cell may be a pit whose 0 was left out, which would shift the other numbers or shrink the board. */
function refuseBlanks(text: string, counts: number, hints: PositionHints, storesAreMarked: boolean): void {
  const [, before = "", data = "", after = ""] = /^(\D*)(.*\d)?(.*)$/s.exec(text.replace(QUOTES, "")) ?? [];
  const refuse = (where: string): never => {
    throw new InputError("position", `the position ${where}; write an empty pit as 0`);
  };
  const gap = fieldsBeforeBlank(data);
  if (gap !== undefined) refuse(`has a blank after number ${gap}`);
  if (storesAreMarked || counts === 2 * (hints.pits ?? hints.usualPits) + 2) return;
  if (counts > 0 && (/[,;]/.test(before) || (before.includes("\t") && data.includes("\t"))))
    refuse("starts with a blank");
  if (BLANK.test(after)) refuse(`has blanks after number ${counts}, its last`);
}

function readProtocolLiteral(text: string, hints: PositionHints): Position {
  const [pits = 0, southStore = 0, northStore = 0, ...rows] = readCounts(text.slice(1, -1));
  checkPitCount(pits);
  if (pits < 1 || rows.length !== 2 * pits) {
    const found = `this one gives size ${pits} and ${rows.length} pits`;
    throw new InputError("position", `a <…> literal is the size, two stores and twice the size in pits; ${found}`);
  }
  if (hints.pits !== undefined && hints.pits !== pits) {
    throw new InputError("position", `the position has ${pits} pits a side, but --pits says ${hints.pits}`);
  }
  return [...rows.slice(0, pits), southStore, ...rows.slice(pits), northStore];
}

function groupsOf(text: string, breaks: RegExp): number[] {
  return text.split(breaks).flatMap((group) => fieldsOf(group).length || []);
}

function groupingError(groups: readonly number[]): InputError {
  return new InputError("position", `the position is grouped as ${groups.join("/")} numbers; the order is ${ORDER}`);
}

/** Whether the groups are plainly two rows and their stores. If so, they have to be in our order and of one length. */
function marksStores(groups: readonly number[], usualPits: number): boolean {
  const [southRow = 0, southStore, northRow = 0, northStore = 1] = groups;
  const isPlain =
    groups.length === 4 ? groups.filter((size) => size === 1).length === 2 : groups.length === 3 && southStore === 1;
  if (!isPlain || (southRow + northRow === 2 && groups.length === 3)) return false;
  if (southStore !== 1 || northStore !== 1) throw groupingError(groups);
  // North's store may have run on from its row, unless that row has the usual length without it.
  if (southRow === northRow || (groups.length === 3 && northRow === southRow + 1 && northRow !== usualPits))
    return true;
  throw new InputError("position", `South's row has ${southRow} pits and North's has ${northRow}; they must match`);
}

function twoReadings(length: number, readings: string, sizes: readonly number[], hints: PositionHints): InputError {
  const size =
    hints.shownPits === undefined ? `add --pits ${sizes.join(" or --pits ")}` : `choose ${sizes.join(" or ")} pits`;
  return new InputError("position", `${length} numbers could be ${readings}; ${size}, or write pits/store/pits/store`);
}

function withStores(pits: number): string {
  return `${pits} ${pits === 1 ? "pit" : "pits"} a side with stores`;
}

/** Refuses a reading in which a slash or a bracket falls inside a row, or two halves that could be something else. */
function checkMarks(groups: readonly number[], position: Position, hints: PositionHints): void {
  if (groups.every((size) => size === 1)) return;
  const pits = pitCount(position);
  const edges = sum(groups) === 2 * pits ? [pits] : [pits, pits + 1, 2 * pits + 1];
  if (groups.slice(0, -1).some((_, index) => !edges.includes(sum(groups.slice(0, index + 1))))) {
    throw groupingError(groups);
  }
  const isHalves = groups.length === 2 && groups.every((size) => size === pits + 1);
  if (!isHalves || hints.pits !== undefined || pits === hints.usualPits || pits === hints.shownPits) return;
  if (pits === 2 * hints.usualPits + 1) {
    throw new InputError("position", `this looks like two boards; give one a line, or add --pits ${pits}`);
  }
  if (PLAYERS.some((player) => storeOf(position, player) > 0)) {
    throw twoReadings(position.length, `${withStores(pits)}, or ${pits + 1} without`, [pits, pits + 1], hints);
  }
}

/** A drawn board has one row backwards, or its rows side by side. Only a column of numbers, or four parts, cannot be one. */
function refuseDrawing(text: string, groups: readonly number[]): void {
  const lines = groupsOf(text, /[\r\n]/);
  if (lines.length < 2 || lines.every((size) => size === 1) || /^(\d+),1,\1,1$/.test(groups.join())) return;
  const readings = "it could be a drawing of the board or a list in sowing order";
  throw new InputError("position", `the position has several lines, so ${readings}; write one line: ${ORDER}`);
}

function readNumbers(text: string, hints: PositionHints): Position {
  const counts = readCounts(text);
  const marked = groupsOf(text, MARK);
  refuseDrawing(text, marked);
  const loose = groupsOf(text, text.includes(",") ? /;|(?<=\d)\s+(?=\d)/ : /;/);
  const storesAreMarked = marksStores(marked.length === 1 && loose.length === 4 ? loose : marked, hints.usualPits);
  refuseBlanks(text, counts.length, hints, storesAreMarked);
  // A mark between every two numbers says nothing, except on a board of one pit.
  const isBare = marked.length === 1 || (marked.length === counts.length && counts.length > 4);
  const pits = hints.pits ?? (storesAreMarked ? Math.ceil(counts.length / 2) - 1 : sizeOf(counts, hints, isBare));
  const position = arrange(counts, pits, storesAreMarked);
  checkMarks(marked, position, hints);
  return position;
}

/** The pits a side of a list whose stores are not marked. A length that has two readings is refused. */
function sizeOf({ length }: readonly number[], hints: PositionHints, isBare: boolean): number {
  const { usualPits, shownPits, hasRuleSet } = hints;
  const pits = Math.ceil(length / 2) - 1;
  checkPitCount(pits);
  if (pits < 1) return pits;
  if (length % 2 === 1) {
    const row = length === usualPits || length === usualPits + 1 ? "one row, " : "";
    const readings = `${row}a board with a number dropped, or ${pits} pits a side without North's store`;
    const fix = shownPits === undefined ? `for that add --pits ${pits}, or write` : "write";
    throw new InputError("position", `${length} numbers could be ${readings}; ${fix} pits/store/pits/store`);
  }
  if (pits === shownPits) return pits;
  if (length === 2 * usualPits) {
    if (shownPits === usualPits) return usualPits;
    throw twoReadings(
      length,
      `${usualPits} pits a side without stores, or ${pits} with them`,
      [usualPits, pits],
      hints,
    );
  }
  if (isBare && !hasRuleSet && (length === usualPits || length === usualPits + 1)) {
    throw twoReadings(length, `one row of the usual board, or ${withStores(pits)}`, [pits], hints);
  }
  return pits;
}

function arrange(counts: readonly number[], pits: number, storesAreMarked: boolean): Position {
  const { length } = counts;
  if (pits < 1) {
    throw new InputError("position", "the position has too few numbers; write it like 4,4,4,4,4,4/0/4,4,4,4,4,4/0");
  }
  if (length === 2 * pits + 2) return [...counts];
  if (length === 2 * pits + 1) return [...counts, 0];
  if (length === 2 * pits && !storesAreMarked) return [...counts.slice(0, pits), 0, ...counts.slice(pits), 0];
  const needed = `${2 * pits + 2} numbers, or ${2 * pits} without stores`;
  const found = storesAreMarked ? `${length} with stores` : length;
  throw new InputError("position", `--pits ${pits} needs ${needed}; the position has ${found}`);
}

/** Whether the text is just as `formatPosition` writes it, as most lines of a long file are. */
function isAsWritten(text: string, { pits }: PositionHints): boolean {
  const [, south, north] = AS_WRITTEN.exec(text) ?? [];
  const size = south?.split(",").length;
  return size !== undefined && size === north?.split(",").length && size === (pits ?? size);
}

function readText(input: string, hints: PositionHints): Position {
  if (isAsWritten(input, hints)) return parsePosition(input);
  checkLength("the position", input);
  const text = input.normalize("NFKC");
  const literal = /^[\s"']*(<[^<>]*>)[\s"',;]*$/.exec(text)?.[1];
  return literal === undefined ? readNumbers(withoutDecimalCommas(text), hints) : readProtocolLiteral(literal, hints);
}

function readArray(counts: readonly number[], hints: PositionHints): Position {
  const isWhole = hints.hasRuleSet && counts.length % 2 === 0;
  return arrange(counts, isWhole ? pitCount(counts) : (hints.pits ?? sizeOf(counts, hints, true)), false);
}

/** Whether a position marks off its stores, as `4,4/0/4,4/0` does, or is a `<…>` literal. Either gives its own size. */
export function givesItsSize(position: unknown): boolean {
  if (typeof position !== "string") return false;
  const groups = groupsOf(position, MARK);
  return position.includes("<") || (groups[1] === 1 && (groups.length === 3 || groups.length === 4));
}

/** Reads a position in any notation of docs/notation.md. One that has two readings is refused. */
export function readPosition(input: string | readonly number[], hints: PositionHints): Position {
  if (typeof input !== "string" && !Array.isArray(input)) {
    throw new InputError("position", `the position must be text or an array of numbers, not ${quoted(input)}`);
  }
  const position = typeof input === "string" ? readText(input, hints) : readArray(input, hints);
  checkPosition(position);
  return position;
}

/** Writes a position as `4,4,4,4,4,4/0/4,4,4,4,4,4/0`. */
export function formatPosition(position: Position): string {
  const pits = pitCount(position);
  let text = `${position[0]}`;
  for (let cell = 1; cell < position.length; cell++) {
    const isBesideStore = cell % (pits + 1) === pits || cell === pits + 1;
    text += `${isBesideStore ? "/" : ","}${position[cell]}`;
  }
  return text;
}

/** Reads just what `formatPosition` writes. */
export function parsePosition(text: string): Position {
  const position = [0];
  // A digit at a time, as splitting the text would be much of a small search's time.
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0) position.push(0);
    else position[position.length - 1] = 10 * (position[position.length - 1] ?? 0) + digit;
  }
  return position;
}
