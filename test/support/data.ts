import { readFileSync } from "node:fs";

export function reference(name) {
  return JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));
}

/** A journal without its checksums, so that a test can change a record and reach the checks behind them. */
export function inFormat1(journal) {
  return journal.replaceAll(/,"crc":"\w+"/g, "").replaceAll('"version":2', '"version":1');
}
