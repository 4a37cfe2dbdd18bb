import { InputError, quoted } from "../../game/errors.js";
import { fieldsOf } from "../../game/notation.js";
import { LEAST_NUMBERS } from "./delimited.js";
import { JsonDocument } from "./json.js";
import { linesOf } from "./lines.js";
import { LineRouter } from "./router.js";
import type { FileHints, Row } from "./row.js";
import { TableReader } from "./table.js";

const OPENS_JSON = /^\s*(\[|\{\s*("|$))/;

/** Brackets that are not JSON may just group the numbers of one board. A broken list of boards must not pass for one. */
function mayBeOneBoard(text: string, { pits }: FileHints): boolean {
  if (/[{:]|\].*\].*\].*\].*\].*\]/.test(text)) return false;
  if (!/^\s*\[\s*\[.*,/.test(text)) return true;
  const sizes = text.split(/[[\]]/).flatMap((part) => fieldsOf(part.replace(/#.*|south|north/gi, "")).length || []);
  const isBoard = (size: number): boolean =>
    pits === undefined ? size % 2 === 0 && size >= LEAST_NUMBERS : size >= 2 * pits + 2;
  return sizes.length < 2 || !sizes.every(isBoard);
}

/** The positions of some lines, in any of the forms of docs/files.md. */
export async function* rowsIn(lines: AsyncIterable<string> | Iterable<string>, hints: FileHints): AsyncGenerator<Row> {
  const table = new TableReader(hints);
  const router = new LineRouter({
    text: table,
    jsonFrom({ inputLine, text }) {
      if (!OPENS_JSON.test(text) || table.isInTable) return undefined;
      table.skipTitle();
      return new JsonDocument(inputLine, text, hints);
    },
    mayBeText: (start) => mayBeOneBoard(start, hints),
  });
  let inputLine = 0;
  for await (const text of lines) yield* router.take({ inputLine: ++inputLine, text });
  yield* router.end();
}

/** The positions of a file, or of standard input for "-". */
export async function* positionsIn(path: string, signal: AbortSignal, hints: FileHints): AsyncGenerator<Row> {
  let isEmpty = true;
  for await (const row of rowsIn(linesOf(path, signal), hints)) {
    if (signal.aborted) return;
    isEmpty = false;
    yield row;
  }
  if (isEmpty && !signal.aborted) {
    throw new InputError("position", `${path === "-" ? "the input" : quoted(path, 200)} has no position`);
  }
}
