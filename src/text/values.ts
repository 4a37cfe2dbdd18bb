import { opponentOf, type Player, sum } from "../game/position.js";
import { wholeSeeds } from "../game/value.js";
import { counted, does, type Voice } from "./narration.js";

export interface Judged {
  value: number;
  proven: boolean;
}

/** "+8", or "≈ +7.5" for an estimate. */
export function formatValue({ value, proven }: Judged): string {
  return `${proven ? "" : "≈ "}${signed(value)}`;
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : `${value}`;
}

/** A value for `player`, in words: "South wins by 8". An estimate never claims a win. */
export function describeValue({ value, proven }: Judged, player: Player, voice: Voice): string {
  const ahead = value > 0 ? player : opponentOf(player);
  const margin = Math.abs(wholeSeeds(value));
  if (proven) return value === 0 ? "a tie" : `${does(voice, ahead, "win")} by ${margin}`;
  return margin === 0 ? "about level" : `${does(voice, ahead, "lead")} by about ${margin}`;
}

function outcomeOf(value: number): string {
  return ["loss", "tie", "win"][Math.sign(wholeSeeds(value)) + 1] ?? "";
}

interface Weighed extends Judged {
  loss: number;
  changedResult: boolean;
}

/** What a reviewed move did to the result, or nothing if it kept it: "win → loss". */
export function describeSwing({ value, loss, proven, changedResult }: Weighed): string {
  return changedResult ? `${proven ? "" : "≈ "}${outcomeOf(value + loss)} → ${outcomeOf(value)}` : "";
}

/** The cost of moves of which at least one is a mistake: "giving away about 3". */
export function describeLoss(moves: readonly Weighed[]): string {
  const loss = Math.max(1, Math.round(sum(moves.map(({ loss }) => loss))));
  return `giving away ${moves.every(({ proven }) => proven) ? "" : "about "}${loss}`;
}

export function countMistakes(moves: readonly Weighed[]): string {
  return `${counted(moves.filter(({ loss }) => loss > 0).length, "mistake")} in ${counted(moves.length, "move")}`;
}
