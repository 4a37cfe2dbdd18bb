import { parsePosition } from "../../game/notation.js";
import type { RuleValues } from "../../game/rules.js";
import type { Control } from "../runtime/control.js";
import type { SearchContext } from "./context.js";
import { layerAllowance } from "./forecast.js";
import { type BoundRecord, betaAfter, edgesOf, type Node, nodeOf, type SplitRecord } from "./records.js";

/** A position on the path is split too if it has had this share of the budget. The work below it is not kept. */
const SPLIT_SHARE = 1 / 16;

/** Is the value of this position at least `beta`? After `budget` nodes the job comes back split. */
export interface TestJob {
  kind: "test";
  rules: RuleValues;
  position: string;
  beta: number;
  budget: number;
}

/** How the search that a job belongs to stands. It bears only on speed. */
export interface Outlook {
  /** The nodes to search before the caller is heard again. */
  stepNodes: number;
  /** The nodes that the whole search is expected to take, or 0 if it may yet be short. */
  expectedNodes: number;
}

export interface TestReport {
  records: (BoundRecord | SplitRecord)[];
  /** Set if the test met a line longer than a searcher can hold. */
  isTooDeep?: boolean;
}

/** Does one job on this machine, a step at a time, and builds the endgame table while that repays. */
export class TestRun {
  private readonly node: Node;
  private readonly nodesBefore: number;

  constructor(
    private readonly context: SearchContext,
    readonly job: TestJob,
  ) {
    const { prover } = context;
    this.node = nodeOf(parsePosition(job.position), "south");
    this.nodesBefore = prover.nodes;
    prover.abandon();
  }

  /** Adds a layer to the table, or searches for a while. Gives the report once the job is over. */
  async step(control: Control, { stepNodes, expectedNodes }: Outlook): Promise<TestReport | undefined> {
    const { prover, table, speedometer, exactScale, growsTable } = this.context;
    const { deadline } = control;
    const { position, beta, budget } = this.job;
    if (!deadline.expired) {
      const allowance = layerAllowance(prover.nodes, expectedNodes, deadline.secondsLeft * speedometer.nodesASecond);
      if (growsTable && table.seeds + 1 < this.node.seeds && table.nextCost <= allowance) {
        await table.grow(control);
        return undefined;
      }
      const test = { position: this.node.position, toMove: "south", beta, depth: exactScale.depth } as const;
      const result = await prover.run(
        test,
        table.seeds,
        control,
        Math.min(prover.nodes + stepNodes, this.nodesBefore + budget),
      );
      if (prover.isOverwhelmed) return { records: [], isTooDeep: true };
      if (result) {
        const bounds = result.bound >= beta ? { lower: result.bound, pit: result.pit } : { upper: result.bound };
        return { records: [{ kind: "leaf", position, ...bounds }] };
      }
    }
    const nodes = prover.nodes - this.nodesBefore;
    return nodes >= budget * (deadline.expired ? SPLIT_SHARE : 1) ? { records: this.split() } : undefined;
  }

  /** Each position on the paused search's path with its order of moves, and a leaf for each move that is finished. */
  private split(): TestReport["records"] {
    const { prover } = this.context;
    const leaves: [Node, Pick<BoundRecord, "lower" | "upper">][] = [];
    const splits: SplitRecord[] = [];
    let { node } = this;
    let { beta } = this.job;
    for (const { order, open, boundOf } of prover.path(SPLIT_SHARE * this.job.budget)) {
      const edges = edgesOf(this.job.rules, node);
      splits.push({ kind: "split", position: node.key, beta, order });
      for (const { pit, gain, again, child } of edges) {
        if (!child || open.includes(pit)) continue;
        leaves.push([child, again ? { upper: boundOf(pit) - gain } : { lower: gain - boundOf(pit) }]);
      }
      const inHand = edges.find(({ pit }) => pit === open[0]);
      if (!inHand?.child) break;
      [node, beta] = [inHand.child, betaAfter(inHand, beta)];
    }
    const records = leaves.map(([{ key, position }, bounds]): BoundRecord => {
      const pit = bounds.lower === undefined ? undefined : prover.provenPit(position, bounds.lower);
      return { kind: "leaf", position: key, ...bounds, pit };
    });
    return [...records, ...splits];
  }
}
