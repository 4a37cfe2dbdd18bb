// Starts whose proofs take up to a minute each, so their journals are read and not made again.

import { nodeOf } from "../../src/engine/store/bounds.js";
import { Journal } from "../../src/engine/store/journal.js";
import { isLeaf } from "../../src/engine/store/verify.js";
import { readJournal } from "../../src/files/journal-reader.js";
import { startPosition, sum } from "../../src/game/position.js";
import { packageFile } from "../../src/node/package-files.js";
import { nameOf, UNPUBLISHED_STARTS } from "../../src/tools/results/proofs.js";
import type { Board } from "../../src/tools/results/resumable.js";
import { millions, type Section, seconds, whole } from "../report.js";
import { inWords } from "./six-seeds.js";

async function rowOf(start: Board): Promise<string[]> {
  const { variant, pits, seeds } = start;
  const name = `${nameOf(start)}.jsonl`;
  const records = (await readJournal(packageFile("results", name))).records.map(({ record }) => record);
  const journal = new Journal(records);
  const value = journal.known(nodeOf(startPosition(pits, seeds), "south"));
  const size = [
    whole(records.filter(isLeaf).length),
    millions(journal.nodes),
    seconds(sum(records.map((it) => it.seconds ?? 0))),
  ];
  return [`${variant} ${pits} × ${seeds}`, `${inWords(value)}, by pit ${value.pit}`, `[${name}](${name})`, ...size];
}

export async function largeStarts(): Promise<Section> {
  return {
    title: "Starts with no published value",
    method:
      "Each journal gives the value, the best move and the main line. Its nodes and time are those that it records, from nothing and on one thread.",
    head: ["Start", "Value", "Journal", "Leaves", "Nodes", "Time"],
    rows: await Promise.all(UNPUBLISHED_STARTS.map(rowOf)),
  };
}
