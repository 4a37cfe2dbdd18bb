import { InputError, quoted } from "./errors.js";
import { checkPitCount, checkPosition, type Position, rowOf, shownPit, storeOf } from "./position.js";

export const MAX_TEXT_BYTES = 64 * 1024;

export interface PositionHints {
  /** The number of pits a side, if the user gave it. */
  pits?: number;
  /** The variant's usual number of pits. Twice that many numbers could be read in two ways. */
  usualPits: number;
  /** The size of a board already in front of the user. It settles those two readings, and nothing else. */
  shownPits?: number;
  /** Told when a guess was made that the user should hear of. */
  onNote?: (note: string) => void;
}

const GROUP_BREAK = /[/|;[\](){}\n]/;
const SEPARATORS = /[\s,;/|[\](){}]+/;
const QUOTES = /["'‘’“”]/g;
const EMPTY_FIELD = /,\s*,|;\s*;|\t *\t/;

export function checkLength(what: string, text: string): void {
  if (text.length > MAX_TEXT_BYTES || new TextEncoder().encode(text).length > MAX_TEXT_BYTES) {
    throw new InputError("limit", `${what} is longer than 64 KiB, the limit`);
  }
}

/** The words and numbers of a line, without the separators and quotes around them. */
export function fieldsOf(text: string): string[] {
  return text.replace(QUOTES, " ").split(SEPARATORS).filter(Boolean);
}

function readCounts(text: string): number[] {
  return fieldsOf(text).map((field, index) => {
    // Spreadsheets write 4 as 4.0 or 4.00. Three zeros could be thousands.
    if (/^\d+(\.00?)?$/.test(field)) return Number(field);
    throw new InputError("position", `number ${index + 1} of the position is ${quoted(field)}, not a count of seeds`);
  });
}

/** A blank cell may be a pit whose 0 was left out, which would shift every later number. */
function refuseBlanks(text: string, counts: number): void {
  const data = text.replace(QUOTES, "").replace(/\D+$/, "");
  const start = Math.max(0, data.search(/\d/));
  const gap = data.slice(start).search(EMPTY_FIELD);
  if (gap >= 0) {
    const before = fieldsOf(data.slice(0, start + gap)).length;
    throw new InputError("position", `the position has a blank after number ${before}; write an empty pit as 0`);
  }
  if (counts % 2 === 1 && /[,;]/.test(data.slice(0, start))) {
    throw new InputError("position", "the position starts with a blank; write an empty pit as 0");
  }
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

/** Refuses four groups that are plainly two rows and two stores, but not in our order or not of one length. */
function checkGrouping(groups: readonly number[]): void {
  if (groups.length !== 4 || groups.filter((size) => size === 1).length !== 2) return;
  const [southRow, southStore, northRow, northStore] = groups;
  if (southStore !== 1 || northStore !== 1) {
    const order = "South's pits / South's store / North's pits / North's store";
    throw new InputError("position", `the position is grouped as ${groups.join("/")} numbers; the order is ${order}`);
  }
  if (southRow !== northRow) {
    throw new InputError("position", `South's row has ${southRow} pits and North's has ${northRow}; they must match`);
  }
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

/** Reads a position in any notation of docs/rules.md. An array of full length is never ambiguous. */
export function readPosition(input: string | readonly number[], hints: PositionHints): Position {
  let counts: readonly number[];
  let position: Position;
  if (typeof input === "string") {
    checkLength("the position", input);
    const text = input.normalize("NFKC").replace(/^\uFEFF/, "");
    const literal = /^[\s"']*(<[^<>]*>)[\s"',;]*$/.exec(text)?.[1];
    if (literal !== undefined) {
      position = readProtocolLiteral(literal, hints);
      counts = position;
    } else {
      counts = readCounts(text);
      refuseBlanks(text, counts.length);
      const groups = text.split(GROUP_BREAK).flatMap((group) => fieldsOf(group).length || []);
      checkGrouping(groups);
      position = arrange(counts, hints, groups.length === 4 && groups[1] === 1 && groups[3] === 1);
    }
  } else if (Array.isArray(input)) {
    counts = input;
    position = arrange(counts, { ...hints, usualPits: 0 }, false);
  } else {
    throw new InputError("position", `the position must be text or an array of numbers, not ${quoted(input)}`);
  }
  checkPosition(position);
  if (counts.length % 2 === 1) {
    hints.onNote?.(`the position has ${counts.length} numbers, so North's store is taken as 0; check none was dropped`);
  }
  return position;
}

/** Writes a position as `4,4,4,4,4,4/0/4,4,4,4,4,4/0`. */
export function formatPosition(position: Position): string {
  const south = `${rowOf(position, "south")}/${storeOf(position, "south")}`;
  return `${south}/${rowOf(position, "north")}/${storeOf(position, "north")}`;
}

/** Reads a move list whose pits count from `firstPit`, and returns them counting from 1. */
export function readMoves(text: string, pits: number, firstPit = 1): number[] {
  checkLength("the move list", text);
  const digitsAreMoves = shownPit(pits, firstPit) <= 9;
  const moves: number[] = [];
  for (const field of fieldsOf(text.normalize("NFKC").replace(/(\d)\s+[-–]\s+/g, "$1 "))) {
    if (!/^\d+([-–]\d+)*[-–]?$/.test(field)) {
      throw new InputError("move", `move ${moves.length + 1} is ${quoted(field)}, not a pit number`);
    }
    for (const [pit] of field.matchAll(digitsAreMoves ? /\d/g : /\d+/g)) moves.push(Number(pit) + 1 - firstPit);
  }
  return moves;
}

export function formatMoves(pits: readonly number[], firstPit = 1): string {
  return pits.map((pit) => shownPit(pit, firstPit)).join(",");
}
