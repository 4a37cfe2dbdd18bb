import type { Pie } from "../game/position.js";
import { captureOf, emptyRowOf, leftoversOf, type Rules, sowingOf } from "../game/rules.js";

const PIE_WORDS: Record<Pie, string> = {
  turn: "After the first turn, the second player may swap sides in place of moving.",
  move: "The first move earns no extra move. After it, the second player may swap sides in place of moving.",
  now: "The player to move may swap sides in place of moving.",
};

/** The rules in force, for someone who has never played. */
export function explainRules(rules: Rules, pie?: Pie): string[] {
  const ending = [emptyRowOf(rules).words, leftoversOf(rules)?.words].filter(Boolean).join("; ");
  return [
    "Choose one of your pits. Its seeds are sown one by one, counter-clockwise, into the next pits and your store, but not your opponent's store.",
    sowingOf(rules).words,
    "If the last seed lands in your store, you move again.",
    captureOf(rules).words,
    `${ending}. The fuller store wins.`,
    pie && PIE_WORDS[pie],
  ].flatMap((words) => words?.split("\n") ?? []);
}
