import { type Command, Option } from "commander";
import type { FoundLine, LineQuery, LinesAnswer } from "../../engine/request.js";
import { InputError } from "../../game/errors.js";
import { stateInPlay } from "../../game/game.js";
import { type Move, playLine } from "../../game/move.js";
import { formatMoves } from "../../game/move-list.js";
import { shownPit } from "../../game/position.js";
import { type Advice, advise } from "../../opponent/advice.js";
import { bestHeadline, describeSequel, type Headline, maxHeadline, shortestHeadline } from "../../text/headlines.js";
import { describeLineEnd } from "../../text/line-report.js";
import { counted, type Voice } from "../../text/narration.js";
import { answerAll } from "../answer.js";
import { drawState } from "../board.js";
import { lineColumns } from "../columns.js";
import { addFlags, type Flags, numberFlag, searchFlags } from "../flags.js";
import { bold, green, table, wrap, yellow } from "../output.js";
import { resumeCommand } from "../resume-command.js";
import { drawSteps } from "../steps.js";

interface FindFlags extends Flags, LineQuery {
  steps?: boolean;
}

const MOVES_A_ROW = 10;
const RELAY_NOTE =
  "This is relay sowing: a last seed that lands among other seeds picks them all up and goes on. For GamePigeon's Avalanche add --variant avalanche, and for a boxed set --variant kalah.";

/** The line in rows of ten, with the store after each move to check a real board against. */
function drawLine(moves: readonly Move[], voice: Voice): string {
  const rows: (string | number)[][] = [];
  for (let first = 0; first < moves.length; first += MOVES_A_ROW) {
    const row = moves.slice(first, first + MOVES_A_ROW);
    rows.push([
      row.length > 1 ? `${first + 1}-${first + row.length}` : first + 1,
      bold(row.map(({ pit }) => `${shownPit(pit, voice.firstPit)}`.padStart(2)).join(" ")),
      row.at(-1)?.score ?? 0,
    ]);
  }
  return table(["Moves", "Pits to play", "Store after"], rows, "rlr");
}

function tellTies({ complete }: LinesAnswer, { ties, tiesComplete, proven }: FoundLine, voice: Voice): string[] {
  if (!ties || !proven) return [];
  if (tiesComplete && ties.length === 1) return ["No other line has that length and score."];
  const count = counted(ties.length, "line");
  const which = tiesComplete ? `All ${count}` : complete ? `The first ${count}` : `${count} found so far`;
  return [`${which} with that length and score:`, ...ties.map((moves) => `  ${formatMoves(moves, voice.firstPit)}`)];
}

function drawHeadline({ title, result, proof, proven }: Headline): string {
  return `${bold(`${title}:`)} ${result}${proven ? ` (${green(proof)})` : `\n${yellow(`(${proof})`)}`}`;
}

function tellBest(answer: LinesAnswer, { best }: Advice, voice: Voice, withSteps = false): string[] {
  const lines = [drawHeadline(bestHeadline(best, voice)), `  ${formatMoves(best.turn, voice.firstPit)}`];
  const game = { rules: best.rules, start: best, moves: [] };
  if (!best.proven) lines.push(`To go on:\n  ${resumeCommand("analyze --best", game, voice.firstPit)}`);
  // The highest score's steps are drawn in any case.
  const isDrawn = withSteps && String(best.turn) !== String(answer.max?.moves);
  return [lines.join("\n"), ...(isDrawn ? drawSteps(best.rules, playLine(best.rules, best, best.turn), voice) : [])];
}

/** What the highest score means for the rest of the game. */
function tellSequel({ best, highest, isHighestBest }: Advice, voice: Voice): string {
  if (!isHighestBest) return `  ${describeSequel(highest, best.toMove, voice)}`;
  return `  This ${best.proven ? "is" : "looks"} best for the game too.`;
}

function tellLine(
  answer: LinesAnswer,
  headline: Headline | undefined,
  line: FoundLine | null | undefined,
  voice: Voice,
  withSteps = false,
  sequel: string[] = [],
): string[] {
  if (!headline) return [];
  const title = drawHeadline(headline);
  if (!line) return [title];
  const moves = playLine(answer.rules, answer, line.moves);
  const ending = describeLineEnd(answer, line.moves, line === answer.max, voice);
  const summary = [title, `  ${formatMoves(line.moves, voice.firstPit)}`, ...sequel];
  if (!withSteps && moves.length > MOVES_A_ROW) summary.push(drawLine(moves, voice));
  const closing = [...(ending.length > 0 ? [wrap(ending.join(" "))] : []), ...tellTies(answer, line, voice)];
  return withSteps
    ? [summary.join("\n"), ...drawSteps(answer.rules, moves, voice), ...closing]
    : [[...summary, ...closing].join("\n")];
}

async function find(flags: FindFlags): Promise<void> {
  if (flags.find === "max" && flags.target !== undefined) {
    throw new InputError("option", "--target sets the goal of the shortest line, so it does not go with --find max");
  }
  const givesAdvice = [flags.json, flags.csv, flags.file, flags.find, flags.target].every((flag) => flag === undefined);
  const isRelayUnasked = [flags.variant, flags.sowing, flags.file].every((flag) => flag === undefined);
  let advice: Advice | undefined;
  await answerAll<LinesAnswer>(flags, {
    call: "findLines",
    async ask(game, { target }, solver, limits) {
      const { find, all } = flags;
      const answer = await solver.run({ call: "findLines", ...stateInPlay(game), find, target, all }, limits);
      if (!givesAdvice || limits.signal?.aborted) return answer;
      // A journal that the user named is for the lines alone. The lines stand even if the game passes a limit later on.
      const settings = { time: limits.time, signal: limits.signal, cache: flags.journal === undefined };
      advice = await advise(solver, answer, settings).catch((error) => {
        if (error instanceof InputError) return undefined;
        throw error;
      });
      return answer;
    },
    isProven: (answer) => answer.complete,
    columns: (voice) => lineColumns(voice, flags.all),
    tell: (answer, voice) => [
      drawState(answer, voice),
      ...(isRelayUnasked ? [wrap(RELAY_NOTE)] : []),
      ...tellLine(answer, shortestHeadline(answer), answer.shortest, voice, flags.steps),
      ...(advice ? tellBest(answer, advice, voice, flags.steps) : []),
      ...tellLine(answer, maxHeadline(answer), answer.max, voice, flags.steps, advice && [tellSequel(advice, voice)]),
    ],
    summarise: ({ shortest, max }) => {
      const line = max ?? shortest;
      return line ? `best ${line.score} in ${line.moves.length} moves` : "";
    },
  });
}

export function defineFind(command: Command): void {
  const own = [
    new Option("--find <what>", "shortest, max or both (default: both)"),
    numberFlag("--target <score>", "find the shortest line to this score, in place of a win"),
    new Option("--all", "list every line that ties with the one found, up to 1,000"),
    new Option("--steps", "draw and explain each move"),
  ];
  addFlags(command, own, searchFlags("relay")).action(find);
}
