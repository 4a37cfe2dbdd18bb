// An answer as text, JSON or CSV.

import type { Stats } from "../engine/request.js";
import { printable } from "../game/errors.js";
import type { Game, GameState } from "../game/game.js";
import { type Player, shownPit } from "../game/position.js";
import type { CallName } from "../library/question.js";
import { counted, type Voice, voiceAtStart } from "../text/narration.js";
import type { Columns } from "./csv.js";
import { type Flags, voiceOf } from "./flags.js";
import type { Row } from "./input/row.js";
import { bold, dim, print, wrap, yellow } from "./output.js";
import { describeForecast, elapsed } from "./status-line.js";
import { cellText, exactJson } from "./written-number.js";

export type AnyAnswer = GameState<Player | null> & { stats?: Stats };

/** How a command puts its answer. */
export interface Telling<Answer> {
  isProven(answer: Answer): boolean;
  /** The paragraphs of the text answer. The voice is that of the game's start. */
  tell(answer: Answer, voice: Voice, game: Game): string[];
  /** One line that takes the place of those paragraphs for a row of a file. */
  tellBriefly?(answer: Answer, voice: Voice, game: Game): string;
  columns(voice: Voice): Columns<Answer>;
  /** The rows of CSV that an answer makes, if not just one. */
  rowsOf?(answer: Answer, game: Game): Answer[];
  /** What the text says after the last answer of a file. */
  closing?(voice: Voice): string | undefined;
}

export interface Printer<Answer> {
  answer(answer: Answer, context: { game: Game; row?: Row; wasInterrupted: boolean }): void;
  /** For a row that has no answer. Standard error is told in any case. */
  error?(row: Row, message: string): void;
  /** For a row that an earlier run has answered. */
  skip?(row: Row): void;
  /** Drops the rows that it holds back, and says how many they were. */
  dropWaiting?(): number;
  end?(): void;
}

function footer(stats: Stats | undefined, unit: string, isProven: boolean, wasInterrupted: boolean): string[] {
  if (!stats) return [];
  const work = `${counted(stats.nodes, "position")} in ${elapsed(stats.seconds, 2)} on ${counted(stats.workers, unit)}`;
  const stopped = wasInterrupted
    ? "Interrupted: this is the best so far."
    : "The time ran out: this is the best so far. Allow more with --time SECONDS, or no limit with --exact.";
  const helps = [stats.fromBook && "the opening book", stats.fromJournal && "the journal"]
    .filter(Boolean)
    .join(" and ");
  const isLookUp = isProven && stats.nodes === 0 && helps === "";
  const effort = isLookUp
    ? `Answered without a search, in ${elapsed(stats.seconds, 2)}.`
    : `Searched ${work}${helps && `, with ${helps}`}.`;
  const { savedNodes, journalNodes, journalSeconds, fromJournal, forecast, secondsToSave } = stats;
  const timeLeft = forecast ? ` With no limit, the rest should take ${describeForecast(forecast)}.` : "";
  const saved = savedNodes ? " The work is saved, and the same command goes on from here." : "";
  const unsaved = secondsToSave
    ? ` Nothing was saved for the next run: to finish a part that can be saved, it needs about --time ${secondsToSave} or more.`
    : "";
  const time = journalSeconds === undefined ? "" : ` in ${elapsed(journalSeconds, 2)}`;
  const total =
    journalNodes && fromJournal
      ? ` The finished work in the journal, from all runs, is ${counted(journalNodes, "position")}${time}.`
      : "";
  return [...(isProven ? [] : [yellow(wrap(stopped + timeLeft + saved + unsaved))]), dim(wrap(effort + total))];
}

function headingOf({ inputLine, inputItem, fields }: Row): string {
  const labels = [...(fields ?? [])].flatMap(([name, cell]) => (cell === "" ? [] : `${name} ${cellText(cell)}`));
  const place = bold(`Line ${inputLine}${inputItem === undefined ? "" : `, item ${inputItem}`}`);
  return labels.length > 0 ? `${place}: ${printable(labels.join(", "))}` : place;
}

function textPrinter<Answer extends AnyAnswer>(telling: Telling<Answer>, voice: Voice, unit: string): Printer<Answer> {
  return {
    answer(answer, { game, row, wasInterrupted }) {
      const brief = row && telling.tellBriefly?.(answer, voiceAtStart(voice, game.start), game);
      if (brief) return print(`${headingOf(row)}${row.fields ? "." : ":"} ${brief}`);
      const closing = footer(answer.stats, unit, telling.isProven(answer), wasInterrupted);
      const text = [...telling.tell(answer, voiceAtStart(voice, game.start), game), ...closing].join("\n\n");
      print(row ? `${headingOf(row)}\n${text}\n` : text);
    },
    end() {
      const closing = telling.closing?.(voice);
      if (closing) print(closing);
    },
  };
}

/** A copy whose pit numbers count from `firstPit`. */
function renumbered(answer: object, firstPit: number): object {
  const renumber = (value: unknown): unknown => (typeof value === "number" ? shownPit(value, firstPit) : value);
  return JSON.parse(JSON.stringify(answer), (key, value: unknown) => {
    if ((key === "moves" || key === "turn" || key === "better") && Array.isArray(value)) return value.map(renumber);
    if (key === "ties" && Array.isArray(value)) return value.map((moves: unknown[]) => moves.map(renumber));
    return key === "pit" || key === "best" ? renumber(value) : value;
  });
}

function jsonPrinter({ firstPit }: Voice, zeroBased?: boolean): Printer<object> {
  const printWith = ({ inputLine, inputItem, fields }: Partial<Row>, rest: object): void => {
    const own = JSON.stringify({ inputLine, inputItem, fields: fields && {}, ...rest });
    print(fields ? own.replace("{}", () => exactJson(fields)) : own);
  };
  return {
    answer: (answer, { row = {} }) =>
      printWith(row, { zeroBased, ...(firstPit === 1 ? answer : renumbered(answer, firstPit)) }),
    error: (row, error) => printWith(row, { error }),
  };
}

export async function printerFor<Answer extends AnyAnswer>(
  flags: Flags,
  call: CallName,
  telling: Telling<Answer>,
): Promise<Printer<Answer>> {
  const voice = voiceOf(flags);
  // A review's moves can be read back, so it says how it counts pits even without the flag.
  const zeroBased = flags.zeroBased ?? (call === "review" ? false : undefined);
  if (!flags.csv)
    return flags.json
      ? jsonPrinter(voice, zeroBased)
      : textPrinter(telling, voice, flags.queue && !flags.file && !flags.games ? "worker" : "thread");
  const { CsvWriter, questionColumns } = await import("./csv.js");
  const csv = new CsvWriter<Answer>(
    { ...telling.columns(voice), ...questionColumns(call, zeroBased) },
    print,
    (flags.file ?? flags.games) !== undefined,
  );
  return {
    answer(answer, { game, row = {} }) {
      for (const part of telling.rowsOf?.(answer, game) ?? [answer]) csv.write(row, part);
    },
    skip: (row) => csv.skip(row),
    error: (row, message) => csv.write(row, message),
    dropWaiting: () => csv.dropWaiting(),
    end: () => csv.end(),
  };
}
