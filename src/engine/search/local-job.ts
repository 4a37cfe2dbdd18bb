import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { tableBudget } from "../effort.js";
import type { ProbeJob, Report } from "../schedule/job.js";
import { type BoundRecord, edgesOf, type Node, nodeAt, stateAt } from "../store/bounds.js";
import type { SearchContext } from "./context.js";
import { Estimate } from "./estimate.js";

/** The search pauses after this many nodes, to see whether the endgame table should grow. */
export const MAX_RUN_NODES = 500_000;

/**
 * One job, run on this machine. It reports a bound that answers its probe or, if the budget runs out first, a split.
 * On the way it grows the endgame table, while that saves more than it costs.
 */
export class LocalJob {
  private readonly node: Node;
  private nodes = 0;

  constructor(
    private readonly context: SearchContext,
    readonly job: ProbeJob,
  ) {
    this.node = nodeAt(job);
    context.exact.abandon();
  }

  /** Gives the report, or nothing if `maxNodes` or the deadline come first. It can then be run again to go on. */
  async run(control: Control, maxNodes = Number.POSITIVE_INFINITY): Promise<Report | undefined> {
    const { node, job } = this;
    const { exact, tablebase, speedometer, kernel } = this.context;
    const { position, beta, budget } = job;
    const { deadline } = control;
    const pauseAt = this.nodes + maxNodes;
    while (this.nodes < budget) {
      if (deadline.expired || this.nodes >= pauseAt) return undefined;
      const affordable = deadline.secondsLeft * speedometer.nodesASecond;
      const maxCost = tableBudget(exact.nodes, job.expectedNodes, affordable, kernel.tuning);
      if (tablebase.seeds + 1 < node.seeds && tablebase.nextCost <= maxCost) {
        await tablebase.grow(control);
        continue;
      }
      const before = exact.nodes;
      const stopAt = before + Math.min(MAX_RUN_NODES, Math.min(budget, pauseAt) - this.nodes);
      const result = await exact.run(
        { node, beta },
        { depth: kernel.EXACT, tableSeeds: tablebase.seeds, stopAt },
        control,
      );
      this.nodes += exact.nodes - before;
      if (exact.isTooDeep) return { records: [], nodes: this.nodes, isTooDeep: true };
      if (!result) continue;
      const bounds = result.bound >= beta ? { lower: result.bound, pit: result.pit } : { upper: result.bound };
      return { records: [{ kind: "leaf", position, ...bounds }], nodes: this.nodes };
    }
    return this.split(control);
  }

  /** Reports the moves that the paused probe has refuted, and an estimate of each of the others. */
  private async split(control: Control): Promise<Report> {
    const { context, node } = this;
    const { exact, estimator } = context;
    const { rules, position, beta, estimateNodes } = this.job;
    // All of this is read before the first `provenPit`, which ends the paused probe.
    const { currentPit } = exact;
    const moves = edgesOf(rules, node).map((edge) => ({ ...edge, bound: exact.boundOf(edge.pit) }));
    const leaves = moves.flatMap(({ gain, again, child, bound }): BoundRecord[] => {
      if (!child || bound === undefined) return [];
      if (bound >= beta) throw new Contradiction(`a move of ${position} both passes a probe and leaves it open`);
      const leaf = { kind: "leaf", position: child.key } as const;
      if (again) return [{ ...leaf, upper: bound - gain }];
      return [{ ...leaf, lower: gain - bound, pit: exact.provenPit(child.position, gain - bound) }];
    });
    const open = moves.filter(({ bound }) => bound === undefined).map(({ pit }) => pit);
    const estimate = new Estimate(context, stateAt(rules, position), { order: open, also: open });
    const before = estimator.nodes;
    // Each depth takes about as long as all before it, so none is begun once half the nodes are spent.
    while (
      (await estimate.deepen(control, Number.POSITIVE_INFINITY)) &&
      estimate.canDeepen &&
      estimator.nodes - before < estimateNodes / 2
    );
    const { moves: estimated, scale } = estimate.finished;
    const ranked = estimated.toSorted(
      (a, b) => Number(b.move.pit === currentPit) - Number(a.move.pit === currentPit) || b.belief - a.belief,
    );
    const [order, estimates] = [ranked.map(({ move }) => move.pit), ranked.map(({ belief }) => belief / scale.unit)];
    return {
      records: [...leaves, { kind: "split", position, beta, order, estimates }],
      nodes: this.nodes + estimator.nodes - before,
    };
  }
}
