import { capitalised } from "../text/narration.js";

const WORDS: [RegExp, string][] = [
  [/South's/g, "your"],
  [/South is/g, "you are"],
  [/South (pass|win)e?s/g, "you $1"],
  [/South/g, "you"],
  [/North/g, "your opponent"],
  [/--([a-z]+)/g, "$1"],
];

/** A message of the rules or the solver as a sentence for the page, which has no South, North or flags. */
export function inPageWords(message: string): string {
  const reworded = (text: string): string => WORDS.reduce((text, [from, to]) => text.replace(from, to), text);
  // What stands in quotes is the person's own.
  const parts = message.split(/("[^"]*")/).map((part, index) => (index % 2 === 0 ? reworded(part) : part));
  return `${capitalised(parts.join(""))}.`;
}
