import { leftoversOf, overridesOf, RULE_NAMES, type Rules, ruleOf, VARIANTS, type Variant } from "../game/rules.js";
import type { OwnRules } from "./store.js";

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
export function namedGame({ rules, pieRule }: OwnRules): Variant | undefined {
  return pieRule ? undefined : (Object.keys(GAMES) as Variant[]).find((variant) => isGame(rules, variant));
}

export function nameOfGame({ rules, pieRule }: OwnRules): string {
  const variant = namedGame({ rules, pieRule });
  const changes = [...overridesOf(rules), ...(pieRule ? [["pie rule after the first", pieRule]] : [])].map((pair) =>
    pair.join(" "),
  );
  return variant ? GAMES[variant] : `${GAMES[rules.variant]}, ${changes.join(", ").replace("emptyRow", "empty row")}`;
}
