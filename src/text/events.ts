import type { Move } from "../game/move.js";
import { type PitOrSwap, PLAYERS, SWAP, seedsInPits } from "../game/position.js";
import { capitalised, counted, type Voice } from "./narration.js";

type Happening = Pick<Move, "player" | "captured" | "passes" | "swept" | "position" | "toMove"> & { pit?: PitOrSwap };

/** What a look at the board would miss of a move, in the past tense: a swap, a capture, a pass or the leftovers. It starts in lower case. */
export function describeEvents(
  { player, pit, captured, passes, swept, position, toMove }: Happening,
  { names }: Voice,
): string {
  const left = toMove === null ? seedsInPits(position) : 0;
  const events = [
    pit === SWAP && `${names[player]} swapped sides.`,
    captured > 0 && `${names[player]} captured ${counted(captured, "seed")}.`,
    passes && `${names[passes]} had no seeds, and passed.`,
    ...PLAYERS.map((owner) => swept?.[owner] && `${names[owner]} swept up the last ${counted(swept[owner], "seed")}.`),
    left > 0 && `the ${counted(left, "seed")} left in the pits did not count.`,
  ].filter((event) => typeof event === "string");
  return events.map((event, index) => (index > 0 ? capitalised(event) : event)).join(" ");
}
