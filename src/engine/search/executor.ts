import { parsePosition } from "../../game/notation.js";
import type { RuleValues } from "../../game/rules.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { type BoundRecord, edgesOf, type Node, nodeOf, type SplitRecord } from "../proof/bounds.js";
import { layerBudget } from "../proof/forecast.js";
import { Estimate } from "./estimate.js";
import type { SearchTables } from "./tables.js";

/** Each depth of an estimate takes about as long as all before it, so none is begun past this share of the effort. */
const LAST_START = 1 / 2;

/** Is the value of this position at least `beta`? After `budget` nodes the job comes back split. */
export interface ProbeJob {
  kind: "probe";
  rules: RuleValues;
  position: string;
  beta: number;
  budget: number;
  /** The nodes to spend on estimating its moves, if it is split. */
  effort?: number;
}

/** How the search that a job belongs to stands. It bears only on speed. */
export interface Outlook {
  /** The nodes to search before the caller is heard again. */
  stepNodes: number;
  /** The nodes that the whole search is expected to take, or 0 if it may yet be short. */
  expectedNodes: number;
}

export interface ProbeReport {
  records: (BoundRecord | SplitRecord)[];
  /** Set if the test met a line longer than a searcher can hold. */
  isTooDeep?: boolean;
}

/** A job whose budget is spent: the moves that it finished, and the estimate of the others. */
interface Splitting {
  leaves: BoundRecord[];
  pitInHand: number;
  estimate: Estimate;
  nodesBefore: number;
}

/** Does one job on this machine, a step at a time, and builds the endgame table while that repays. */
export class TestRun {
  private readonly node: Node;
  private readonly nodesBefore: number;
  private splitting: Splitting | undefined;

  constructor(
    private readonly context: SearchTables,
    readonly job: ProbeJob,
  ) {
    const { prover } = context;
    this.node = nodeOf(parsePosition(job.position), "south");
    this.nodesBefore = prover.nodes;
    prover.abandon();
  }

  /** Adds a layer to the table, or searches for a while. Gives the report once the job is over. */
  async step(control: Control, { stepNodes, expectedNodes }: Outlook): Promise<ProbeReport | undefined> {
    if (this.splitting) return this.estimateMoves(this.splitting, control, stepNodes);
    const { prover, table, speedometer, exactScale, growsTable } = this.context;
    const { deadline } = control;
    const { position, beta, budget } = this.job;
    const mostCost = layerBudget(prover.nodes, expectedNodes, deadline.secondsLeft * speedometer.nodesASecond);
    if (growsTable && table.seeds + 1 < this.node.seeds && table.nextCost <= mostCost) {
      await table.grow(control);
      return undefined;
    }
    const test = { position: this.node.position, toMove: "south", beta, depth: exactScale.depth } as const;
    const stopAt = this.nodesBefore + budget;
    const result = await prover.run(test, table.seeds, control, Math.min(prover.nodes + stepNodes, stopAt));
    if (prover.isOverwhelmed) return { records: [], isTooDeep: true };
    if (result) {
      const bounds = result.bound >= beta ? { lower: result.bound, pit: result.pit } : { upper: result.bound };
      return { records: [{ kind: "leaf", position, ...bounds }] };
    }
    if (prover.nodes >= stopAt) this.splitting = this.beginSplit();
    return undefined;
  }

  private beginSplit(): Splitting {
    const { context, node, job } = this;
    const { prover } = context;
    const { pitInHand } = prover;
    // All are read before the first `provenPit`, which ends the paused test.
    const moves = edgesOf(job.rules, node).map((edge) => ({ ...edge, bound: prover.boundOf(edge.pit) }));
    const leaves = moves.flatMap(({ gain, again, child, bound }): BoundRecord[] => {
      if (!child || bound === undefined) return [];
      if (bound >= job.beta) throw new Contradiction(`a move of ${node.key} both passes a test and leaves it open`);
      const leaf = { kind: "leaf", position: child.key } as const;
      if (again) return [{ ...leaf, upper: bound - gain }];
      return [{ ...leaf, lower: gain - bound, pit: prover.provenPit(child.position, gain - bound) }];
    });
    const state = { rules: { variant: "standard", ...job.rules }, position: node.position, toMove: "south" } as const;
    const order = moves.filter(({ bound }) => bound === undefined).map(({ pit }) => pit);
    return {
      leaves,
      pitInHand,
      estimate: new Estimate(context, state, { order, also: order }),
      nodesBefore: context.splitNodes,
    };
  }

  private async estimateMoves(
    { leaves, pitInHand, estimate, nodesBefore }: Splitting,
    control: Control,
    stepNodes: number,
  ): Promise<ProbeReport | undefined> {
    const { context } = this;
    const { position, beta, effort = 0 } = this.job;
    const before = context.estimator.nodes;
    const isDeeper = await estimate.deepen(control, stepNodes);
    context.splitNodes += context.estimator.nodes - before;
    if (!isDeeper || (estimate.canDeepen && context.splitNodes - nodesBefore < LAST_START * effort)) return undefined;
    const { moves: estimated, scale } = estimate.finished;
    const moves = estimated.toSorted(
      (a, b) => Number(b.move.pit === pitInHand) - Number(a.move.pit === pitInHand) || b.belief - a.belief,
    );
    const [order, estimates] = [moves.map(({ move }) => move.pit), moves.map(({ belief }) => belief / scale.unit)];
    return { records: [...leaves, { kind: "split", position, beta, order, estimates }] };
  }
}
