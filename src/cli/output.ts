import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { printable, withoutPasswords } from "../game/errors.js";
import { dependency } from "../node/package-files.js";

export const PROGRAM = "mancala-solve";
export const COLUMNS = 80;

/** A terminal or a pipe is a socket. */
const isToFile = !(process.stdout instanceof Socket);
const inColour = process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";

function style(on: number, off: number): (text: string) => string {
  return (text) => (inColour ? `\x1b[${on}m${text}\x1b[${off}m` : text);
}

export const bold = style(1, 22);
export const dim = style(2, 22);
export const green = style(32, 39);
export const yellow = style(33, 39);

/** Writes to standard output. A file is written with `writeFileSync`, because `process.stdout` does not report a partial write, as on a full disk. */
export function write(text: string): void {
  try {
    if (isToFile) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    process.stdout.emit("error", error);
  }
}

export function print(text = ""): void {
  write(`${text}\n`);
}

/** Waits for a slow reader, so that unread answers do not pile up in memory. */
export async function drained(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) if (stream.writableNeedDrain) await once(stream, "drain");
}

export function warn(message: string): void {
  process.stderr.write(`${PROGRAM}: ${printable(withoutPasswords(message))}\n`);
}

/** Breaks prose into lines that fit the terminal. Commands and move lists are left whole, to be copied. */
export function wrap(text: string, indent = ""): string {
  return wrapParts(text.split(" "), indent);
}

/** Joins items with semicolons, as in "South 3,6; North 2", and wraps them into indented lines without splitting an item. */
export function wrapList(items: readonly string[]): string {
  const parts = items.map((item, index) => (index < items.length - 1 ? `${item};` : item));
  return wrapParts(parts, "  ");
}

function wrapParts(parts: readonly string[], indent: string): string {
  const lines = [""];
  for (const word of parts) {
    const line = lines.pop() ?? "";
    if (line !== "" && indent.length + line.length + word.length >= COLUMNS) lines.push(line, word);
    else lines.push(line === "" ? word : `${line} ${word}`);
  }
  return lines.map((line) => indent + line).join("\n");
}

/** A table whose columns are aligned by the letters of `aligns`: l for left, r for right. */
export function table(head: string[], rows: (string | number)[][], aligns: string): string {
  const Table = dependency<typeof import("cli-table3")>("cli-table3");
  const colAligns = [...aligns].map((letter) => (letter === "r" ? "right" : "left"));
  const grid = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  grid.push(...rows);
  return grid.toString();
}
