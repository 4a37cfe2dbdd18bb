// How far a file has been read.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";

const CHUNK_BYTES = 2 ** 22;

async function countLines(path: string, signal: AbortSignal): Promise<number> {
  // A pipe can be read only once.
  if (path === "-" || !(await stat(path)).isFile()) return 0;
  let lines = 0;
  for await (const chunk of createReadStream(path, { signal, highWaterMark: CHUNK_BYTES })) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  return lines;
}

export class FileProgress {
  private readonly counting = new AbortController();
  private lines = 0;
  private rowsRead = 0;
  private lastLine = 0;

  /** The lines are counted while the first rows are answered. If the file cannot be read, its reader says so. */
  constructor(path: string) {
    countLines(path, this.counting.signal).then(
      (lines) => {
        this.lines = lines;
      },
      () => {},
    );
  }

  /** About how many rows are still to be read. It is 0 if that is not known. */
  get rowsLeft(): number {
    return Math.round((this.rowsRead * Math.max(0, this.lines - this.lastLine)) / Math.max(1, this.lastLine));
  }

  read({ inputLine }: { inputLine: number }): void {
    this.rowsRead++;
    this.lastLine = inputLine;
  }

  close(): void {
    this.counting.abort();
  }
}
