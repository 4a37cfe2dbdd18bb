import { InputError, quoted } from "../../game/errors.js";
import { JsonDocument } from "./json.js";
import { linesOf } from "./lines.js";
import { badRow, type FileHints, type Row } from "./row.js";
import { TableReader } from "./table.js";

const OPENS_JSON = /^\s*(\[|\{\s*("|$))/;
/** A long line is parsed in pieces, so that its positions do not pile up. */
const PIECE = 2 ** 16;

/** Hands each line to the reader of its kind. */
class LineRouter {
  private readonly table: TableReader;
  private json: JsonDocument | undefined;
  /** Set where a JSON document broke off: what is left of it could pass for boards. */
  private isLost = false;

  constructor(private readonly hints: FileHints) {
    this.table = new TableReader(hints);
  }

  *take(text: string, inputLine: number): Generator<Row> {
    const { json } = this;
    if (json && (yield* this.feed(json, text, inputLine))) return;
    if (json) {
      yield badRow(json.firstLine, `the JSON that starts here breaks off at line ${inputLine}`);
      this.isLost = true;
    }
    if (this.isLost && !/^\{".*\}\s*$/.test(text)) return;
    this.isLost = false;
    if (OPENS_JSON.test(text) && !this.table.isInTable) {
      this.table.skipTitle();
      if (yield* this.feed(new JsonDocument(inputLine, text, this.hints), text, inputLine)) return;
      // Brackets may also just group the numbers of one board.
      if (/[{:]|\].*\].*\].*\].*\].*\]/.test(text.slice(0, PIECE)))
        return yield badRow(inputLine, "the line is not valid JSON");
    }
    yield* this.table.take({ inputLine, text });
  }

  *end(): Generator<Row> {
    if (this.json) yield badRow(this.json.firstLine, "the JSON that starts here is cut off");
    yield* this.table.end();
  }

  /** Returns whether the line was JSON. */
  private *feed(json: JsonDocument, text: string, inputLine: number): Generator<Row, boolean> {
    this.json = undefined;
    for (let start = 0; start <= text.length; start += PIECE) {
      const isLast = start + PIECE > text.length;
      if (!json.write(text.slice(start, start + PIECE) + (isLast ? "\n" : ""), inputLine)) return false;
      if (isLast || !json.isEnded) yield* json.take();
    }
    this.json = json.isEnded ? undefined : json;
    return true;
  }
}

/** The positions of some lines, in any of the forms of docs/files.md. */
export async function* rowsIn(lines: AsyncIterable<string> | Iterable<string>, hints: FileHints): AsyncGenerator<Row> {
  const router = new LineRouter(hints);
  let inputLine = 0;
  for await (const text of lines) yield* router.take(text, ++inputLine);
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
