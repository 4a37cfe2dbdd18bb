import { checkTime, type Limits } from "../engine/limits.js";
import type { Progress } from "../engine/progress.js";
import type { Solver } from "../engine/request.js";
import { InputError } from "../game/errors.js";
import { type Game, makeGame } from "../game/game.js";
import { PIES } from "../game/position.js";
import { makeRules, VARIANT_NAMES, VARIANTS, type Variant } from "../game/rules.js";
import { openEngine } from "../node/engines.js";
import { needingQueue } from "../node/queue/optional.js";
import { type Voice, voiceAfter, voiceAtStart } from "../text/narration.js";
import { EXIT, interruptibly } from "./exit.js";
import { type Flags, timeOf, voiceOf } from "./flags.js";
import type { Row } from "./input/row.js";
import { drained, print, warn } from "./output.js";
import { type AnyAnswer, printerFor, type Telling } from "./printer.js";
import { StatusLine } from "./status-line.js";

/** A search that is over by then has nothing to say before its answer. */
const ANNOUNCE_SECONDS = 0.5;

/** What a command asks of each position, and how it tells the answer. */
export interface Answerer<Answer> extends Telling<Answer> {
  variant: Variant;
  takesPie?: boolean;
  ask(game: Game, solver: Solver, limits: Limits<Answer>): Promise<Answer>;
  /** The best so far, in a few words. */
  summarise?(soFar: Answer, voice: Voice): string;
  /** News that should not wait for the end of a long search. It is printed once. */
  announce?(soFar: Answer, voice: Voice): string | undefined;
}

function placeOf({ inputLine, inputItem }: Row): string {
  return `line ${inputLine}${inputItem === undefined ? "" : `, item ${inputItem}`}`;
}

function carried<Value extends string>(
  { fields = {} }: Row,
  column: RegExp,
  values: readonly Value[],
): Value | undefined {
  const [, cell] = Object.entries(fields).find(([name]) => column.test(name)) ?? [];
  return values.find((value) => value === String(cell).trim().toLowerCase());
}

/** Its rule set, or else the variant that one of its carried columns names. */
function rulesOfRow(row: Row): Row["rules"] {
  const variant = carried(row, /^(variant|rules)$/i, VARIANT_NAMES);
  return row.rules ?? (variant && { variant });
}

/** A row's own side to move comes before the flag's. Its own rules come after the flags'. */
function gameFor(
  flags: Flags,
  { variant, takesPie }: Pick<Answerer<unknown>, "variant" | "takesPie">,
  notedSizes: Set<number>,
  row?: Row,
): Game {
  if (row?.error) throw row.error;
  const { firstPit } = voiceOf(flags);
  if (!row) return makeGame(flags, variant, { firstPit, onNote: warn });
  const rules = flags.variant === undefined ? rulesOfRow(row) : undefined;
  const options = Object.assign({}, flags, {
    rules,
    position: row.position ?? flags.position,
    seeds: row.position === undefined ? flags.seeds : undefined,
    toMove: row.toMove ?? flags.toMove,
    pie: flags.pie ?? (takesPie ? (row.pie ?? carried(row, /^pie$/i, PIES)) : undefined),
    moves: row.moves ?? flags.moves,
  });
  return makeGame(options, variant, { firstPit, notedSizes, onNote: (note) => warn(`${placeOf(row)}: ${note}`) });
}

async function rowsOf(path: string, flags: Flags, variant: Variant, signal: AbortSignal): Promise<AsyncIterable<Row>> {
  if (flags.games !== undefined) return (await import("./input/games-file.js")).gamesIn(path, signal, warn);
  const { positionsIn } = await import("./input/position-file.js");
  const usualPits = VARIANTS[makeRules([flags], variant).variant].pits;
  return positionsIn(path, signal, { ...flags, usualPits, hasToMove: flags.toMove !== undefined, onNote: warn });
}

/** Where a command's searches are done. `room` is how many positions of a file it can have in hand at once. */
async function solverFor(flags: Flags): Promise<Solver & { room?: number; close(): Promise<void> }> {
  const settings = { ...flags, onNote: warn };
  // A journal is the coordinator's, so with one a file's positions are taken in turn.
  if ((flags.file ?? flags.games) === undefined || flags.journal !== undefined) return openEngine(settings);
  if (flags.queue === undefined) return new (await import("../node/lanes.js")).Lanes(settings);
  const [{ Batches }, { QueueClient }] = await Promise.all([
    import("../node/batches.js"),
    needingQueue(import("../node/queue/client.js")),
  ]);
  const client = await QueueClient.open(flags.queue, warn);
  return Object.assign(new Batches(client, flags.cache), { close: () => client.close() });
}

/** Answers the position that the flags give, or each one of a file, and sets the exit status. */
export async function answerAll<Answer extends AnyAnswer>(flags: Flags, answerer: Answerer<Answer>): Promise<void> {
  const voice = voiceOf(flags);
  const time = timeOf(flags);
  if (time !== undefined) checkTime(time);
  if (flags.columns !== undefined && flags.file === undefined) throw new InputError("option", "--columns needs --file");
  const printer = await printerFor(flags, answerer);
  const solver = await solverFor(flags);
  const notedSizes = new Set<number>();

  /** Gives the function that prints the answer and returns its status. */
  async function answerOne(signal: AbortSignal, row?: Row): Promise<() => number> {
    const game = gameFor(flags, answerer, notedSizes, row);
    const status = new StatusLine((soFar: Answer) => answerer.summarise?.(soFar, voice) ?? "");
    const showStatus = status.onProgress;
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
      showStatus?.(progress);
    };
    const limits = { time, signal, onProgress: showStatus || announce ? onProgress : undefined };
    const answer = await answerer.ask(game, solver, limits).finally(() => status.erase());
    return () => {
      printer.answer(answer, { game, row, wasInterrupted: signal.aborted });
      return answerer.isProven(answer) ? EXIT.proven : EXIT.timeRanOut;
    };
  }

  function reportBad(row: Row, error: unknown): number {
    // A flag that is wrong is wrong for every line.
    if (!(error instanceof InputError) || (error.code === "option" && !row.rules)) throw error;
    printer.error?.({ ...row, error });
    warn(`${placeOf(row)}: ${error.message}`);
    return EXIT.badInput;
  }

  async function answerFile(signal: AbortSignal, path: string): Promise<number> {
    const statuses = new Set<number>();
    /** Each is done once its row and all before it are printed. */
    const inHand: Promise<unknown>[] = [];
    for await (const row of await rowsOf(path, flags, answerer.variant, signal)) {
      // Ctrl-C gives up what workers have in hand, as they cannot give their best so far.
      const answered = answerOne(signal, row).catch(
        (error) => () => (error === signal.reason ? EXIT.interrupted : reportBad(row, error)),
      );
      const printed = Promise.all([answered, inHand.at(-1)]).then(([tell]) => statuses.add(tell()));
      printed.catch(() => {});
      inHand.push(printed);
      while (inHand.length >= (solver.room ?? 1)) await inHand.shift();
      if (signal.aborted) break;
      await drained();
    }
    await inHand.at(-1);
    printer.end?.();
    return [EXIT.badInput, EXIT.timeRanOut].find((status) => statuses.has(status)) ?? EXIT.proven;
  }

  await interruptibly((signal) => {
    const path = flags.file ?? flags.games;
    const answering = path === undefined ? answerOne(signal).then((tell) => tell()) : answerFile(signal, path);
    return answering.finally(() => solver.close());
  });
}
