import { createReadStream } from "node:fs";
import { addAbortSignal, type Readable } from "node:stream";
import { InputError, quoted } from "../game/errors.js";
import { fieldsOf, MAX_TEXT_BYTES } from "../game/notation.js";

/** A word and then this many numbers is likelier a labelled position than a title. */
const MOST_TITLE_FIELDS = 9;

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** The encoding that a file's first bytes show: a byte order mark, or the zero byte of UTF-16 text without one. */
function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if (first === 0x50 && second === 0x4b && third === 3 && fourth === 4) {
    throw new InputError("position", "the file is a workbook or an archive, not text; save it as CSV");
  }
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? "utf-16be" : "utf-8";
}

async function* textOf(stream: Readable): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let head = Buffer.alloc(0);
  for await (const chunk of stream) {
    head = Buffer.concat([head, chunk]);
    if (!decoder && head.length < 2) continue;
    decoder ??= new TextDecoder(encodingOf(head));
    yield decoder.decode(head, { stream: true });
    head = Buffer.alloc(0);
  }
  yield (decoder ?? new TextDecoder()).decode(head);
}

/** Lines as they arrive. One that passes the limit is cut a little past it, and so still refused. */
async function* linesOf(stream: Readable): AsyncGenerator<string> {
  let pending = "";
  let afterReturn = false;
  for await (const text of textOf(stream)) {
    const lines = (pending + (afterReturn ? text.replace(/^\n/, "") : text)).split(/\r\n|\r|\n/);
    if (text !== "") afterReturn = text.endsWith("\r");
    pending = (lines.pop() ?? "").slice(0, MAX_TEXT_BYTES + 1);
    yield* lines;
  }
  yield pending;
}

/** "Saved 25/12/2026" has more numbers than words, but it opens with a word and has letters enough. */
function isMostlyWords(fields: readonly string[]): boolean {
  const isWord = (field = ""): boolean => /\p{L}/u.test(field);
  const count = (pattern: RegExp): number => fields.join("").match(pattern)?.length ?? 0;
  if (2 * fields.filter(isWord).length >= fields.length) return true;
  return isWord(fields[0]) && fields.length < MOST_TITLE_FIELDS && 2 * count(/\p{L}/gu) >= count(/\d/g);
}

/** The positions of a file, or of standard input for "-", without its blank lines, comments and heading. */
export async function* positionsIn(
  path: string,
  signal: AbortSignal,
  onNote: (note: string) => void,
): AsyncGenerator<{ inputLine: number; text: string }> {
  let inputLine = 0;
  let isAboveData = true;
  try {
    for await (const line of linesOf(addAbortSignal(signal, path === "-" ? process.stdin : createReadStream(path)))) {
      inputLine++;
      // A # that starts a field is a comment, but a spreadsheet's #N/A or #REF! is a broken number.
      const text = line.replace(/(^|[\s"',;])#(?![A-Z/0]+[!?]|N\/A).*/, "$1").replaceAll("\x1a", "");
      const fields = fieldsOf(text);
      if (fields.length === 0) continue;
      if (isAboveData && isMostlyWords(fields)) {
        onNote(`line ${inputLine}: skipped as a heading: ${quoted(line.trim())}`);
        continue;
      }
      isAboveData = false;
      yield { inputLine, text };
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (signal.aborted) return;
    throw new InputError("option", `cannot read ${quoted(path, 200)}: ${READ_FAILURES[code ?? ""] ?? message}`);
  }
  if (isAboveData)
    throw new InputError("position", `${path === "-" ? "the input" : quoted(path, 200)} has no position`);
}
