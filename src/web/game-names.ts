import { leftoversOf, overridesOf, RULE_NAMES, type Rules, ruleOf, VARIANTS, type Variant } from "../game/rules.js";
import type { PageState } from "./state.js";

/** By the names that people know, the telling word first, as a phone cuts them short. */
export const GAMES: Record<Variant, string> = {
  standard: "Kalah or Capture (GamePigeon)",
  avalanche: "Avalanche (GamePigeon)",
  "empty-capture": "Kalah, empty capture",
  sungka: "Sungka or Congkak",
  dakon: "Dakon",
  mangala: "Mangala",
  relay: "Relay puzzle",
};

function isGame(rules: Rules, variant: Variant): boolean {
  const inForce = RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(rules));
  return inForce.every((name) => ruleOf(rules, name) === ruleOf(VARIANTS[variant], name));
}

/** The game that has these rules, however they were reached. */
export function namedGame({ rules, pie }: PageState): Variant | undefined {
  return pie ? undefined : (Object.keys(GAMES) as Variant[]).find((variant) => isGame(rules, variant));
}

export function nameOfGame(state: PageState, isInFull = false): string {
  const variant = namedGame(state);
  if (variant) return GAMES[variant];
  const changes = [...overridesOf(state.rules), ...(state.pie ? [["pie", state.pie]] : [])].map((pair) =>
    pair.join(" "),
  );
  return isInFull
    ? `${GAMES[state.rules.variant]}, ${changes.join(", ").replace("emptyRow", "empty row")}`
    : "House rules";
}
