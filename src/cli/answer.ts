import type { Limits } from "../engine/runtime/control.js";
import { checkTime } from "../engine/runtime/deadline.js";
import type { Solver, Stats } from "../engine/solver.js";
import { InputError } from "../game/errors.js";
import { type Game, makeGame } from "../game/game.js";
import { shownPit } from "../game/position.js";
import type { Variant } from "../game/rules.js";
import { openSolver } from "../node/solvers.js";
import { counted, type Voice } from "../text/narration.js";
import { EXIT, interruptibly } from "./exit.js";
import { type Flags, timeOf, voiceOf } from "./flags.js";
import { bold, dim, print, warn, wrap, yellow } from "./output.js";
import { positionsIn } from "./position-file.js";
import { StatusLine } from "./status-line.js";

/** What a command asks of each position, and how it tells the answer. */
export interface Answerer<Answer> {
  variant: Variant;
  ask(game: Game, solver: () => Solver, limits: Limits<Answer>): Promise<Answer>;
  isProven(answer: Answer): boolean;
  /** The paragraphs of the text answer. */
  tell(answer: Answer, voice: Voice, game: Game): string[];
  /** The best so far, in a few words. */
  summarise?(soFar: Answer, voice: Voice): string;
}

/** Writes JSON with its pit numbers counted from `firstPit`. */
function toJson(answer: object, firstPit: number): string {
  const renumber = (value: unknown): unknown => (typeof value === "number" ? shownPit(value, firstPit) : value);
  return JSON.stringify(answer, (key, value: unknown) => {
    if (key === "moves" && Array.isArray(value)) return value.map(renumber);
    return key === "pit" || key === "best" ? renumber(value) : value;
  });
}

function footer(stats: Stats | undefined, isProven: boolean, wasInterrupted: boolean): string[] {
  if (!stats) return [];
  const work = `${counted(stats.nodes, "position")} in ${stats.seconds.toFixed(2)} s on ${counted(stats.workers, "thread")}`;
  const stopped = wasInterrupted
    ? "Interrupted: this is the best so far."
    : "The time ran out: this is the best so far. Allow more with --time SECONDS, or no limit with --exact.";
  return [...(isProven ? [] : [yellow(wrap(stopped))]), dim(`Searched ${work}.`)];
}

/** Answers the position that the flags give, or each one of `--file`, and sets the exit status. */
export async function answerAll<Answer extends object & { stats?: Stats }>(
  flags: Flags,
  answerer: Answerer<Answer>,
): Promise<void> {
  const voice = voiceOf(flags);
  const time = timeOf(flags);
  if (time !== undefined) checkTime(time);
  let solver: Solver | undefined;
  const getSolver = (): Solver => {
    solver ??= openSolver({ ...flags, onNote: warn });
    return solver;
  };

  async function answerOne(signal: AbortSignal, line?: { inputLine: number; text: string }): Promise<number> {
    const onNote = (note: string): void => warn(line ? `line ${line.inputLine}: ${note}` : note);
    const options = line ? { ...flags, position: line.text } : flags;
    const game = makeGame(options, answerer.variant, { firstPit: voice.firstPit, onNote });
    const status = new StatusLine((soFar: Answer) => answerer.summarise?.(soFar, voice) ?? "");
    const limits = { time, signal, onProgress: status.onProgress };
    const answer = await answerer.ask(game, getSolver, limits).finally(() => status.erase());
    const isProven = answerer.isProven(answer);
    if (flags.json) {
      print(toJson({ inputLine: line?.inputLine, ...answer }, voice.firstPit));
    } else {
      const paragraphs = [...answerer.tell(answer, voice, game), ...footer(answer.stats, isProven, signal.aborted)];
      print(line ? `${bold(`Line ${line.inputLine}`)}\n${paragraphs.join("\n\n")}\n` : paragraphs.join("\n\n"));
    }
    return isProven ? EXIT.proven : EXIT.timeRanOut;
  }

  async function answerFile(signal: AbortSignal, path: string): Promise<number> {
    const statuses = new Set<number>();
    for await (const line of positionsIn(path, signal, warn)) {
      try {
        statuses.add(await answerOne(signal, line));
      } catch (error) {
        // A flag that is wrong is wrong for every line.
        if (!(error instanceof InputError) || error.code === "option") throw error;
        if (flags.json) print(JSON.stringify({ inputLine: line.inputLine, error: error.message }));
        warn(`line ${line.inputLine}: ${error.message}`);
        statuses.add(EXIT.badInput);
      }
      if (signal.aborted) break;
    }
    return [EXIT.badInput, EXIT.timeRanOut].find((status) => statuses.has(status)) ?? EXIT.proven;
  }

  await interruptibly((signal) => {
    const answering = flags.file === undefined ? answerOne(signal) : answerFile(signal, flags.file);
    return answering.finally(() => solver?.close());
  });
}
