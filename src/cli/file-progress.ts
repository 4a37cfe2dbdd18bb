// How far the rows of a file have got.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { counted, withCommas } from "../text/narration.js";
import { warn } from "./output.js";
import { hasStatusLine, QUIET_SECONDS, roughly, showStatus } from "./status-line.js";

/** How often the progress is told: on a terminal, and as a line of its own anywhere else. */
const EVERY_SECONDS = { terminal: 0.1, log: 60 };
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
  /** The rows that are answered or skipped, from the first on. */
  rowsDone = 0;

  private readonly counting = new AbortController();
  private lines = 0;
  private rowsRead = 0;
  private lastLine = 0;
  /** When the last skipped row was passed, and the rows done by then. */
  private start = { ms: performance.now(), rows: 0 };
  private dueAt = hasStatusLine ? QUIET_SECONDS : EVERY_SECONDS.log;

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
    // The rows of one JSON object all have its first line, which says nothing of how far the file has got.
    if (inputLine === this.lastLine) this.lines = 0;
    this.lastLine = inputLine;
  }

  skipped(): void {
    this.start = { ms: performance.now(), rows: ++this.rowsDone };
  }

  answered(): void {
    this.rowsDone++;
    if (this.seconds < this.dueAt) return;
    this.dueAt = this.seconds + (hasStatusLine ? EVERY_SECONDS.terminal : EVERY_SECONDS.log);
    if (hasStatusLine) showStatus(this.describe());
    // Progress is not logged for piped input, where a program asks a row at a time.
    else if (this.lines > 0) warn(this.describe());
  }

  /** "1,200 rows, 310 a second, about 2 min left" */
  describe(): string {
    const rate = (this.rowsDone - this.start.rows) / this.seconds;
    const left = this.rowsLeft + this.rowsRead - this.rowsDone;
    const pace = rate < 1 ? `${Math.round(1 / rate)} s each` : `${withCommas(Math.round(rate))} a second`;
    const forecast = this.lines > 1 && left > 0 ? [`about ${roughly(left / rate)} left`] : [];
    return [counted(this.rowsDone, "row"), ...(rate > 0 ? [pace, ...forecast] : [])].join(", ");
  }

  private get seconds(): number {
    return (performance.now() - this.start.ms) / 1000;
  }

  close(): void {
    this.counting.abort();
  }
}
