import type { Control } from "../control.js";
import { type Effort, isTooLarge, probeBudget, scheduledBudget } from "../effort.js";
import type { Probe } from "../store/bounds.js";
import type { ProvenBounds } from "../store/proven.js";
import { chooseLeaves, type Leaf } from "./frontier.js";
import type { ProbeJob } from "./job.js";
import { nodesLeft } from "./proof-numbers.js";
import { type OpenProbe, openTree } from "./proof-tree.js";
import type { JobRunner } from "./runner.js";

/** A probe that the root driver wants answered. */
export interface ProbeTask {
  probe: Probe;
  /** The nodes that the whole proof is expected to take, or 0 if it may yet be short. */
  expectedNodes: number;
  /** Nodes that are not in the journal, but count as work so far when a budget is set. */
  otherNodes?: number;
  /** The probes that are likely to follow it, for workers that would otherwise wait. */
  later?(): Probe[];
}

/** The job for a probe, with the usual budget. */
export function probeJob(
  { rules, journal }: ProvenBounds,
  { node, beta }: Probe,
  { expectedNodes, otherNodes = 0 }: ProbeTask,
  workers: number,
  effort: Effort,
): ProbeJob {
  const budget = probeBudget(journal.nodes + otherNodes, effort);
  const estimateNodes = Math.ceil(effort.splitEstimate * budget);
  return {
    kind: "probe",
    rules,
    position: node.key,
    beta,
    budget,
    estimateNodes,
    expectedNodes: expectedNodes / workers,
  };
}

/**
 * Answers a probe that is too large for one job. A probe that outgrows its budget is split into probes of its moves, and
 * those in turn. The leaves of that tree are the jobs, and their bounds are backed up to answer the root.
 */
export class Scheduler {
  private running = new Map<string, { job: ProbeJob; leaf: Leaf }>();
  /** The leaves that have just reported. Their workers are the ones that are free. */
  private finished: Leaf[] = [];
  private chosenFor = "";
  /** The `expectedNodes` for which the workers were last told to build their endgame tables. */
  private preparedFor = 0;
  /** The nodes that the jobs took, and those that were forecast for the jobs that answered their probes. */
  private readonly soFar = { nodes: 0, forecast: 0 };

  constructor(
    private readonly proven: ProvenBounds,
    private readonly runner: Pick<JobRunner<ProbeJob>, "slots" | "queue" | "advance">,
    private readonly effort: Effort,
  ) {}

  /** How many nodes the jobs have taken for each that was forecast. `prior` nodes are added to both, so that a few jobs do not move it far from 1. */
  overrun(prior = this.effort.jobNodes): number {
    return (prior + this.soFar.nodes) / (prior + this.soFar.forecast);
  }

  /** Works towards the probe's answer for about one job. `isTooDeep` says that a job met a line too long to search. */
  async advance(task: ProbeTask, control: Control): Promise<{ isTooDeep: boolean }> {
    const { proven, runner, soFar } = this;
    const { node, beta } = task.probe;
    // The choice of jobs stands until one reports, a worker comes or goes, or the probe changes.
    const occasion = `${node.key} ${beta} ${runner.slots} ${control.counters.jobs}`;
    if (occasion !== this.chosenFor) {
      const root = openTree(proven, task.probe);
      if (!root) return { isTooDeep: false };
      this.choose(root, task);
      this.chosenFor = occasion;
    }
    const reports = await runner.advance(
      [...this.running.values()].map(({ job }) => job),
      control,
    );
    this.finished = [];
    for (const [name, { job, leaf }] of this.running) {
      const report = reports.get(job);
      if (!report) continue;
      this.finished.push(leaf);
      this.running.delete(name);
      soFar.nodes += report.nodes;
      if (proven.answers(leaf.probe)) soFar.forecast += nodesLeft(leaf.probe.numbers);
    }
    return { isTooDeep: [...reports.values()].some(({ isTooDeep }) => isTooDeep) };
  }

  private choose(root: OpenProbe, task: ProbeTask): void {
    const { proven, running, soFar, effort } = this;
    const { slots, queue } = this.runner;
    const usual = probeJob(proven, root, task, slots, effort);
    // The forecasts are fitted to Kalah, and are scaled down for a game whose jobs turn out smaller.
    const scale = Math.min(1, this.overrun(usual.budget));
    const sizeOf = (probe: OpenProbe): number => (probe === root ? 0 : scale * nodesLeft(probe.numbers));
    const mustSplit = (probe: OpenProbe): boolean => isTooLarge(sizeOf(probe), usual.budget, effort);
    // Until a job has come back, the whole search may be over in a moment.
    const later = slots > 1 && soFar.nodes > 0 ? (task.later?.() ?? []) : [];
    const roots = [root, ...later.flatMap((probe) => openTree(proven, probe) ?? [])] as const;
    const leaves = chooseLeaves(roots, slots, running, this.finished, mustSplit);
    const jobFor = ({ probe }: Leaf): ProbeJob => ({
      ...usual,
      position: probe.node.key,
      beta: probe.beta,
      budget: scheduledBudget(sizeOf(probe), usual.budget, effort),
    });
    this.running = new Map(
      leaves.map((leaf) => [leaf.probe.name, running.get(leaf.probe.name) ?? { job: jobFor(leaf), leaf }]),
    );
    if (usual.expectedNodes <= 2 * this.preparedFor) return;
    // Idle workers get an empty job, so that they all build their endgame tables now and not one after another.
    this.preparedFor = usual.expectedNodes;
    for (let idle = leaves.length; idle < slots; idle++)
      queue?.run({ call: "job", job: { ...usual, budget: 1 } }, {}).catch(() => {});
  }
}
