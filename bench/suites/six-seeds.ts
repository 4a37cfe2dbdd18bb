// Each proof of Kalah(6,6) takes about an hour, so its journal is read and not made again.

import { type Bounds, boundsAfter, boundsFromMoves, edgesOf, nodeOf } from "../../src/engine/proof/bounds.js";
import { Journal } from "../../src/engine/proof/journal.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import type { Variant } from "../../src/game/rules.js";
import { readJournal } from "../../src/node/journal-reader.js";
import { packageFile } from "../../src/node/package-files.js";
import { signed } from "../../src/text/values.js";
import type { Section } from "../report.js";

/** A journal holds no times. These are the user and system time of all the runs that wrote each. */
const PROOFS: { variant: Variant; minutes: number }[] = [
  { variant: "empty-capture", minutes: 48 },
  { variant: "standard", minutes: 59 },
];

export function sixSeedJournal(variant: string): string {
  return packageFile("results", `kalah-6x6-${variant}.jsonl`);
}

export async function readSixSeeds(variant: string): Promise<Journal> {
  const { records } = await readJournal(sixSeedJournal(variant));
  return new Journal(records.map(({ record }) => record));
}

async function rowOf({ variant, minutes }: (typeof PROOFS)[number]): Promise<string[]> {
  const journal = await readSixSeeds(variant);
  const { rules, position } = stateInPlay(makeGame({ variant, seeds: 6 }, "standard"));
  const start = nodeOf(position, "south");
  const edges = edgesOf(rules, start);
  const known = journal.known.bind(journal);
  const inWords = ({ lower, upper }: Bounds): string => {
    if (lower === upper) return signed(lower);
    // A bound within a move's gain of all the seeds says nothing.
    const isKnown = (bound: number): boolean => Math.abs(bound) < start.seeds / 2;
    return (
      [isKnown(lower) && `≥ ${signed(lower)}`, isKnown(upper) && `≤ ${signed(upper)}`].filter(Boolean).join(" and ") ||
      "?"
    );
  };
  const value = boundsFromMoves(edges, known);
  const name = `kalah-6x6-${variant}.jsonl`;
  return [
    `\`${variant}\``,
    `${inWords(value)}, by pit ${value.pit}`,
    edges.map((edge) => inWords(boundsAfter(edge, known))).join(", "),
    `${(journal.nodes / 1e9).toFixed(1)} billion`,
    `${minutes} min`,
    `[${name}](${name})`,
  ];
}

const METHOD = `What the journals prove, with a table to 26 seeds and [the coordinator](../docs/jobs.md#how-a-search-is-cut-up) choosing the moves at the top.
The time is processor time, mostly on one thread, summed over several runs that shared the machine with other work. A run holds 3.9 GB.
Every step of both journals passed \`verify\`, as did 40 leaves of each, chosen at random from about 2,700.

Mark Rawlings (2015) reported +2 under \`empty-capture\`, after 106 days of processor time and 55 trillion nodes, and at least +4 under \`standard\`. These proofs take nothing from his.
A test holds them against his values.

\`\`\`sh
mancala-solve verify results/kalah-6x6-VARIANT.jsonl --memory 4G --sample 40   # every step, and 40 leaves
mancala-solve verify results/kalah-6x6-VARIANT.jsonl --memory 4G               # every leaf: hours, and it can be stopped and resumed
mancala-solve analyze --variant VARIANT --seeds 6 --best                       # the value and its main line, from the shipped proof
\`\`\``;

export async function sixSeeds(): Promise<Section> {
  return {
    title: "Kalah(6,6)",
    method: METHOD,
    head: ["Rules", "Value", "Pits 1 to 6", "Nodes", "Time", "Journal"],
    rows: await Promise.all(PROOFS.map(rowOf)),
  };
}
