import { type Capture, hasPasses, type Leftovers, type Rules, type Sowing } from "../game/rules.js";

const SOWING: Record<Sowing, string[]> = {
  single: [],
  relay: ["If the last seed lands in a pit that has seeds, on either side, pick them all up and keep sowing."],
  "leave-one": ["The first seed goes back into the pit that it came from, unless it was alone there."],
};

const LANDS_EMPTY = "If it lands in an empty pit of yours,";
const BOTH = `${LANDS_EMPTY} and the pit that faces it has seeds, you capture those and your last seed.`;
const CAPTURE: Record<Capture, string[]> = {
  none: [],
  opposite: [`${LANDS_EMPTY} you capture the seeds in the pit that faces it.`],
  both: [BOTH],
  always: [`${LANDS_EMPTY} you capture it and any seeds in the pit that faces it.`],
  even: [BOTH, "If it lands in a pit of your opponent's and makes its count even, you capture that pit."],
};

const LEFTOVERS: Record<Leftovers, string> = {
  owner: "each player keeps the seeds left on their side",
  none: "seeds left in the pits count for nobody",
  finisher: "the player whose row is empty takes all the seeds that are left",
};

/** The rules in force, for someone who has never played. */
export function explainRules(rules: Rules): string[] {
  return [
    "Choose one of your pits. Its seeds are sown one by one, counter-clockwise, into the next pits and your store, but not your opponent's store.",
    ...SOWING[rules.sowing],
    "If the last seed lands in your store, you move again.",
    // A relay stops only in a pit that was empty, so it never makes one even.
    ...CAPTURE[rules.sowing === "relay" && rules.capture === "even" ? "both" : rules.capture],
    hasPasses(rules)
      ? "A player whose row is empty passes. The game ends when all the pits are empty. The fuller store wins."
      : `The game ends when either row is empty; ${LEFTOVERS[rules.leftovers]}. The fuller store wins.`,
  ];
}
