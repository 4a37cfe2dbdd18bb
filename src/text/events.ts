import type { Move } from "../game/move.js";
import { type PitOrSwap, PLAYERS, SWAP } from "../game/position.js";
import { capitalised, counted, does, type Voice, voiceAfter, whose } from "./narration.js";

/** What a look at the board would miss in a run of moves: a swap, captures, passes and the final sweep. */
export function describeEvents(moves: readonly Move<PitOrSwap>[], atStart: Voice): string {
  /** By subject and verb, so that a long turn's captures are one sentence. */
  const events = new Map<string, number>();
  const add = (event: string, seeds = 0): unknown => events.set(event, (events.get(event) ?? 0) + seeds);
  let voice = atStart;
  for (const move of moves) {
    const { player, passes, captured, swept } = move;
    if (move.pit === SWAP) add(`${does(voice, player, "swap")} sides`);
    if (captured > 0) add(does(voice, player, "capture"), captured);
    if (passes) add(`${whose(voice, passes)} row is empty, so ${does(voice, passes, "pass")}`);
    for (const owner of PLAYERS) if (swept?.[owner]) add(`${does(voice, owner, "sweep")} up the last`, swept[owner]);
    voice = voiceAfter(voice, [move]);
  }
  return [...events]
    .map(([event, seeds]) => capitalised(`${event}${seeds ? ` ${counted(seeds, "seed")}` : ""}.`))
    .join(" ");
}
