import { keepsTurn, type Move } from "../game/move.js";
import type { PitOrSwap } from "../game/position.js";
import { leftoversOf, RULE_NAMES, type Rules, ruleOf, VARIANTS, type Variant } from "../game/rules.js";
import type { OwnRules } from "./store.js";

/** Each game by the name that people know, and how to recognise it. */
export const GAMES: Record<Variant, { name: string; about: string }> = {
  standard: { name: "Kalah", about: "A boxed set, or GamePigeon Capture" },
  avalanche: { name: "Avalanche", about: "GamePigeon: pick up and keep sowing" },
  relay: { name: "Relay puzzle", about: "Win before your opponent has moved" },
  sungka: { name: "Sungka", about: "Seven pits a side; also Congkak" },
  dakon: { name: "Dakon", about: "Seven pits a side, from Java" },
  mangala: { name: "Mangala", about: "The Turkish tournament game" },
  "empty-capture": { name: "Empty capture", about: "Kalah in which a last seed is captured by itself too" },
};

function isGame(rules: Rules, variant: Variant): boolean {
  const inForce = RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(rules));
  return inForce.every((name) => ruleOf(rules, name) === ruleOf(VARIANTS[variant], name));
}

/** The game that has these rules, however they were reached. */
export function namedGame({ rules, pieRule }: OwnRules): Variant | undefined {
  return pieRule ? undefined : (Object.keys(GAMES) as Variant[]).find((variant) => isGame(rules, variant));
}

/** Whether these moves are all still in the first turn of the relay puzzle. */
export function isInPuzzle(rules: OwnRules, moves: readonly Move<PitOrSwap>[]): boolean {
  return namedGame(rules) === "relay" && moves.every(keepsTurn);
}

export function nameOfGame(rules: OwnRules): string {
  const variant = namedGame(rules);
  return variant ? GAMES[variant].name : "My own rules";
}
