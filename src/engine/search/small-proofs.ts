// Shares small proofs out between the threads, as for the rows of a file. A small proof is too short for two threads to
// work on, so each takes whole positions, by a ticket from a shared counter. They all use the one endgame table and the one
// transposition table, which grow only between batches.

import { seedsInPits, sum } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import type { Control } from "../control.js";
import type { Analysed, Request } from "../request.js";
import { forGame, type GameKernel } from "../wasm/kernel.js";
import { instantiate, type KernelImage } from "../wasm/task.js";
import type { SearchContext } from "./context.js";
import type { ThreadSearch } from "./null-window.js";
import { type SmallLimits, SmallProof } from "./small-proof.js";

/** No position is begun after this long, so that the answers to a run of slow ones are not held back. */
const MAX_BATCH_SECONDS = 1;

type Query = Request<"analyze">;

/** What came of one position. It has no answer if it is too large for a small proof. */
export interface Attempt {
  index: number;
  answer: Analysed | undefined;
  nodes: number;
  seconds: number;
}

interface Batch {
  queries: readonly Query[];
  limits: SmallLimits;
  /** The index of the next query to take. */
  ticket: Int32Array;
}

interface HelperTask extends Batch, KernelImage {
  rules: RuleValues;
  pits: number;
  search: ThreadSearch;
}

function attemptNext(
  kernel: GameKernel,
  search: ThreadSearch,
  { queries, limits, ticket }: Batch,
): Attempt | undefined {
  const index = Atomics.add(ticket, 0, 1);
  const query = queries[index];
  if (!query) return undefined;
  const started = performance.now();
  const proof = new SmallProof(kernel, search, limits, query);
  return { index, answer: proof.answer(), nodes: proof.nodes, seconds: (performance.now() - started) / 1000 };
}

/** A helper thread's part in a batch. */
export async function helpWithSmallProofs(task: HelperTask): Promise<Attempt[]> {
  const { rules, pits, search } = task;
  const kernel = { ...forGame(await instantiate(task), rules, pits), EXCHANGE: search.exchange };
  const attempts: Attempt[] = [];
  for (let next = attemptNext(kernel, search, task); next; next = attemptNext(kernel, search, task))
    attempts.push(next);
  return attempts;
}

/** Grows the endgame table if the work so far has paid for that, and readies the search for these queries. */
async function prepare(
  context: SearchContext,
  queries: readonly Query[],
  seedsPastTable: number,
  maxNodes: number,
  control: Control,
): Promise<SmallLimits> {
  const seeds = Math.max(...queries.map(({ position }) => seedsInPits(position)));
  await context.growTowards(seeds, queries[0]?.positionsToCome ?? 0, control);
  const tableSeeds = context.tablebase.seeds;
  const maxSeeds = tableSeeds + seedsPastTable;
  await context.exact.prepareSeparateProbes(Math.min(seeds, maxSeeds), tableSeeds, control);
  return { tableSeeds, maxSeeds, maxNodes };
}

function countNodes({ exact }: SearchContext, nodes: number, { counters }: Control): void {
  exact.addNodes(nodes);
  counters.nodes += nodes;
}

/** The whole answer, or nothing if the position is not that small. */
export async function proveIfSmall(
  context: SearchContext,
  query: Query,
  control: Control,
): Promise<Analysed | undefined> {
  const { kernel, exact, tablebase } = context;
  const { smallProofSeeds, smallProofNodes } = kernel.tuning;
  context.countPositions(1, Number(seedsInPits(query.position) > tablebase.seeds));
  const limits = await prepare(context, [query], smallProofNodes > 0 ? smallProofSeeds : 0, smallProofNodes, control);
  const proof = new SmallProof(kernel, exact.searches[0], limits, query);
  const answer = proof.answer();
  countNodes(context, proof.nodes, control);
  return answer;
}

/** Tries queries of one game on all the threads. Gives the attempts in order, for as many as the time allowed, and at least one. */
export async function proveBatch(
  context: SearchContext,
  queries: readonly Query[],
  control: Control,
): Promise<Attempt[]> {
  const { exact, kernel, speedometer, ticket } = context;
  const { rules, pits, threads, tuning, image } = kernel;
  const { secondsLeft, expired } = control.deadline;
  // A proof cannot be stopped, so it may take only half of the time limit.
  const maxNodes = expired ? 0 : Math.min(tuning.batchProofNodes, (secondsLeft / 2) * speedometer.nodesASecond);
  const limits = await prepare(context, queries, tuning.batchProofSeeds, maxNodes, control);
  const batch = { queries, limits, ticket: ticket.fill(0) };
  const [own, ...others] = exact.searches;
  const tasks = others
    .slice(0, queries.length - 1)
    .map((search): HelperTask => ({ ...batch, ...image, rules, pits, search }));
  const helped = threads.delegate<Attempt[]>("helpWithSmallProofs", tasks);
  // A helper's failure is thrown below, once this thread has stopped.
  helped.catch(() => {});
  const deadline = control.deadline.within(MAX_BATCH_SECONDS);
  const attempts: Attempt[] = [];
  try {
    for (let next = attemptNext(kernel, own, batch); next; next = attemptNext(kernel, own, batch)) {
      attempts.push(next);
      if (deadline.expired) break;
      await control.pacer.yieldIfDue();
    }
  } finally {
    Atomics.store(ticket, 0, queries.length);
    attempts.push(...(await helped).flat());
  }
  countNodes(context, sum(attempts.map(({ nodes }) => nodes)), control);
  const answered = attempts.filter(({ answer }) => answer);
  context.countPositions(answered.length, answered.filter(({ nodes }) => nodes > 0).length);
  return attempts.sort((a, b) => a.index - b.index);
}
