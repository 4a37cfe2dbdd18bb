import { readFileSync } from "node:fs";

export function reference(name) {
  return JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));
}

/** A journal without its checksums, so that a test can change a record and reach the checks behind them. */
export function inFormat1(journal) {
  return journal.replaceAll(/,"crc":"\w+"/g, "").replaceAll('"version":2', '"version":1');
}

/** A copy without the parts of a review that depend on which of several equally good lines was found. */
export function withoutReviewLines(answer) {
  const isOfLines = (key) => /^(better|refutation|mainLines|breakdown|explanation)$/.test(key);
  return JSON.parse(JSON.stringify(answer), (key, value) => (isOfLines(key) ? undefined : value));
}
