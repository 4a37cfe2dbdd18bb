import type { RuleValues } from "../../game/rules.js";
import type { Book } from "./book.js";
import type { Node, Probe } from "./bounds.js";
import { type Choice, chooseProbes } from "./frontier.js";
import type { Job, JobContext, ProbeJob, Report } from "./job.js";
import { type OpenProbe, ProofTree } from "./proof-tree.js";
import { nodesLeft } from "./prospects.js";

/** The coordinator chooses moves better than the kernel does, so jobs stay short however long the proof is. */
const JOB_SHRINK = 3;
/** A short proof has shorter ones still: a job gets this share of the work so far, and at least this share of a full job. */
const EARLY = { share: 1 / 100, least: 1 / 12 };
/** With more workers than this, jobs grow so that the coordinator keeps up. */
const EASY_SLOTS = 64;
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
export class Coordinator {
  /** Set once a probe has met a line longer than a searcher can hold. */
  isOverwhelmed = false;
  readonly tree: ProofTree;

  private running = new Map<string, { job: ProbeJob; choice: Choice }>();
  /** The probes that have just reported. Their workers are free, and have those tables warm. */
  private finished: Choice[] = [];
  private chosenFor = "";
  /** What the jobs took, and what was expected of those that answered their probe. */
  private readonly soFar = { nodes: 0, expected: 0 };

  constructor(
    private readonly rules: RuleValues,
    readonly context: JobContext,
    book?: Pick<Book, "find">,
  ) {
    this.tree = new ProofTree(context.journal, rules, context.control.counters, book);
  }

  /** The jobs to work on now for this probe: none if it is answered. `title` is for progress reports, and `foreseen` gives the probes to come. */
  jobsFor(probe: Probe, title: string, foreseen: () => Probe[] = () => []): ProbeJob[] {
    const { executor, control } = this.context;
    // The choice stands until a job reports, a worker comes or goes, or the probe changes.
    const occasion = `${probe.node.key} ${probe.beta} ${executor.slots} ${control.counters.jobs}`;
    if (occasion !== this.chosenFor || this.running.size === 0) {
      const root = this.tree.explore(probe);
      if (root?.moves) control.progress.setLong(title, this.shareDone(root));
      else control.progress.endLong();
      if (!root) return [];
      // Until a job has come back, the whole search may be over in a moment.
      const isShared = executor.slots > 1 && this.soFar.nodes > 0;
      this.choose(root, isShared ? foreseen().flatMap((next) => this.tree.explore(next) ?? []) : []);
      this.chosenFor = occasion;
    }
    return [...this.running.values()].map(({ job }) => job);
  }

  take(reports: Map<Job, Report>): void {
    this.context.journal.take(reports.values());
    this.finished = [];
    for (const [name, { job, choice }] of this.running) {
      const report = reports.get(job);
      if (!report) continue;
      this.isOverwhelmed ||= report.isTooDeep === true;
      this.finished.push(choice);
      this.running.delete(name);
      this.soFar.nodes += report.nodes;
      if (this.tree.answers(choice.probe)) this.soFar.expected += nodesLeft(choice.probe.prospects);
    }
  }

  /** Records what follows for this node from the bounds after its moves, and drops the work in hand. */
  conclude(node: Node): void {
    this.running.clear();
    this.isOverwhelmed = false;
    this.context.control.progress.endLong();
    this.tree.derive(node);
  }

  private shareDone({ node, beta, prospects }: OpenProbe): number {
    const { journal } = this.context;
    const spent = journal.nodes - (journal.splitOf(node, beta)?.nodesBefore ?? 0);
    return spent / (1 + spent + nodesLeft(prospects));
  }

  private choose(root: OpenProbe, later: OpenProbe[]): void {
    const { rules, running, soFar } = this;
    const { slots } = this.context.executor;
    const full = (this.context.tuning.jobNodes / JOB_SHRINK) * Math.max(1, slots / EASY_SLOTS);
    const budget = Math.ceil(Math.min(full, Math.max(EARLY.least * full, EARLY.share * this.context.journal.nodes)));
    // The forecasts are Kalah's, and far too high for a game that is often decided in a few turns.
    const forecastScale = Math.min(1, (budget + soFar.nodes) / (budget + soFar.expected));
    const budgetsIn = (probe: OpenProbe): number =>
      probe === root ? 0 : (forecastScale * nodesLeft(probe.prospects)) / budget;
    const isTooLarge = (probe: OpenProbe): boolean => budgetsIn(probe) > TOO_LARGE.budgets;
    const chosen = chooseProbes([root, ...later], slots, new Set(running.keys()), this.finished, isTooLarge);
    const jobFor = (probe: OpenProbe): ProbeJob => {
      const share = isTooLarge(probe) ? TOO_LARGE.glance : 1 / (chosen.length < slots ? HURRY : 1);
      const effort = Math.ceil(budget * Math.max(EFFORT.least, Math.min(EFFORT.most, EFFORT.share * budgetsIn(probe))));
      const { node, beta } = probe;
      return { kind: "probe", rules, position: node.key, beta, budget: Math.ceil(share * budget), effort };
    };
    this.running = new Map(
      chosen.map((choice) => [
        choice.probe.name,
        running.get(choice.probe.name) ?? { job: jobFor(choice.probe), choice },
      ]),
    );
  }
}
