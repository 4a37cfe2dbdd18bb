// A file's bytes as lines of text.

import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import { getEncoding } from "encoding-sniffer/sniffer";
import { InputError, quoted } from "../../game/errors.js";
import { MAX_TEXT_BYTES } from "../../game/notation.js";
import { reasonOf } from "../../node/system-errors.js";

const BY_BYTE_ORDER_MARK = { defaultEncoding: "utf-8", maxBytes: 3 };
const LINE_FEED = 10;

export interface Line {
  inputLine: number;
  text: string;
  /** A line past the limit for a row is never held whole. It comes in pieces, all but the last marked so. */
  isPiece?: boolean;
}

/** Decodes a line at a time, so that the lines before any bad bytes are still read. */
async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getEncoding(chunk, BY_BYTE_ORDER_MARK), { fatal: true });
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
      yield decoder.decode(chunk.subarray(start, end), { stream: true });
    }
  }
  yield decoder?.decode() ?? "";
}

export async function* splitLines(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Line> {
  let [inputLine, rest, endsInReturn] = [1, "", false];
  const notText = (): InputError => {
    const cause = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8 text or CSV";
    return new InputError("option", `line ${inputLine}: ${cause}`);
  };
  const line = (text: string, isPiece?: boolean): Line => {
    if (text.includes("\0")) throw notText();
    // Files that were joined each bring their byte-order mark.
    return { inputLine: isPiece ? inputLine : inputLine++, text: text.replace(/^\uFEFF+/, ""), isPiece };
  };
  try {
    for await (const chunk of chunks) {
      if (chunk === "") continue;
      const texts = (rest + (endsInReturn ? chunk.replace(/^\n/, "") : chunk)).split(/\r\n?|\n/);
      endsInReturn = chunk.endsWith("\r");
      rest = texts.pop() ?? "";
      for (const text of texts) yield line(text);
      if (rest.length <= MAX_TEXT_BYTES) continue;
      // The last character is kept back, so that the line has a last piece.
      yield line(rest.slice(0, -1), true);
      rest = rest.slice(-1);
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? notText() : error;
  }
  if (rest !== "") yield line(rest);
}

/** The lines of a file, or of standard input for "-", as they arrive. */
export async function* linesOf(path: string, signal: AbortSignal): AsyncGenerator<Line> {
  const bytes = addAbortSignal(signal, path === "-" ? process.stdin : createReadStream(path));
  try {
    yield* splitLines(decode(bytes));
  } catch (error) {
    if (error instanceof InputError || signal.aborted) throw signal.aborted ? signal.reason : error;
    throw new InputError("option", `cannot read ${quoted(path, 200)}: ${reasonOf(error)}`);
  } finally {
    bytes.destroy();
  }
}
