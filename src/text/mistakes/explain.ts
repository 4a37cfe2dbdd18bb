// Why a move was a mistake, as a coach would say it: what goes wrong, what the better move does, and what each comes to.
// Every statement is read off the review's two lines.

import type { GameState } from "../../game/game.js";
import { keepsTurn } from "../../game/move.js";
import { hasSwap } from "../../game/pie.js";
import { SWAP } from "../../game/position.js";
import { SOURCES } from "../../game/takings.js";
import { capitalised, does, listOf, pitName, type Voice } from "../narration.js";
import { stateValue } from "../values.js";
import { type Comparison, compare, type Line, type Mistake } from "./comparison.js";
import { faultOf } from "./faults.js";
import { praise } from "./merits.js";
import { gainsOf, namePits, SOURCE_NAMES } from "./phrases.js";

/** "pit 3", or "pit 3 (then pits 6,1)" if the turn goes on. */
function nameTurn({ turn }: Line, voice: Voice): string {
  return `${namePits(turn.slice(0, 1), voice)}${turn.length > 1 ? ` (then ${namePits(turn.slice(1), voice)})` : ""}`;
}

/** The largest part of a loss can be far more than the loss, if the played move gains in another way. */
function tellOffset({ breakdown, loss }: Mistake): string {
  if (!breakdown || Math.max(...Object.values(breakdown)) <= 2 * loss) return "";
  const gains = SOURCES.filter((source) => breakdown[source] < 0).map((source) => SOURCE_NAMES[source]);
  return `${listOf(gains, "and")} go the other way, so the final lead changes by ${loss}.`;
}

function tellReasons(comparison: Comparison, mistake: Mistake): string[] {
  const { better, played, voice } = comparison;
  // An estimated turn that was cut short cannot be compared.
  if ([better, played].some(({ turn }) => turn.every(keepsTurn))) return [];
  const fault = faultOf(comparison, mistake.breakdown);
  const deeds = [listOf(gainsOf(comparison, played.turn), "and"), fault?.verdict].filter(Boolean).join(", but it ");
  return [
    deeds && `${nameTurn(played, voice)} ${deeds}${fault?.played ? `: ${fault.played}` : ""}.`,
    `${nameTurn(better, voice)}${praise(comparison, fault)}.`,
    fault?.better ? `after ${namePits(better.turn.slice(0, 1), voice)}, ${fault.better}.` : "",
    fault?.totals ?? "",
    tellOffset(mistake),
  ].filter(Boolean);
}

/** Under the pie rule, the reason is who ends up with the better row. */
function tellSwap({ better, played, voice, opponent }: Comparison): string[] {
  const [move, instead] = [nameTurn(played, voice), nameTurn(better, voice)];
  if (played.moves[0]?.pit === SWAP) return ["the swap gives up the better row."];
  if (better.moves[0]?.pit === SWAP) return [`${move} keeps the worse row: the swap takes the better one.`];
  // A turn that ends the game, or was cut short, offers no swap.
  if ([better, played].some(({ turn }) => turn.at(-1)?.pie !== "now")) return [];
  const fault = hasSwap(played.moves)
    ? `too strong: ${does(voice, opponent, "swap")} sides and gets that row`
    : `too weak: ${does(voice, opponent, "keep")} the better row`;
  return [`${move} is ${fault}.`, `${instead} leaves the rows closer to even.`];
}

function tellResult({ voice, mover, better }: Comparison, { pit, value, loss, proven }: Mistake): string {
  const [best, played] = [value + loss, value].map((it) => stateValue({ value: it, proven }, mover, voice));
  const [instead, move] = [namePits(better.turn.slice(0, 1), voice), pitName(voice, pit)];
  const basis = proven ? "with best play" : "by an estimate";
  if (best === played) return `${basis}, ${instead} is better than ${move} by less than a seed.`;
  if (!proven || value * (value + loss) <= 0) return `${basis}, ${best} after ${instead}, but ${played} after ${move}.`;
  return `${basis}, ${best} after ${instead}, and by ${value > 0 ? "only " : ""}${Math.abs(value)} after ${move}.`;
}

/** Explains a reviewed move that has a loss. `state` and `voice` are those before it. */
export function explainMistake(state: GameState, mistake: Mistake, voice: Voice): string {
  const comparison = compare(state, mistake, voice);
  const isAcrossSwap = hasSwap([...comparison.better.moves, ...comparison.played.moves]);
  const reasons = isAcrossSwap ? tellSwap(comparison) : tellReasons(comparison, mistake);
  return [...reasons, tellResult(comparison, mistake)].map(capitalised).join(" ");
}
