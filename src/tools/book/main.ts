// Makes an opening book in book/. Each value goes into a journal as it is proven, so a stopped run goes on from there.
// So does a run beside a finished book. Remove that to start from nothing.

import { writeFileSync } from "node:fs";
import { program } from "commander";
import { numberFlag } from "../../cli/flags.js";
import { edgesOf, type Node, nodeOf } from "../../engine/store/bounds.js";
import { formatBook } from "../../files/book-file.js";
import { oneOf } from "../../game/errors.js";
import { startPosition } from "../../game/position.js";
import { gameKey, makeRules, type RuleValues, ruleValuesOf } from "../../game/rules.js";
import { packageFile } from "../../node/package-files.js";
import { Values } from "./values.js";

const PITS = 6;
const SEEDS = 4;
const MAX_BYTES = 300_000;
/** A move that gives away this many seeds is taken to be played half as often. */
const SEEDS_A_HALVING = 3;
/** Positions that follow each other share much of their proofs, so a share has runs of this many. */
const NEIGHBOURS = 600;
const REPORT_EVERY = 200;

interface Plan {
  /** Every position this many moves from the start gets an entry, and so do those before it. */
  plies: number;
  /** For the positions up to so many moves from the start, main lines down to so many seeds in the pits. */
  lines: [plies: number, minSeeds: number][];
  /** With fewer seeds in the pits a proof is too cheap to be worth an entry. */
  dearSeeds: number;
  /** Likely positions are added until there are this many entries, which keeps all the books under the limit. */
  maxEntries: number;
  tableSeeds: number;
  /** The most for one position. One that takes longer is left out. */
  seconds: number;
}

const PLANS = {
  standard: {
    plies: 6,
    lines: [
      [3, 18],
      [5, 36],
    ],
    dearSeeds: 38,
    maxEntries: 66_000,
    tableSeeds: 26,
    seconds: 600,
  },
  avalanche: { plies: 3, lines: [[2, 18]], dearSeeds: 30, maxEntries: 3000, tableSeeds: 20, seconds: 120 },
  relay: { plies: 3, lines: [[2, 18]], dearSeeds: 30, maxEntries: 3000, tableSeeds: 20, seconds: 120 },
} satisfies Record<string, Plan>;

const flags = program
  .name("npm run book --")
  .option("--variant <name>", Object.keys(PLANS).join(", "), "standard")
  .addOption(numberFlag("--minutes <n>", "the most to spend on likely positions past the first moves").default(15))
  .addOption(numberFlag("--workers <n>", "threads"))
  .option("--memory <size>", "for the tables", "4G")
  .option("--share <i/n>", "do only this share of the deepest ply, beside other runs that do the rest")
  .parse()
  .opts<{ variant: string; minutes: number; workers?: number; memory: string; share?: string }>();

const variant = oneOf("variant", flags.variant, Object.keys(PLANS) as (keyof typeof PLANS)[]);
const plan: Plan = PLANS[variant];
const rules = makeRules([{ variant }], variant);
const path = bookPath(rules, PITS);
const values = new Values(rules, path.replace(/\.book$/, ".jsonl"), flags);
const start = nodeOf(startPosition(PITS, SEEDS), "south");

function childrenOf(nodes: readonly Node[]): Node[] {
  const children = nodes.flatMap((node) => edgesOf(rules, node).flatMap(({ child }) => child ?? []));
  return [...new Map(children.map((child) => [child.key, child])).values()];
}

async function each(title: string, nodes: readonly Node[], work: (node: Node) => Promise<void>): Promise<void> {
  for (const [index, node] of nodes.entries()) {
    if (index % REPORT_EVERY === 0) console.error(`${title}: ${index} of ${nodes.length}`);
    await work(node);
  }
}

/** Values every move of the positions that play is likeliest to reach, for as long as they are dear to prove. */
async function followLikelyPlay(until: number): Promise<void> {
  const open = [{ node: start, chance: 1 }];
  const seen = new Set([start.key]);
  for (
    let next = open.pop();
    next && performance.now() < until && values.entries.size < plan.maxEntries;
    next = open.pop()
  ) {
    for (const child of childrenOf([next.node]))
      await values.prove(child, Math.min(plan.seconds, (until - performance.now()) / 1000 + 1));
    const moves = values.movesOf(next.node).filter(({ lower, upper }) => lower === upper);
    const best = Math.max(...moves.map(({ lower }) => lower));
    const weights = moves.map(({ lower }) => 2 ** ((lower - best) / SEEDS_A_HALVING));
    const total = weights.reduce((all, weight) => all + weight, 0);
    for (const [index, { child }] of moves.entries()) {
      if (!child || child.seeds < plan.dearSeeds || seen.has(child.key)) continue;
      const chance = (next.chance * (weights[index] ?? 0)) / total;
      seen.add(child.key);
      open.splice(open.findLastIndex((other) => other.chance < chance) + 1, 0, { node: child, chance });
    }
  }
}

function pack(): void {
  const entries = [...values.entries.values()];
  const seeds: [number, number] = [plan.dearSeeds - PITS, start.seeds];
  const file = formatBook({ rules: ruleValuesOf(rules), pits: PITS, seeds }, entries);
  if (file.length > MAX_BYTES) throw new Error(`${entries.length} entries take ${file.length} bytes, past the limit`);
  writeFileSync(path, file);
  console.error(`${path}: ${entries.length} entries, ${file.length} bytes`);
}

const levels = [[start]];
while (levels.length <= plan.plies) levels.push(childrenOf(levels.at(-1) ?? []));
await values.load(path);
await values.warmUp(start, plan.tableSeeds);
if (flags.share) {
  const [share = 1, shares = 1] = flags.share.split("/").map(Number);
  const own = (levels.at(-1) ?? []).filter((_, index) => Math.floor(index / NEIGHBOURS) % shares === share - 1);
  await each(`share ${flags.share}`, own, (node) => values.prove(node, plan.seconds));
} else {
  // The deepest first, as the others then follow without a search.
  for (const [ply, level] of [...levels.entries()].reverse())
    await each(`ply ${ply}`, level, (node) => values.prove(node, plan.seconds));
  for (const [plies, minSeeds] of plan.lines) {
    await each(`lines to ${minSeeds} seeds`, levels.slice(0, plies + 1).flat(), (node) =>
      values.proveLine(node, minSeeds, plan.seconds),
    );
  }
  // Under `--pie move` a first move that ends in the store hands the turn over, which no other game does.
  const handedOver = (levels[1] ?? []).filter((_, index) => edgesOf(rules, start)[index]?.again);
  await each(
    "the pie rule",
    handedOver.map(({ position }) => nodeOf(position, "north")),
    (node) => values.proveLine(node, plan.lines[0]?.[1] ?? 0, plan.seconds),
  );
  await followLikelyPlay(performance.now() + 60_000 * flags.minutes);
  pack();
}
await values.close();

function bookPath(rules: RuleValues, pits: number): string {
  return packageFile("book", `${gameKey(rules, pits)}.book`);
}
