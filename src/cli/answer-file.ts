// Answers the rows of a file, several at a time where the solver can, and prints them in order.

import { InputError, wholeNumber } from "../game/errors.js";
import { counted } from "../text/narration.js";
import { EXIT } from "./exit.js";
import { FileProgress } from "./file-progress.js";
import type { Flags } from "./flags.js";
import { placeOf, type Row } from "./input/row.js";
import { drained, warn } from "./output.js";
import type { Printer } from "./printer.js";
import { commandSkipping } from "./resume-command.js";
import { eraseStatus } from "./status-line.js";

/** An answer that is ready to be printed, and the exit status that it calls for. */
export interface Answered {
  status: number;
  print(): void;
}

interface FileJob {
  path: string;
  flags: Flags;
  rows: AsyncIterable<Row>;
  answerRow(row: Row, progress: FileProgress): Promise<Answered>;
  printer: Printer<never>;
  /** `room` is how many rows it can work on at once. */
  solver: { room?: number };
}

function failure(row: Row, error: unknown, { printer }: FileJob, signal: AbortSignal): Answered {
  // Ctrl-C gives up what workers have in hand, as they cannot give their best so far.
  if (signal.aborted && error === signal.reason) return { status: EXIT.interrupted, print: () => {} };
  // An option that the search refuses is wrong for every row, unless the row has a query of its own.
  if (!(error instanceof InputError) || (error.code === "option" && error !== row.game && !row.query)) throw error;
  const print = (): void => {
    printer.error?.(row, error.message);
    warn(`${placeOf(row)}: ${error.message}`);
  };
  return { status: EXIT.badInput, print };
}

/** Returns the exit status. */
export async function answerFile(job: FileJob, signal: AbortSignal): Promise<number> {
  const { flags, printer, solver } = job;
  const skip = wholeNumber("--skip", flags.skip ?? 0, 0);
  const progress = new FileProgress(job.path);
  const statuses = new Set<number>();
  /** Each is done once its row and all before it are printed. */
  const inHand: Promise<unknown>[] = [];

  /** Data ends before the first row that Ctrl-C cut short, so that the run that goes on from it can be appended. */
  const take = ({ status, print }: Answered): void => {
    statuses.add(status);
    const isCut = statuses.has(EXIT.interrupted);
    if (isCut && (flags.json || flags.csv)) return;
    if (process.stdout.isTTY || status === EXIT.badInput) eraseStatus();
    print();
    if (!isCut) progress.answered();
  };

  try {
    for await (const row of job.rows) {
      progress.read(row);
      if (progress.rowsDone < skip && !row.endsFile) {
        printer.skip?.(row);
        progress.skipped();
        continue;
      }
      const answered = job.answerRow(row, progress).catch((error) => failure(row, error, job, signal));
      const printed = Promise.allSettled([answered, inHand.at(-1)]).then(async ([, earlier]) => {
        if (earlier.status === "rejected") throw earlier.reason;
        take(await answered);
      });
      printed.catch(() => {});
      inHand.push(printed);
      while (inHand.length >= (solver.room ?? 1)) await inHand.shift();
      if (signal.aborted) break;
      await drained();
    }
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    progress.close();
    // The rows above a fault that ends the file are still answered.
    await Promise.resolve(inHand.at(-1)).finally(eraseStatus);
    // A header that is made from bad rows alone might not fit the rows that the next run appends.
    if (signal.aborted) progress.rowsDone -= printer.dropWaiting?.() ?? 0;
    printer.end?.();
  }
  const { rowsDone } = progress;
  if (signal.aborted) {
    const done = Math.max(skip, rowsDone);
    warn(`stopped after ${counted(done, "row")}; for the rest, run: ${commandSkipping(done)}`);
  } else if (rowsDone < skip && statuses.size === 0) {
    throw new InputError("option", `--skip is ${skip}, but the file has only ${counted(rowsDone, "row")}`);
  }
  return [EXIT.badInput, EXIT.timeRanOut].find((status) => statuses.has(status)) ?? EXIT.proven;
}
