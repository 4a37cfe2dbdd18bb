// JSON objects on one line, whose last field is a checksum of the text before it.

import { crc32 } from "node:zlib";

const CHECKSUM = /,"crc":"(\w*)"\}\s*$/;

function checksumOf(text: string, context: string): string {
  return crc32(context + text)
    .toString(16)
    .padStart(8, "0");
}

/** `context` is what the line belongs to. It is checked with the line, so a line that is moved elsewhere fails. */
export function withChecksum(value: object, context = ""): string {
  const text = JSON.stringify(value).slice(0, -1);
  return `${text},"crc":"${checksumOf(text, context)}"}`;
}

/** Whether a line is as it was written, or nothing if it has no checksum. */
export function checksumHolds(line: string, context = ""): boolean | undefined {
  const found = CHECKSUM.exec(line);
  return found ? found[1] === checksumOf(line.slice(0, found.index).trimStart(), context) : undefined;
}
