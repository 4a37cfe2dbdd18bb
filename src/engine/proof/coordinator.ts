import type { RuleValues } from "../../game/rules.js";
import type { Control } from "../control.js";
import type { Outlook, ProbeJob } from "../search/executor.js";
import type { Prover, Query } from "../search/prover.js";
import type { Book } from "./book.js";
import type { Bounds, Node } from "./bounds.js";
import type { Dispatcher } from "./dispatcher.js";
import { type Choice, chooseProbes } from "./frontier.js";
import type { Job } from "./job.js";
import { type OpenProbe, ProofTree } from "./proof-tree.js";
import { nodesLeft } from "./prospects.js";

/** While a worker has nothing to do, jobs are split this many times sooner. */
const HURRY = 8;
/** A probe that is expected to take so many budgets gets only a glance, this share of one, before it is split. */
const TOO_LARGE = { budgets: 4, glance: 1 / 16 };
/** What a split spends on estimating its moves: this share of the probe's expected size, within these shares of a budget. */
const EFFORT = { share: 0.003, least: 0.03, most: 2 };

/**
 * Hands out the probes at the top of a proof's tree. A probe is one job until it outgrows its budget. It is then split
 * into probes of its moves, and settled by a step once those have been.
 */
export class ProofDirector implements Prover {
  isOverwhelmed = false;
  readonly tree: ProofTree;

  private running = new Map<string, { job: ProbeJob; choice: Choice }>();
  /** The probes that have just reported. Their workers are free, and have those tables warm. */
  private finished: Choice[] = [];
  private chosenFor = "";
  /** What was expected of the jobs that answered their probe. */
  private expectedSoFar = 0;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly rules: RuleValues,
    book?: Pick<Book, "find">,
  ) {
    this.tree = new ProofTree(dispatcher.journal, rules, book);
  }

  get nodes(): number {
    return this.dispatcher.nodes;
  }

  get isRemote(): boolean {
    return this.dispatcher.isRemote;
  }

  known(node: Node): Bounds {
    return this.tree.known(node);
  }

  unfinished(node: Node): { beta: number; serial: number }[] {
    const { lower, upper } = this.known(node);
    return this.dispatcher.journal.splitsOf(node).filter(({ beta }) => lower < beta && beta <= upper);
  }

  async step(query: Query, control: Control, outlook: Outlook): Promise<Bounds | undefined> {
    const { dispatcher, tree } = this;
    const { progress } = control;
    // The choice stands until a job reports, a worker comes or goes, or the query changes.
    const occasion = `${query.node.key} ${query.beta} ${dispatcher.slots} ${dispatcher.jobs}`;
    if (occasion !== this.chosenFor || this.running.size === 0) {
      const root = tree.explore(query);
      if (root?.moves) progress.setLong(query.title, this.shareDone(root));
      else progress.endLong();
      if (!root) return this.known(query.node);
      this.choose(root);
      this.chosenFor = occasion;
    }
    await this.advance(control, outlook);
    return tree.answers(query) ? this.known(query.node) : undefined;
  }

  conclude(node: Node, { progress }: Control): void {
    this.running.clear();
    progress.endLong();
    this.tree.derive(node);
  }

  /** The forecasts are Kalah's, and far too high for a game that is often decided in a few turns. This scales them down. */
  private get forecastScale(): number {
    const prior = this.dispatcher.testBudget;
    return Math.min(1, (prior + this.nodes) / (prior + this.expectedSoFar));
  }

  private shareDone({ node, beta, prospects }: OpenProbe): number {
    const { journal } = this.dispatcher;
    const spent = journal.nodes - (journal.splitOf(node, beta)?.nodesBefore ?? 0);
    return spent / (1 + spent + nodesLeft(prospects));
  }

  private choose(root: OpenProbe): void {
    const { dispatcher, rules, running, forecastScale } = this;
    const { slots, testBudget } = dispatcher;
    const isTooLarge = (probe: OpenProbe): boolean =>
      probe !== root && forecastScale * nodesLeft(probe.prospects) > TOO_LARGE.budgets * testBudget;
    const chosen = chooseProbes(root, slots, new Set(running.keys()), this.finished, isTooLarge);
    const jobFor = (probe: OpenProbe): ProbeJob => {
      const share = isTooLarge(probe) ? TOO_LARGE.glance : 1 / (chosen.length < slots ? HURRY : 1);
      const wanted = probe === root ? 0 : (EFFORT.share * forecastScale * nodesLeft(probe.prospects)) / testBudget;
      const effort = Math.ceil(testBudget * Math.max(EFFORT.least, Math.min(EFFORT.most, wanted)));
      const { node, beta } = probe;
      return { kind: "probe", rules, position: node.key, beta, budget: Math.ceil(share * testBudget), effort };
    };
    this.running = new Map(
      chosen.map((choice) => [
        choice.probe.name,
        running.get(choice.probe.name) ?? { job: jobFor(choice.probe), choice },
      ]),
    );
  }

  private async advance(control: Control, outlook: Outlook): Promise<void> {
    const running = new Map<Job, Choice>([...this.running.values()].map(({ job, choice }) => [job, choice]));
    const reports = await this.dispatcher.advance([...running.keys()], control, outlook);
    this.finished = [];
    for (const [job, { isTooDeep = false }] of reports) {
      const choice = running.get(job);
      this.isOverwhelmed ||= isTooDeep;
      if (!choice) continue;
      this.finished.push(choice);
      this.running.delete(choice.probe.name);
      if (this.tree.answers(choice.probe)) this.expectedSoFar += nodesLeft(choice.probe.prospects);
    }
  }
}
