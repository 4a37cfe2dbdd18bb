// Starts whose proofs take minutes, so their journals are read and not made again.

import { nodeOf } from "../../src/engine/store/bounds.js";
import { Journal } from "../../src/engine/store/journal.js";
import { isLeaf } from "../../src/engine/store/verify.js";
import { startPosition } from "../../src/game/position.js";
import { readJournal } from "../../src/node/journal-reader.js";
import { packageFile } from "../../src/node/package-files.js";
import { millions, type Section, whole } from "../report.js";
import { inWords } from "./six-seeds.js";

const STARTS = [
  ["standard", 5, 7],
  ["empty-capture", 5, 7],
  ["standard", 5, 8],
  ["standard", 7, 4],
  ["standard", 8, 3],
] as const;

async function rowOf([variant, pits, seeds]: (typeof STARTS)[number]): Promise<string[]> {
  const name = `kalah-${pits}x${seeds}-${variant}.jsonl`;
  const records = (await readJournal(packageFile("results", name))).records.map(({ record }) => record);
  const journal = new Journal(records);
  const value = journal.known(nodeOf(startPosition(pits, seeds), "south"));
  const size = [whole(records.filter(isLeaf).length), millions(journal.nodes)];
  return [`${variant} ${pits} × ${seeds}`, `${inWords(value)}, by pit ${value.pit}`, `[${name}](${name})`, ...size];
}

export async function largeStarts(): Promise<Section> {
  return {
    title: "Starts with no published value",
    method:
      "Each journal was written by `analyze --variant VARIANT --pits PITS --seeds SEEDS --best --journal PATH`, run until the value was proven, and shrunk by `compact`. `verify --no-cache` then searched every leaf again.",
    head: ["Start", "Value", "Journal", "Leaves", "Nodes"],
    rows: await Promise.all(STARTS.map(rowOf)),
  };
}
