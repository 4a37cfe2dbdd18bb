// Hands each line of a file to the reader of its kind: JSON or text.

import { type JsonStream, TOO_DEEP } from "./json-stream.js";
import { badRow, type Line, type Row } from "./row.js";

/** A long line is parsed in pieces, so that its positions do not pile up. */
const PIECE = 2 ** 16;

export interface Readers {
  text: { take(line: Line): Iterable<Row>; end(): Iterable<Row> };
  /** The reader of the JSON that this line opens, if it opens any. */
  jsonFrom(line: Line): JsonStream | undefined;
  /** Whether a line that starts so, and is not JSON after all, is read as text. */
  mayBeText(start: string): boolean;
}

export class LineRouter {
  private json: JsonStream | undefined;
  /** Set where a JSON document broke off: what is left of it could pass for boards or games. */
  private isLost = false;

  constructor(private readonly readers: Readers) {}

  *take(line: Line): Generator<Row> {
    const { json, readers } = this;
    const { inputLine, text } = line;
    if (json && (yield* this.feed(json, line))) return;
    if (json) {
      yield badRow(
        json.firstLine,
        json.isTooDeep ? TOO_DEEP : `the JSON that starts here breaks off at line ${inputLine}`,
      );
      this.isLost = true;
    }
    if (this.isLost && !/^\{".*\}\s*$/.test(text)) return;
    this.isLost = false;
    const opened = readers.jsonFrom(line);
    if (opened) {
      if (yield* this.feed(opened, line)) return;
      if (opened.isTooDeep) return yield badRow(inputLine, TOO_DEEP);
      if (!readers.mayBeText(text.slice(0, PIECE))) return yield badRow(inputLine, "the line is not valid JSON");
    }
    yield* readers.text.take(line);
  }

  *end(): Generator<Row> {
    if (this.json) yield badRow(this.json.firstLine, "the JSON that starts here is cut off");
    yield* this.readers.text.end();
  }

  /** Returns whether the line was JSON. */
  private *feed(json: JsonStream, { inputLine, text }: Line): Generator<Row, boolean> {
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
