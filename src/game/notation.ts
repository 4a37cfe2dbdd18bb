import { InputError, quoted } from "./errors.js";
import { checkPitCount, checkPosition, PLAYERS, type Position, pitCount, storeOf, sum } from "./position.js";

export const MAX_TEXT_BYTES = 64 * 1024;

export interface PositionHints {
  /** The number of pits a side, if the user gave it. */
  pits?: number;
  /** The variant's usual number of pits. Twice that many numbers could be read in two ways. */
  usualPits: number;
  /** The size of a board already in front of the user. It settles those two readings, and nothing else. */
  shownPits?: number;
  /** Whether the position comes from one of our own answers, so that its size is no guess. */
  isOwn?: boolean;
  /** The unusual sizes that a file has had a note for. Each gets only one. */
  notedSizes?: Set<number>;
  /** Told when a guess was made that the user should hear of. */
  onNote?: (note: string) => void;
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
  const gap = data.search(BLANK);
  if (gap >= 0) refuse(`has a blank after number ${fieldsOf(data.slice(0, gap)).length}`);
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
function marksStores(groups: readonly number[]): boolean {
  const [southRow = 0, southStore, northRow = 0, northStore = 1] = groups;
  const isPlain =
    groups.length === 4 ? groups.filter((size) => size === 1).length === 2 : groups.length === 3 && southStore === 1;
  if (!isPlain || (southRow + northRow === 2 && groups.length === 3)) return false;
  if (southStore !== 1 || northStore !== 1) throw groupingError(groups);
  // North's store may have run on from its row.
  if (southRow === northRow || (groups.length === 3 && northRow === southRow + 1)) return true;
  throw new InputError("position", `South's row has ${southRow} pits and North's has ${northRow}; they must match`);
}

/** Refuses a reading in which a slash or a bracket falls inside a row. */
function checkMarks(
  groups: readonly number[],
  position: Position,
  { pits: given, usualPits, onNote }: PositionHints,
): void {
  if (groups.every((size) => size === 1)) return;
  const pits = pitCount(position);
  const edges = sum(groups) === 2 * pits ? [pits] : [pits, pits + 1, 2 * pits + 1];
  if (groups.slice(0, -1).some((_, index) => !edges.includes(sum(groups.slice(0, index + 1))))) {
    throw groupingError(groups);
  }
  if (groups.length === 2 && given === undefined && groups.every((size) => size === 2 * usualPits + 2)) {
    throw new InputError("position", `this looks like two boards; give one a line, or add --pits ${pits}`);
  }
  const hasStores = PLAYERS.some((player) => storeOf(position, player) > 0);
  if (groups.length === 2 && groups[0] === groups[1] && given === undefined && pits !== usualPits && hasStores) {
    onNote?.(`the last number of each half is taken as its store; if they are all pits, add --pits ${pits + 1}`);
  }
}

function readNumbers(text: string, hints: PositionHints): { counts: number[]; position: Position; isBare: boolean } {
  const counts = readCounts(text);
  const marked = groupsOf(text, MARK);
  const loose = groupsOf(text, text.includes(",") ? /;|(?<=\d)\s+(?=\d)/ : /;/);
  const storesAreMarked = marksStores(marked) || (marked.length === 1 && loose.length === 4 && marksStores(loose));
  refuseBlanks(text, counts.length, hints, storesAreMarked);
  const position = arrange(counts, hints, storesAreMarked);
  checkMarks(marked, position, hints);
  // A mark between every two numbers says nothing, except on a board of one pit.
  const isUngrouped = marked.length === 1 || (marked.length === counts.length && counts.length > 4);
  return { counts, position, isBare: isUngrouped && !storesAreMarked };
}

function arrange(counts: readonly number[], hints: PositionHints, storesAreMarked: boolean): Position {
  const { length } = counts;
  const pits = hints.pits ?? Math.ceil(length / 2) - 1;
  if (hints.pits === undefined && length === 2 * hints.usualPits && !storesAreMarked) {
    const { shownPits } = hints;
    if (shownPits === pits || shownPits === hints.usualPits)
      return arrange(counts, { ...hints, pits: shownPits }, false);
    const readings = `${hints.usualPits} pits a side without stores, or ${pits} with them`;
    const size =
      shownPits === undefined
        ? `add --pits ${hints.usualPits} or --pits ${pits}`
        : `choose ${hints.usualPits} or ${pits} pits`;
    const fix = `${size}, or write pits/store/pits/store`;
    throw new InputError("position", `${length} numbers could be ${readings}; ${fix}`);
  }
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

/** Only its length gives a bare list's size, so one row of a board would pass for a smaller board. */
function noteSize(position: Position, { pits: given, usualPits, shownPits, notedSizes, onNote }: PositionHints): void {
  const pits = pitCount(position);
  if (pits === usualPits || given !== undefined || shownPits !== undefined || notedSizes?.has(pits)) return;
  notedSizes?.add(pits);
  const size = `${pits} ${pits === 1 ? "pit" : "pits"} a side with stores, not the usual ${usualPits}`;
  const what = notedSizes ? "this and later lists of its length are" : "the position is";
  onNote?.(`${what} read as ${size}; if that is meant, add --pits ${pits} or write pits/store/pits/store`);
}

/** Whether the text is just as `formatPosition` writes it, as most lines of a long file are. */
function isAsWritten(text: string, { pits }: PositionHints): boolean {
  const [, south, north] = AS_WRITTEN.exec(text) ?? [];
  const size = south?.split(",").length;
  return size !== undefined && size === north?.split(",").length && size === (pits ?? size);
}

/** Reads a position in any notation of docs/rules.md. An array of full length is never ambiguous. */
export function readPosition(input: string | readonly number[], hints: PositionHints): Position {
  let counts: readonly number[];
  let position: Position;
  let isBare = false;
  if (typeof input === "string" && isAsWritten(input, hints)) {
    position = parsePosition(input);
    counts = position;
  } else if (typeof input === "string") {
    checkLength("the position", input);
    const text = input.normalize("NFKC").replace(/^\uFEFF/, "");
    const literal = /^[\s"']*(<[^<>]*>)[\s"',;]*$/.exec(text)?.[1];
    if (literal !== undefined) {
      position = readProtocolLiteral(literal, hints);
      counts = position;
    } else {
      ({ counts, position, isBare } = readNumbers(withoutDecimalCommas(text), hints));
    }
  } else if (Array.isArray(input)) {
    counts = input;
    isBare = !hints.isOwn;
    position = arrange(counts, { ...hints, usualPits: 0 }, false);
  } else {
    throw new InputError("position", `the position must be text or an array of numbers, not ${quoted(input)}`);
  }
  checkPosition(position);
  if (isBare) noteSize(position, hints);
  if (counts.length % 2 === 1) {
    hints.onNote?.(`the position has ${counts.length} numbers, so North's store is taken as 0; check none was dropped`);
  }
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
