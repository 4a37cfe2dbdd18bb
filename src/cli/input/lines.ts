import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { addAbortSignal, pipeline, Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { InputError, quoted } from "../../game/errors.js";

/** Room for a million boards in one JSON array. A line has to be held whole. */
const MOST_LINE_LENGTH = 64 * 2 ** 20;
const BOM_BYTES = 3;
const ZIP_SIGNATURE = "PK\x03\x04";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

async function* withinLimits(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unbroken = 0;
  for await (const text of chunks) {
    if (text.startsWith(ZIP_SIGNATURE)) throw new Error("it is a workbook or an archive, not text; save it as CSV");
    unbroken = /[\r\n]/.test(text) ? 0 : unbroken + text.length;
    if (unbroken > MOST_LINE_LENGTH) throw new Error("it has a line longer than 64 MiB, the limit");
    // These stand for no character: padding, a DOS end of file, and the marks of files that were joined.
    yield text.replaceAll("\0", "").replaceAll("\x1a", "").replaceAll("\uFEFF", "");
  }
}

/** The lines of a file, or of standard input for "-", as they arrive. */
export async function* linesOf(path: string, signal: AbortSignal): AsyncGenerator<string> {
  const bytes = addAbortSignal(signal, path === "-" ? process.stdin : createReadStream(path));
  // A failure reaches the reader below through the last stream.
  const text = pipeline(bytes, new DecodeStream({ defaultEncoding: "utf-8", maxBytes: BOM_BYTES }), () => {});
  const input = Readable.from(withinLimits(text), { highWaterMark: 1 });
  // Leaving early breaks the streams off, which is no error.
  const lines = createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY }).on("error", () => {});
  input.on("error", () => {});
  try {
    yield* lines;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (signal.aborted) return;
    throw new InputError("option", `cannot read ${quoted(path, 200)}: ${READ_FAILURES[code ?? ""] ?? message}`);
  } finally {
    bytes.destroy();
  }
}
