import { captureOf, emptyRowOf, leftoversOf, type Rules, sowingOf } from "../game/rules.js";

/** The rules in force, for someone who has never played. */
export function explainRules(rules: Rules): string[] {
  const ending = [emptyRowOf(rules).words, leftoversOf(rules)?.words].filter(Boolean).join("; ");
  return [
    "Choose one of your pits. Its seeds are sown one by one, counter-clockwise, into the next pits and your store, but not your opponent's store.",
    sowingOf(rules).words,
    "If the last seed lands in your store, you move again.",
    captureOf(rules).words,
    `${ending}. The fuller store wins.`,
  ].flatMap((words) => words?.split("\n") ?? []);
}
