// A file's bytes as lines of text.

import { createReadStream } from "node:fs";
import { addAbortSignal, pipeline } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { InputError, quoted } from "../../game/errors.js";
import { MAX_TEXT_BYTES } from "../../game/notation.js";
import { reasonOf } from "../../node/system-errors.js";

const BYTE_ORDER_MARK_BYTES = 3;
/** What bytes decode to if they are not text in the file's encoding. */
const UNDECODED = /[\0\uFFFD]/;

export interface Line {
  inputLine: number;
  text: string;
  /** A line past the limit for a row is never held whole. It comes in pieces, all but the last marked so. */
  isPiece?: boolean;
}

export async function* splitLines(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Line> {
  let [inputLine, rest, endsInReturn] = [1, "", false];
  const line = (text: string, isPiece?: boolean): Line => {
    if (!UNDECODED.test(text)) return { inputLine: isPiece ? inputLine : inputLine++, text, isPiece };
    const cause = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8 text or CSV";
    throw new InputError("option", `line ${inputLine}: ${cause}`);
  };
  for await (const chunk of chunks) {
    const texts = (rest + (endsInReturn ? chunk.replace(/^\n/, "") : chunk)).split(/\r\n?|\n/);
    endsInReturn = chunk.endsWith("\r");
    rest = texts.pop() ?? "";
    for (const text of texts) yield line(text);
    if (rest.length <= MAX_TEXT_BYTES) continue;
    // The last character is kept back, so that the line has a last piece.
    yield line(rest.slice(0, -1), true);
    rest = rest.slice(-1);
  }
  if (rest !== "") yield line(rest);
}

/** The lines of a file, or of standard input for "-", as they arrive. */
export async function* linesOf(path: string, signal: AbortSignal): AsyncGenerator<Line> {
  const bytes = addAbortSignal(signal, path === "-" ? process.stdin : createReadStream(path));
  const decoder = new DecodeStream({ defaultEncoding: "utf-8", maxBytes: BYTE_ORDER_MARK_BYTES });
  try {
    // A failure of the first stream is thrown by the last.
    yield* splitLines(pipeline(bytes, decoder, () => {}));
  } catch (error) {
    if (error instanceof InputError || signal.aborted) throw signal.aborted ? signal.reason : error;
    throw new InputError("option", `cannot read ${quoted(path, 200)}: ${reasonOf(error)}`);
  } finally {
    bytes.destroy();
  }
}
