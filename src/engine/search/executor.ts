import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { type BoundRecord, edgesOf, type Node, nodeAt, stateAt } from "../proof/bounds.js";
import { layerBudget } from "../proof/forecast.js";
import type { Executor, Findings, Job, Outlook, ProbeJob, Report } from "../proof/job.js";
import { Estimate } from "./estimate.js";
import type { SearchTables } from "./tables.js";

/** Each depth of an estimate takes about as long as all before it, so none is begun past this share of the effort. */
const LAST_START = 1 / 2;

const NO_OUTLOOK: Outlook = { stepNodes: 500_000, expectedNodes: 0 };

/** A job whose budget is spent: the moves that it finished, and the estimate of the others. */
interface Splitting {
  leaves: BoundRecord[];
  pitInHand: number;
  estimate: Estimate;
  nodesBefore: number;
}

/** Does probe jobs on this machine, one at a time and a step at a time, and builds the endgame table while that repays. */
export class ProbeExecutor implements Executor {
  readonly slots = 1;
  readonly isRemote = false;

  private job: ProbeJob | undefined;
  /** What the job in hand has taken. */
  private nodes = 0;
  private splitting: Splitting | undefined;

  constructor(private readonly tables: SearchTables) {}

  async advance([job]: readonly Job[], control: Control, outlook = NO_OUTLOOK): Promise<Map<Job, Report>> {
    if (job?.kind !== "probe") return new Map();
    if (job !== this.job) {
      [this.job, this.nodes, this.splitting] = [job, 0, undefined];
      this.tables.exact.abandon();
    }
    const { counters } = control;
    const before = counters.nodes;
    const findings = await (this.splitting
      ? this.estimateMoves(job, this.splitting, control, outlook)
      : this.search(job, control, outlook));
    this.nodes += counters.nodes - before;
    if (!findings) return new Map();
    counters.jobs++;
    this.job = undefined;
    return new Map([[job, { ...findings, nodes: this.nodes }]]);
  }

  /** Adds a layer to the table, or searches for a while. */
  private async search(job: ProbeJob, control: Control, outlook: Outlook): Promise<Findings | undefined> {
    const { exact, table, speedometer, kernel } = this.tables;
    const { position, beta, budget } = job;
    const node = nodeAt(job);
    const affordable = control.deadline.secondsLeft * speedometer.nodesASecond;
    const mostCost = layerBudget(exact.nodes, outlook.expectedNodes, affordable);
    if (kernel.tuning.growsTable && table.seeds + 1 < node.seeds && table.nextCost <= mostCost) {
      await table.grow(control);
      return undefined;
    }
    const spentAt = exact.nodes + budget - this.nodes;
    const stopAt = Math.min(exact.nodes + outlook.stepNodes, spentAt);
    const result = await exact.run({ node, beta }, { depth: kernel.EXACT, tableSeeds: table.seeds, stopAt }, control);
    if (exact.isOverwhelmed) return { records: [], isTooDeep: true };
    if (result) {
      const bounds = result.bound >= beta ? { lower: result.bound, pit: result.pit } : { upper: result.bound };
      return { records: [{ kind: "leaf", position, ...bounds }] };
    }
    if (exact.nodes >= spentAt) this.splitting = this.beginSplit(job, node);
    return undefined;
  }

  private beginSplit(job: ProbeJob, node: Node): Splitting {
    const { tables } = this;
    const { exact } = tables;
    const { pitInHand } = exact;
    // All are read before the first `provenPit`, which ends the paused probe.
    const moves = edgesOf(job.rules, node).map((edge) => ({ ...edge, bound: exact.boundOf(edge.pit) }));
    const leaves = moves.flatMap(({ gain, again, child, bound }): BoundRecord[] => {
      if (!child || bound === undefined) return [];
      if (bound >= job.beta) throw new Contradiction(`a move of ${node.key} both passes a probe and leaves it open`);
      const leaf = { kind: "leaf", position: child.key } as const;
      if (again) return [{ ...leaf, upper: bound - gain }];
      return [{ ...leaf, lower: gain - bound, pit: exact.provenPit(child.position, gain - bound) }];
    });
    const order = moves.filter(({ bound }) => bound === undefined).map(({ pit }) => pit);
    return {
      leaves,
      pitInHand,
      estimate: new Estimate(tables, stateAt(job.rules, job.position), { order, also: order }),
      nodesBefore: tables.estimator.nodes,
    };
  }

  private async estimateMoves(
    { position, beta, effort = 0 }: ProbeJob,
    { leaves, pitInHand, estimate, nodesBefore }: Splitting,
    control: Control,
    { stepNodes }: Outlook,
  ): Promise<Findings | undefined> {
    const isDeeper = await estimate.deepen(control, stepNodes);
    const spent = this.tables.estimator.nodes - nodesBefore;
    if (!isDeeper || (estimate.canDeepen && spent < LAST_START * effort)) return undefined;
    const { moves: estimated, scale } = estimate.finished;
    const moves = estimated.toSorted(
      (a, b) => Number(b.move.pit === pitInHand) - Number(a.move.pit === pitInHand) || b.belief - a.belief,
    );
    const [order, estimates] = [moves.map(({ move }) => move.pit), moves.map(({ belief }) => belief / scale.unit)];
    return { records: [...leaves, { kind: "split", position, beta, order, estimates }] };
  }
}
