import { checkTime, type Limits } from "../engine/limits.js";
import type { Progress } from "../engine/progress.js";
import type { Solver } from "../engine/request.js";
import { InputError } from "../game/errors.js";
import type { Game } from "../game/game.js";
import { type CallName, gameFor, type Query, type Question } from "../library/question.js";
import { openEngine, openQueue } from "../solvers/engines.js";
import { type Voice, voiceAfter, voiceAtStart } from "../text/narration.js";
import type { Answered } from "./answer-file.js";
import { EXIT, interruptibly } from "./exit.js";
import type { FileProgress } from "./file-progress.js";
import { type Flags, timeOf, voiceOf } from "./flags.js";
import type { Row } from "./input/row.js";
import { print, warn } from "./output.js";
import { type AnyAnswer, printerFor, type Telling } from "./printer.js";
import { hasStatusLine, StatusLine } from "./status-line.js";

/** A search that is over by then has nothing to say before its answer. */
const ANNOUNCE_SECONDS = 0.5;

/** The questions that a command takes. */
interface Asker {
  call: CallName;
  /** Refuses a question that lacks something which the command needs. */
  check?(question: Question): void;
}

/** What a command asks of each position, and how it tells the answer. */
export interface Answerer<Answer> extends Asker, Telling<Answer> {
  ask(game: Game, query: Query, solver: Solver, limits: Limits<Answer>, rowsLeft?: number): Promise<Answer>;
  /** The best so far, in a few words. */
  summarise?(soFar: Answer, voice: Voice): string;
  /** News that should not wait for the end of a long search. It is printed once. */
  announce?(soFar: Answer, voice: Voice): string | undefined;
}

function checkedGame({ call, check }: Asker, question: Question, onNote: (note: string) => void): Game {
  check?.(question);
  return gameFor(call, question, onNote);
}

async function rowsOf(path: string, flags: Flags, asker: Asker, signal: AbortSignal): Promise<AsyncIterable<Row>> {
  const [{ linesOf }, { readColumns }, { rowsIn }] = await Promise.all([
    import("./input/lines.js"),
    import("./input/layout.js"),
    import("./input/rows.js"),
  ]);
  // A flag that is wrong is wrong for every row, and is told once.
  gameFor(asker.call, { ...flags, position: undefined, seeds: flags.seeds ?? 1, moves: [] });
  return rowsIn(linesOf(path, signal), {
    call: asker.call,
    holds: flags.games === undefined ? "position" : "moves",
    flags,
    columns: flags.columns === undefined ? undefined : readColumns(flags.columns),
    makeGame: (question, line) => checkedGame(asker, question, (note) => warn(`line ${line}: ${note}`)),
    onNote: warn,
  });
}

/** Where a command's searches are done. `room` is how many rows of a file it can work on at once. */
async function solverFor(flags: Flags): Promise<Solver & { room?: number; close(): Promise<void> }> {
  const settings = { ...flags, onNote: warn };
  // A named journal is written by this process, so with one a file's rows are taken in turn.
  if ((flags.file ?? flags.games) === undefined || flags.journal !== undefined) return openEngine(settings);
  if (flags.queue !== undefined) return openQueue(flags.queue, settings);
  return new (await import("../solvers/file-solver.js")).FileSolver(settings);
}

/** Answers the position that the flags give, or each one of a file, and sets the exit status. */
export async function answerAll<Answer extends AnyAnswer>(flags: Flags, answerer: Answerer<Answer>): Promise<void> {
  const voice = voiceOf(flags);
  const time = timeOf(flags);
  if (time !== undefined) checkTime(time);
  const path = flags.file ?? flags.games;
  for (const name of ["columns", "skip"] as const) {
    if (flags[name] !== undefined && path === undefined) throw new InputError("option", `--${name} needs --file`);
  }
  const printer = await printerFor(flags, answerer.call, answerer);
  const solver = await solverFor(flags);

  async function answerOne(signal: AbortSignal, row?: Row, progress?: FileProgress): Promise<Answered> {
    const game = row?.game ?? checkedGame(answerer, flags, warn);
    if (game instanceof InputError) throw game;
    const status = new StatusLine(
      (soFar: Answer) => answerer.summarise?.(soFar, voice) ?? "",
      () => progress?.describe() ?? "",
    );
    let announce = row || flags.json || flags.csv ? undefined : answerer.announce;
    const onProgress = (progress: Progress<Answer>): void => {
      const news =
        progress.seconds > ANNOUNCE_SECONDS
          ? announce?.(progress.soFar, voiceAfter(voiceAtStart(voice, game.start), game.moves))
          : undefined;
      if (news !== undefined) {
        announce = undefined;
        status.erase();
        print(`${news}\n`);
      }
      status.onProgress(progress);
    };
    // Off a terminal, a file reports its progress by rows.
    const limits = { time, signal, onProgress: hasStatusLine || !row ? onProgress : undefined };
    const answer = await answerer
      .ask(game, { target: flags.target, depth: flags.depth, ...row?.query }, solver, limits, progress?.rowsLeft)
      .finally(() => status.erase());
    const [isProven, wasInterrupted] = [answerer.isProven(answer), signal.aborted];
    return {
      status: isProven ? EXIT.proven : wasInterrupted ? EXIT.interrupted : EXIT.timeRanOut,
      print: () => printer.answer(answer, { game, row, wasInterrupted }),
    };
  }

  async function answerEach(signal: AbortSignal): Promise<number> {
    if (path === undefined) {
      const answered = await answerOne(signal);
      answered.print();
      return answered.status;
    }
    const { answerFile } = await import("./answer-file.js");
    const rows = await rowsOf(path, flags, answerer, signal);
    const answerRow = (row: Row, progress: FileProgress): Promise<Answered> => answerOne(signal, row, progress);
    return answerFile({ path, flags, rows, answerRow, printer, solver }, signal);
  }

  await interruptibly((signal) => answerEach(signal).finally(() => solver.close()));
}
