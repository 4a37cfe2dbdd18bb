import type { RuleValues } from "../../game/rules.js";
import type { Prover, Query } from "../minimax/prover.js";
import {
  type Bounds,
  betaAfter,
  boundsAfter,
  boundsFromMoves,
  type Edge,
  edgesOf,
  type Node,
} from "../minimax/records.js";
import type { Outlook, TestJob } from "../minimax/test-job.js";
import type { Control } from "../runtime/control.js";
import type { Book } from "./book.js";
import type { Dispatcher } from "./dispatcher.js";
import { type Choice, chooseTests, type OpenTest, shareDone } from "./frontier.js";
import type { Job } from "./job.js";
import { type Journal, tightened } from "./journal.js";

/** While a worker has nothing to do, jobs are split this many times sooner. */
const HURRY = 8;

/**
 * Keeps the top of a proof's tree. A test is one job until it outgrows its budget. It is then split into tests of its
 * moves, and settled by a step once those have been.
 */
export class ProofDirector implements Prover {
  isOverwhelmed = false;
  usedBook = false;
  usedJournal = false;

  private readonly journal: Journal;
  private readonly edges = new Map<string, Edge[]>();
  private running = new Map<string, { job: TestJob; choice: Choice }>();
  /** The tests that have just reported. Their workers are free, and have those tables warm. */
  private finished: Choice[] = [];
  private chosenFor = "";

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly rules: RuleValues,
    private readonly book?: Pick<Book, "find">,
  ) {
    this.journal = dispatcher.journal;
  }

  get nodes(): number {
    return this.dispatcher.nodes;
  }

  get isRemote(): boolean {
    return this.dispatcher.isRemote;
  }

  known(node: Node): Bounds {
    const { journal } = this;
    const entry = this.book?.find(node.position);
    if (entry) {
      this.usedBook = true;
      // Copied, so that the journal can be checked by itself.
      journal.add([{ kind: "leaf", position: node.key, ...entry }]);
    }
    this.usedJournal ||= journal.recalls(node.key);
    return journal.known(node);
  }

  unfinished(node: Node): { beta: number; serial: number }[] {
    const { lower, upper } = this.known(node);
    return this.journal.splitsOf(node).filter(({ beta }) => lower < beta && beta <= upper);
  }

  async step(query: Query, control: Control, outlook: Outlook): Promise<Bounds | undefined> {
    const { dispatcher } = this;
    const { progress } = control;
    // The choice stands until a job reports, a worker comes or goes, or the query changes.
    const occasion = `${query.node.key} ${query.beta} ${dispatcher.slots} ${dispatcher.jobs}`;
    if (occasion !== this.chosenFor || this.running.size === 0) {
      const tree = this.explore(query, new Map());
      if (tree?.moves) progress.setLong(query.title, shareDone(tree));
      else progress.endLong();
      if (!tree) return this.known(query.node);
      this.choose(tree);
      this.chosenFor = occasion;
    }
    await this.advance(control, outlook);
    return this.answers(query) ? this.known(query.node) : undefined;
  }

  async conclude(node: Node, control: Control): Promise<void> {
    const { deadline, progress } = control;
    if (deadline.expired) await this.advance(control);
    this.running.clear();
    progress.endLong();
    this.derive(node);
  }

  private choose(tree: OpenTest): void {
    const { dispatcher, rules, running } = this;
    const chosen = chooseTests(tree, dispatcher.slots, new Set(running.keys()), this.finished);
    const budget = Math.ceil(dispatcher.budget("test") / (chosen.length < dispatcher.slots ? HURRY : 1));
    const jobFor = ({ node, beta }: OpenTest): TestJob => ({ kind: "test", rules, position: node.key, beta, budget });
    this.running = new Map(
      chosen.map((choice) => [choice.test.name, running.get(choice.test.name) ?? { job: jobFor(choice.test), choice }]),
    );
  }

  private async advance(control: Control, outlook?: Outlook): Promise<void> {
    const running = [...this.running.values()];
    const reports = new Set<Job>();
    for (const [job, report] of await this.dispatcher.advance(
      running.map(({ job }) => job),
      control,
      outlook,
    )) {
      reports.add(job);
      this.isOverwhelmed ||= report.isTooDeep === true;
    }
    this.finished = running.filter(({ job }) => reports.has(job)).map(({ choice }) => choice);
    for (const { test } of this.finished) this.running.delete(test.name);
  }

  private answers({ node, beta, needsMove }: Omit<Query, "title">): boolean {
    const { lower, upper, pit } = this.known(node);
    return upper < beta || (lower >= beta && (pit !== undefined || !needsMove));
  }

  private edgesOf(node: Node): Edge[] {
    const edges = this.edges.get(node.key) ?? edgesOf(this.rules, node);
    this.edges.set(node.key, edges);
    return edges;
  }

  /** Records the step from the bounds after a node's moves to its own, if it adds anything. */
  private derive(node: Node): void {
    const known = this.known(node);
    const bounds = boundsFromMoves(this.edgesOf(node), (child) => this.known(child));
    if (tightened(known, bounds)) this.journal.add([{ kind: "step", position: node.key, ...bounds }]);
  }

  /** The part of a test's tree that is still open, or nothing if it is answered. Settles all that it can on the way. */
  private explore(query: Omit<Query, "title">, seen: Map<string, OpenTest | undefined>): OpenTest | undefined {
    const { node, beta } = query;
    const name = `${node.key} ${beta}`;
    if (this.answers(query)) return undefined;
    if (seen.has(name)) return seen.get(name);
    const split = this.journal.splitsOf(node).find((other) => other.beta === beta);
    if (!split) return { name, node, beta };

    const after = (edge: Edge): Bounds => boundsAfter(edge, (child) => this.known(child));
    const rank = ({ pit }: Edge): number => (split.order.includes(pit) ? split.order.indexOf(pit) : split.order.length);
    const edges = this.edgesOf(node).toSorted((a, b) => rank(a) - rank(b));
    const moves = edges.flatMap((edge) => {
      const test = edge.child && this.explore({ node: edge.child, beta: betaAfter(edge, beta) }, seen);
      return test ? [{ again: edge.again, test }] : [];
    });
    const isSettled = moves.length === 0 || edges.some((edge) => after(edge).lower >= beta);
    if (isSettled) this.derive(node);
    const failed = edges.filter((edge) => split.order.includes(edge.pit) && after(edge).upper < beta).length;
    seen.set(name, isSettled ? undefined : { name, node, beta, moves, failed });
    return seen.get(name);
  }
}
