import type { Capture, Leftovers, Rules, Sowing } from "../game/rules.js";

const SOWING: Record<Sowing, string[]> = {
  single: [],
  relay: ["If the last seed lands in a pit that has seeds, on either side, pick them all up and keep sowing."],
};

const LANDS_EMPTY = "If it lands in an empty pit of yours,";
const CAPTURE: Record<Capture, string[]> = {
  none: [],
  opposite: [`${LANDS_EMPTY} you capture the seeds in the pit that faces it.`],
  both: [`${LANDS_EMPTY} and the pit that faces it has seeds, you capture those and your last seed.`],
  always: [`${LANDS_EMPTY} you capture it and any seeds in the pit that faces it.`],
};

const LEFTOVERS: Record<Leftovers, string> = {
  owner: "each player keeps the seeds left on their side",
  none: "seeds left in the pits count for nobody",
};

/** The rules in force, for someone who has never played. */
export function explainRules(rules: Rules): string[] {
  return [
    "Choose one of your pits. Its seeds are sown one by one, counter-clockwise, into the next pits and your store, but not your opponent's store.",
    ...SOWING[rules.sowing],
    "If the last seed lands in your store, you move again.",
    ...CAPTURE[rules.capture],
    `The game ends when either row is empty; ${LEFTOVERS[rules.leftovers]}. The fuller store wins.`,
  ];
}
