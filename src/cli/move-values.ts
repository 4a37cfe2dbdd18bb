import type { AnalysisAnswer, Valued } from "../engine/request.js";
import { keepsTurn, playLine } from "../game/move.js";
import { formatMoves } from "../game/move-list.js";
import type { PitOrSwap } from "../game/position.js";
import { SWAP, shownPit } from "../game/position.js";
import { capitalised, does, pitName, type Voice } from "../text/narration.js";
import { describeResultFor, describeValue, formatValue, signed } from "../text/values.js";
import { bold, green, table, wrap, yellow } from "./output.js";

function boundsOf({ lower, upper }: Valued): string {
  return `${signed(lower)} to ${signed(upper)}`;
}

export function drawMoveValues({ moves = [], swap, best, toMove }: AnalysisAnswer<PitOrSwap>, voice: Voice): string {
  const rows = [...moves, ...(swap ? [{ ...swap, pit: SWAP } as const] : [])].map((move) => [
    shownPit(move.pit, voice.firstPit),
    formatValue(move),
    describeValue(move, toMove, voice),
    move.proven ? "proven" : `${move.outcome ? `${move.outcome} proven` : "estimate"} (${boundsOf(move)})`,
    move.pit === best ? "best" : "",
  ]);
  return table(["Pit", "Value", "With best play", "Proof", ""], rows, "rrlll");
}

/** The turn to play, unless it is just the best move. */
export function describeTurn(answer: AnalysisAnswer<PitOrSwap>, voice: Voice): string[] {
  const isWhole = !playLine(answer.rules, answer, answer.turn).every(keepsTurn);
  if (isWhole && answer.turn.length === 1) return [];
  const rest = isWhole ? "" : "\nThen ask again: the time ran out before the rest of the turn was found.";
  return [bold(`Play now: ${formatMoves(answer.turn, voice.firstPit)}`) + rest];
}

export function describeOutcome({ outcome, toMove, best }: AnalysisAnswer<PitOrSwap>, voice: Voice): string {
  const result = outcome ? describeResultFor(outcome, toMove, voice) : "";
  const how =
    outcome === "loss"
      ? `whatever ${does(voice, toMove, "play")}`
      : `if ${does(voice, toMove, "play")} ${pitName(voice, best)}`;
  return `${bold(capitalised(result))} ${how} (${green("proven")}).`;
}

export function describeBest(answer: AnalysisAnswer<PitOrSwap>, voice: Voice): string {
  const move = pitName(voice, answer.best);
  const verdict = describeValue(answer, answer.toMove, voice);
  if (answer.proven) return `${bold(`Best move: ${move}.`)} With perfect play, ${verdict} (${green("proven")}).`;
  const basis = `${answer.outcome ? "The margin is an" : "An"} estimate, looking ${answer.depth} moves ahead. The value is proven to be from ${boundsOf(answer)}.`;
  if (answer.outcome)
    return `${describeOutcome(answer, voice)}\n${bold(`Best move so far: ${move}.`)} It looks as if ${verdict}.\n${yellow(wrap(basis))}`;
  return `${bold(`Best move so far: ${move}.`)} It looks as if ${verdict.replace(/^about/, "it is about")}.\n${yellow(wrap(basis))}`;
}

export function summariseBest(soFar: AnalysisAnswer<PitOrSwap>, voice: Voice): string {
  const proven = soFar.outcome && !soFar.proven ? `, ${boundsOf(soFar)} proven` : "";
  return `${pitName(voice, soFar.best)}, ${formatValue(soFar)}${proven}`;
}
