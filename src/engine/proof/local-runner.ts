import { parsePosition } from "../../game/notation.js";
import { pitCount } from "../../game/position.js";
import { gameKey, type RuleValues } from "../../game/rules.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { type Outlook, type ProbeJob, TestRun } from "../search/executor.js";
import { SearchTables } from "../search/tables.js";
import { countTurns } from "../turn/count-job.js";
import { TurnContext } from "../turn/turn-context.js";
import type { RuntimeLoader } from "../wasm/runtime.js";
import type { TableStore } from "../wasm/table-store.js";
import type { Executor, Job, Report } from "./job.js";
import type { TurnJob, TurnReport } from "./turn-jobs.js";

const NO_OUTLOOK: Outlook = { stepNodes: 500_000, expectedNodes: 0 };

/** What the memory is laid out for: one of the two searches, of one game. */
type Tenant = { name: string; nodes(): number } & ({ context: SearchTables } | { turns: TurnContext });

/** Does jobs one at a time on this machine's threads. Its tables stay warm from each job to the next. */
export class LocalRunner implements Executor {
  readonly slots = 1;
  readonly isRemote = false;

  private tenant: Tenant | undefined;
  private earlierNodes = 0;
  private run: { probe: TestRun; nodesBefore: number } | undefined;

  constructor(
    private readonly loader: RuntimeLoader,
    private readonly tableStore?: TableStore,
  ) {}

  get nodes(): number {
    return this.earlierNodes + (this.tenant?.nodes() ?? 0);
  }

  /** The context that is loaded, if the two-player search ran last. */
  get context(): SearchTables | undefined {
    return this.tenant && "context" in this.tenant ? this.tenant.context : undefined;
  }

  async contextFor(rules: RuleValues, pits: number): Promise<SearchTables> {
    const name = gameKey(rules, pits);
    if (this.tenant?.name === name && this.context) return this.context;
    this.forget();
    const context = new SearchTables(await this.loader.load(rules, pits), this.tableStore);
    const { prover } = context;
    this.tenant = { name, context, nodes: () => prover.nodes + context.splitNodes };
    return context;
  }

  /** Drops the tables, as after an error that may have left them wrong. */
  forget(): void {
    this.earlierNodes = this.nodes;
    this.tenant = undefined;
    this.run = undefined;
  }

  /** Drops what the first-turn search has learnt, so that the next does not depend on what came before. */
  forgetTurn(): void {
    if (this.tenant && "turns" in this.tenant) this.tenant.turns.forget();
  }

  async advance([job]: readonly Job[], control: Control, outlook = NO_OUTLOOK): Promise<[Job, Report][]> {
    if (!job) return [];
    if (job.kind === "probe") return this.advanceTest(job, control, outlook);
    const nodesBefore = this.nodes;
    const report = await this.doTurn(job, control);
    return [[job, Object.assign(report, { nodes: this.nodes - nodesBefore })]];
  }

  private async advanceTest(job: ProbeJob, control: Control, outlook: Outlook): Promise<[Job, Report][]> {
    if (this.run?.probe.job !== job) {
      const context = await this.contextFor(job.rules, pitCount(parsePosition(job.position)));
      this.run = { probe: new TestRun(context, job), nodesBefore: this.nodes };
    }
    const { probe, nodesBefore } = this.run;
    const report = await probe.step(control, outlook);
    if (!report) return [];
    this.run = undefined;
    return [[job, { ...report, nodes: this.nodes - nodesBefore }]];
  }

  private async doTurn(job: TurnJob, control: Control): Promise<TurnReport> {
    const turns = await this.turnsFor(job.rules, pitCount(parsePosition(job.position)));
    const { walk } = turns;
    const lines = turns.at(job.position);
    if (job.kind === "lines") return lines.carryOn(job, control);
    if (job.kind === "ties") return lines.listTies(job, control);
    if (job.part) {
      const { deadline } = control;
      const { size } = await walk.level(Number.POSITIVE_INFINITY, job.part.depth, control);
      if (deadline.expired) return { records: [] };
      if (size !== job.part.size)
        throw new Contradiction(`depth ${job.part.depth} has ${size} choice points, not ${job.part.size}`);
    }
    return job.kind === "pass" ? lines.runPass(job, control) : countTurns(walk, job, control);
  }

  private async turnsFor(rules: RuleValues, pits: number): Promise<TurnContext> {
    const name = gameKey(rules, pits);
    if (this.tenant?.name === name && "turns" in this.tenant) return this.tenant.turns;
    this.forget();
    const turns = new TurnContext(await this.loader.load(rules, pits));
    const { walk } = turns;
    this.tenant = { name, turns, nodes: () => walk.nodes };
    return turns;
  }
}
