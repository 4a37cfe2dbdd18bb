// A line without a header: a position or a move list, and then perhaps the side to move and name=value pairs.

import { InputError } from "../../game/errors.js";
import { fieldsOf } from "../../game/notation.js";
import { layoutOf } from "./layout.js";
import type { Line } from "./lines.js";
import { badRow, type FileContext, type Row, rowOf } from "./row.js";

/** A # that starts a field begins a comment, but a spreadsheet's #N/A or #REF! is a broken number. */
const COMMENT = /(^|[\s"',;])#(?![A-Z/0]+[!?]|N\/A).*/;
const PAIR = /\s([a-z][\w-]*)=(\S*)/gi;
const SIDE = /[\s,;]["']?(south|north)(?: to (?:move|play))?["']?[\s,;.]*$/i;
/** R writes each row's name before its one cell, and no heading for it. */
const ROW_NAME = /^"\d+"(?:[ \t](?=(?:"[^"]*"|\S+)\s*$)|[,;](?=(?:"[^"]*"|\w+)\s*$))/;
/** This is a named row of one move, or two moves. */
const TWO_QUOTED_DIGITS = /^"\d"[ \t,;]"\d"\s*$/;
const PLAIN = { position: layoutOf(["position", "toMove"]), moves: layoutOf(["moves", "toMove"]) };

export function withoutComment(text: string): string {
  return text.includes("#") ? text.replace(COMMENT, "$1") : text;
}

/** Whether part of a line stands apart from the rest, as an id or a result would: `1,362`, `1;3,6,2` or `1,3 6 2`. */
function mayHaveColumns(text: string, moves: number): boolean {
  const joined = text.replace(/\s*[-–]\s*/g, "-");
  const gaps = joined.match(/(?<=\w)[^\w-]+(?=\w)/g)?.map((gap) => gap.replace(/ /g, "") || " ") ?? [];
  const isAlone = (gap?: string): boolean => gaps.filter((other) => other === gap).length === 1;
  const isMixed = new Set(gaps).size > 1 && (isAlone(gaps[0]) || isAlone(gaps.at(-1)) || /[^, ]/.test(gaps.join("")));
  return isMixed || (gaps.length > 0 && (moves > fieldsOf(joined).length || /\d{3}/.test(text)));
}

/** `heading` is the name that a header of one column gives to the whole line. */
export function rowOfLine({ inputLine, text: whole }: Line, context: FileContext, heading?: FileContext["holds"]): Row {
  if (heading === "moves" && TWO_QUOTED_DIGITS.test(whole))
    return badRow(inputLine, "the first cell could be the row's name or a move; give each column a heading");
  const line = withoutComment(heading ? whole.replace(ROW_NAME, "") : whole);
  const pairs = line.includes("=") ? [...line.matchAll(PAIR)] : [];
  const rest = pairs.length > 0 ? line.replace(PAIR, "") : line;
  const [ending = "", side] = SIDE.exec(rest) ?? [];
  const text = rest.slice(0, rest.length - ending.length);
  const holds = heading ?? context.holds;
  const cells = [[holds, text], ...(side ? [["toMove", side]] : []), ...pairs.map((pair) => pair.slice(1))];
  const layout = pairs.length > 0 ? layoutOf(cells.map(([name = ""]) => name)) : PLAIN[holds];
  const row = rowOf(
    inputLine,
    cells.map(([, cell]) => cell),
    layout,
    context,
  );
  const moves = row.game instanceof InputError ? 0 : row.game.moves.length;
  if (holds !== "moves" || heading || !mayHaveColumns(text, moves)) return row;
  return badRow(
    inputLine,
    "part of the line could be an id or a result; add a header: id,moves if it is, or moves if not",
  );
}
