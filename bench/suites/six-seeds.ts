// The proofs of Kalah(6,6) take hours, so their journals are read and not made again.

import { type Bounds, edgesOf, nodeOf } from "../../src/engine/store/bounds.js";
import { Journal, type JournalRecord } from "../../src/engine/store/journal.js";
import { isLeaf } from "../../src/engine/store/verify.js";
import { type JournalFile, readJournal } from "../../src/files/journal-reader.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { leadOf, startPosition, sum } from "../../src/game/position.js";
import type { Variant } from "../../src/game/rules.js";
import { packageFile } from "../../src/node/package-files.js";
import { signed } from "../../src/text/values.js";
import { reference } from "../measure.js";
import { type Section, whole } from "../report.js";

/** These journals hold no times, so those were noted from the runs. */
const PROOFS = [
  { variant: "standard", proofMinutes: 59, checkMinutes: 45 },
  { variant: "empty-capture", proofMinutes: 48, checkMinutes: 33 },
] as const;
const SEEDS = 6;
const START = nodeOf(startPosition(6, SEEDS), "south");
/** A bound beyond this comes only from the number of seeds, and says nothing. */
const TELLING = 36;

type Range = Pick<Bounds, "lower" | "upper">;

interface Published extends Partial<Range> {
  variant: string;
  firstTurn: number[];
  value?: number;
}

export function sixSeedJournal(variant: string): string {
  return packageFile("results", `kalah-6x6-${variant}.jsonl`);
}

/** A journal's first lines, up to the one that gives the start its value. */
async function linesOfValue(variant: string): Promise<JournalFile["records"]> {
  const { records } = await readJournal(sixSeedJournal(variant));
  const journal = new Journal();
  const last = records.findIndex(({ record }) => {
    journal.add([record]);
    return journal.known(START).lower === journal.known(START).upper;
  });
  return records.slice(0, last + 1);
}

export async function recordsOfValue(variant: string): Promise<JournalRecord[]> {
  return (await linesOfValue(variant)).map(({ record }) => record);
}

export async function readSixSeeds(variant: string): Promise<Journal> {
  return new Journal((await readJournal(sixSeedJournal(variant))).records.map(({ record }) => record));
}

/** What a journal proves of South's final lead after these moves. */
export function leadAfter(journal: Journal, variant: Variant, moves: number[]): Range {
  const { position, toMove } = stateInPlay(makeGame({ variant, seeds: SEEDS, moves }, "standard"));
  const { lower, upper } = journal.known(nodeOf(position, toMove));
  const lead = leadOf(position, "south");
  return toMove === "south"
    ? { lower: lead + lower, upper: lead + upper }
    : { lower: lead - upper, upper: lead - lower };
}

export function inWords({ lower = -TELLING, upper = TELLING }: Partial<Range>): string {
  if (lower === upper) return signed(lower);
  const words = [lower > -TELLING && `≥ ${signed(lower)}`, upper < TELLING && `≤ ${signed(upper)}`];
  return words.filter(Boolean).join(" and ");
}

async function valueRow({ variant, proofMinutes, checkMinutes }: (typeof PROOFS)[number]): Promise<string[]> {
  const lines = await linesOfValue(variant);
  const records = lines.map(({ record }) => record);
  const journal = new Journal(records);
  const value = journal.known(START);
  const name = `kalah-6x6-${variant}.jsonl`;
  return [
    `\`${variant}\``,
    `${inWords(value)}, by pit ${value.pit}`,
    `[${name}](${name})`,
    // With no comma, as it goes into a command.
    String(lines.at(-1)?.line),
    whole(records.filter(isLeaf).length),
    `${(journal.nodes / 1e9).toFixed(1)} billion`,
    `${proofMinutes} min`,
    `${checkMinutes} min`,
  ];
}

const CLAIM = `**Claim.** With perfect play on six pits a side and six seeds a pit, the first player wins by 4 seeds under \`standard\`, and by 2 under \`empty-capture\`.

**Rules.** A move sows one of the mover's pits counter-clockwise, through their own store and past the opponent's. A hand that comes round sows into the pit that it emptied.
A last seed in the store earns another move. A last seed in an own empty pit goes to the store with the seeds that face it: under \`standard\` only if there are some, and under \`empty-capture\` always.
The game ends as soon as either row is empty, and each player banks their own row. It does not end at a majority. A value is the first player's store less the second's. Pit 1 is farthest from the mover's store.

**Checked.** The first lines of each journal, as many as the table says, prove the value. In every journal that the package ships, [\`verify\`](../docs/journals.md#verify) has derived every step from the rules, and searched every leaf again without the journal.
Mark Rawlings (2015) reported +2 under \`empty-capture\`, after 106 days of processor time and 55 trillion nodes, and at least +4 under \`standard\`. These proofs take nothing from his.

**Not checked.** No other program has searched the leaves. The proof and the check both used this project's kernel, which also built their endgame tables.
That kernel is tested against a plain implementation of the rules, against plain minimax on small games, and against [the published values](solved.md) of smaller starts.

This checks a value, in 3.9 GB. It can be stopped, and then goes on:

\`\`\`sh
head -n LINES results/kalah-6x6-VARIANT.jsonl > value.jsonl && mancala-solve verify value.jsonl --memory 4G
\`\`\`

Times are processor time, of earlier and slower code, mostly on one thread and with a table to 26 seeds, on a machine that had other work. To cite a result, name the commit and the journal.`;

const FIRST_TURNS = `The first player's final lead after each first turn. Pit 1 earns another move, and is worth as much as the best of its five turns.
These rest on the whole journals, which \`verify\` takes as they are. \`analyze --seeds 6\` reads the six pits' values from them.
Rawlings' program shares nothing with this one, so each value that both have is an outside check of the kernel at full size. A test compares them.`;

async function firstTurns(): Promise<Section> {
  const { rules, position } = stateInPlay(makeGame({ seeds: SEEDS }, "standard"));
  const turns = edgesOf(rules, nodeOf(position, "south")).flatMap(({ pit, again, child }) =>
    again && child ? edgesOf(rules, child).map((next) => [pit, next.pit]) : [[pit]],
  );
  const published = reference<Published>("kalah-6x6");
  const rows = turns.map((turn) => [String(turn)]);
  const nodes = [];
  for (const { variant } of PROOFS) {
    const journal = await readSixSeeds(variant);
    nodes.push(journal.nodes);
    for (const [index, turn] of turns.entries()) {
      const his = published.find((row) => row.variant === variant && String(row.firstTurn) === String(turn));
      rows[index]?.push(
        inWords(leadAfter(journal, variant, turn)),
        inWords({ lower: his?.value, upper: his?.value, ...his }),
      );
    }
  }
  return {
    title: "The first turns of Kalah(6,6)",
    method: `${FIRST_TURNS} In all, the two journals record ${(sum(nodes) / 1e9).toFixed(0)} billion nodes.`,
    head: ["Turn", ...PROOFS.flatMap(({ variant }) => [`\`${variant}\``, "Rawlings"])],
    rows,
  };
}

export async function* sixSeeds(): AsyncGenerator<Section> {
  yield {
    title: "Kalah(6,6)",
    method: CLAIM,
    head: ["Rules", "Value", "Journal", "Lines", "Leaves", "Nodes", "Proof", "Check"],
    rows: await Promise.all(PROOFS.map(valueRow)),
  };
  yield await firstTurns();
}
