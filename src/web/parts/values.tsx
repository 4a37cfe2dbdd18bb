// An analysis as the page shows it. Every number is from the person's side, whoever is to move.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Valued } from "../../engine/request.js";
import { stateOf } from "../../game/game.js";
import { leadOf, type PitOrSwap, type Player, pitCell, SWAP, sum } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { capitalised, does, pitName, type Voice, whose } from "../../text/narration.js";
import { describeValue, formatValue, type Judged, stateValue } from "../../text/values.js";
import type { Advice, Worth } from "../advice.js";
import type { Line } from "../record.js";
import type { Marks } from "./board.js";
import { type Shared, useShared } from "./context.js";

/** A lead of this share of the seeds fills most of the bar. */
const LARGE_LEAD = 1 / 4;
const MAX_NAMED_MOVES = 4;

/** "+8" or "≈−3": a value for the player to move, as the person's lead in whole seeds. */
export function formatLead({ game, own }: Shared, { value, proven }: Judged): string {
  const lead = wholeSeeds(stateOf(game).toMove === own ? value : -value);
  return formatValue({ value: lead, proven }).replace(" ", "").replace("-", "−");
}

/** Each pit's value, and a ring on the one to play. */
export function valueMarks(shared: Shared, { analysis: { answer }, chosen }: Advice): Marks {
  const { position, toMove } = stateOf(shared.game);
  const marks: Marks = new Map();
  if (!toMove) return marks;
  const mark = (pit: number, move?: Valued): void => {
    const isAdvised = pit === chosen?.pits[0];
    const value = move && `${describeValue(move, toMove, shared.voice)}${move.proven ? "" : " (an estimate)"}`;
    marks.set(pitCell(position, toMove, pit), {
      text: move && formatLead(shared, move),
      spoken: [value, isAdvised && "advised"].filter(Boolean).join(", "),
      kind: isAdvised ? "advised" : undefined,
    });
  };
  if (typeof chosen?.pits[0] === "number") mark(chosen.pits[0]);
  // The values are of best play, which a shortest win or a highest score need not be.
  for (const move of ((chosen?.goal ?? "best") === "best" && answer?.moves) || []) mark(move.pit, move);
  return marks;
}

/** "pit 3, then 6", or the first of many. */
function nameTurn([first = SWAP, ...rest]: Line, voice: Voice): string {
  const more = rest.length < MAX_NAMED_MOVES ? rest.map((pit: PitOrSwap) => `, then ${pit}`).join("") : " first";
  return `${pitName(voice, first)}${more}`;
}

export function describeWorth(worth: Worth, mover: Player, voice: Voice): string {
  return worth.isFloor ? `${does(voice, mover, "win")} by ${worth.value} or more` : stateValue(worth, mover, voice);
}

/** "Play pit 6. You win by 6." */
export function describeBest({ own, voice }: Shared, mover: Player, pits: Line, worth: Worth): string {
  const [turn, result] = [nameTurn(pits, voice), describeWorth(worth, mover, voice)];
  if (mover !== own) return `${capitalised(whose(voice, mover))} best is ${turn}. ${capitalised(result)}.`;
  if (wholeSeeds(worth.value) < 0) return `Your best is ${turn}, but ${result}.`;
  return `${pits[0] === SWAP ? "Swap sides" : `Play ${turn}`}. ${capitalised(result)}.`;
}

export function describeProof(isProven: boolean, isFinal: boolean): string {
  return isProven ? "✓ Proven" : isFinal ? "≈ Not proven" : "≈ Still thinking…";
}

/** Who is ahead with best play. The person's share is at the bottom. `value` is for the player to move, and the bar keeps still until it is known. */
export function EvaluationBar({ value }: { value?: Judged }): VNode {
  const { game, own, voice } = useShared();
  const { position, toMove } = stateOf(game);
  const judged = toMove ? value : { value: leadOf(position, own), proven: true };
  const player = toMove ?? own;
  const share = useRef(0.5);
  const lead = judged && (player === own ? 1 : -1) * judged.value;
  if (lead !== undefined) share.current = (1 + Math.tanh(lead / (LARGE_LEAD * sum(position) || 1))) / 2;
  const label = judged ? capitalised(describeValue(judged, player, voice)) : "Not known yet";
  return <div id="evaluation" role="img" aria-label={label} style={{ "--share": `${100 * share.current}%` }} />;
}
