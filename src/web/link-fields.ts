// The fields of a link, as it arrives after a chat or an e-mail has handled it.

import { InputError, quoted } from "../game/errors.js";
import { checkLength } from "../game/notation.js";

const SENTENCE_END = /[\s.,;:!?…'"’”*]$/;
const OPENERS: Record<string, string | undefined> = { ")": "(", "]": "[", "}": "{", ">": "<" };
const TRACKING = /^(utm_|fbclid|gclid)/;

function withoutPunctuation(value: string): string {
  let end = value.length;
  const isStray = (last: string): boolean => SENTENCE_END.test(last) || !value.includes(OPENERS[last] ?? last);
  while (end > 0 && isStray(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

/** In the order given. A field that is not one of `names` is left out, with a note. */
export function fieldsOfLink(
  fragment: string,
  names: readonly string[],
  onNote: (note: string) => void,
): URLSearchParams {
  checkLength("the link", fragment);
  const plain = fragment.includes("=") ? fragment : fragment.replace(/%3D/gi, "=").replace(/%26/g, "&");
  if (plain !== "" && !plain.includes("=")) throw new InputError("option", `${quoted(fragment)} names no board`);
  const given = [...new URLSearchParams(plain.replace(/&(amp(;|%3B))+/gi, "&"))];
  const letters = (name: string): string => name.toLowerCase().replace(/[-_ ?]/g, "");
  const fields = new URLSearchParams();
  const unknown: string[] = [];
  for (const [index, [key, value]] of given.entries()) {
    const name = names.find((known) => letters(known) === letters(key));
    if (name) fields.append(name, index === given.length - 1 ? withoutPunctuation(value) : value);
    else if (!TRACKING.test(key)) unknown.push(key);
  }
  if (unknown.length > 0) {
    onNote(`${quoted(unknown[0])} in this link is not understood, so this may not be the board that was meant`);
  }
  return fields;
}
