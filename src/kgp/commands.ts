// The lines of the Kalah Game Protocol (KWARC/kalah-game, version 1):   [id][@reference] name argument …

import { type Position, pitCount, rowOf, storeOf } from "../game/position.js";

export const USUAL_PORT = 2671;
export const MAX_LINE_LENGTH = 16_384;

export interface Command {
  /** Kept as text, as an id may have any number of digits. */
  id?: string;
  reference?: string;
  name: string;
  args: string[];
}

const COMMAND = /^\s*(?:(\d+)?(?:@(\d+))?\s+)?([a-z][a-z\d]*)(?:\s+(.*))?$/is;
const ARGUMENT = /"((?:\\.|[^"\\])*)"|<[^<>]*>|\S+/g;

/** Gives nothing for a line that is not a command. */
export function parseCommand(line: string): Command | undefined {
  const [, id, reference, name, rest = ""] = COMMAND.exec(line.trimEnd()) ?? [];
  const args = [...rest.matchAll(ARGUMENT)].map(([whole, string]) => string?.replace(/\\(.)/g, "$1") ?? whole);
  return name === undefined ? undefined : { id, reference, name, args };
}

export function makeCommand({ id = "", reference, name, args }: Command): string {
  // KWARC's Java client takes text, even of one word, only in quotes.
  const isText = (index: number): boolean => name === "error" || (name === "set" && index > 0);
  const written = args.map((arg, index) =>
    (isText(index) ? /^\d+$/ : /^([a-z\d:-]+|<[\d,]+>)$/i).test(arg)
      ? arg
      : `"${arg.replace(/[\r\n]/g, " ").replace(/["\\]/g, "\\$&")}"`,
  );
  return `${[`${id}${reference === undefined ? "" : `@${reference}`}`, name, ...written].join(" ").trimStart()}\r\n`;
}

/** `<size, South's store, North's store, South's pits, North's pits>` */
export function makeBoard(position: Position): string {
  const stores = [storeOf(position, "south"), storeOf(position, "north")];
  return `<${[pitCount(position), ...stores, ...rowOf(position, "south"), ...rowOf(position, "north")]}>`;
}

/** Of any size, as even a board past the solver's limits needs a legal move. Gives nothing if it is not a board. */
export function parseBoard(text: string): Position | undefined {
  if (!/^<\s*\d+(\s*,\s*\d+)+\s*>$/.test(text)) return undefined;
  const [size = 0, southStore = 0, northStore = 0, ...pits] = text.slice(1, -1).split(",").map(Number);
  return size > 0 && pits.length === 2 * size
    ? [...pits.slice(0, size), southStore, ...pits.slice(size), northStore]
    : undefined;
}
