import { sum } from "../../game/position.js";
import { ruleValuesOf } from "../../game/rules.js";
import type { Control } from "../control.js";
import { within } from "../control.js";
import type { Lines, Request } from "../request.js";
import type { PassJob } from "../schedule/job.js";
import { runInParts, walkBudget } from "../schedule/parts.js";
import { JobRunner, type Queue } from "../schedule/runner.js";
import type { Journal } from "../store/journal.js";
import { UNLIMITED } from "../store/line.js";
import type { PassPlan, TreeLevel } from "../store/turn-records.js";
import { Beam } from "./beam.js";
import { meetingNodes, nextDepthOf, nodesDownTo } from "./growth.js";
import { KnownLines } from "./known-lines.js";
import type { LineState } from "./line-state.js";
import type { Perimeter } from "./perimeter.js";
import { passOf, type TurnSearcher } from "./searcher.js";
import { listTies } from "./ties.js";
import type { PassResult } from "./walk.js";

/** The beam's nodes for each node of a proof pass. It is `min` while the best line is at most `nearMoves` longer than the proven minimum, and grows beyond that. */
const BEAM_SHARE = { min: 0.2, max: 5, nearMoves: 12, growth: 1.35 };
/** Once the best line is at most this many moves longer than the proven minimum, one pass covers the whole gap. */
const LAST_PASS_MOVES = 13;

function describePass({ limit }: PassPlan): string {
  return `trying every line${limit < UNLIMITED ? ` of up to ${limit} moves` : ""}`;
}

/**
 * Searches for the shortest and the highest-scoring line, by two kinds of pass in turn.
 *
 * A proof pass tries every line up to some length: forwards to some depth, and from there only through the perimeter.
 * A beam pass tries only the most promising lines, and so gives a good line long before the proof does.
 */
export class LineSearch {
  private readonly known: KnownLines;
  private readonly perimeter: Perimeter;
  private readonly beam: Beam;
  private readonly runner: JobRunner<PassJob>;
  /** The request's nodes that the journal already accounts for. */
  private recordedNodes: number;

  constructor(
    private readonly query: Request<"findLines">,
    private readonly searcher: TurnSearcher,
    journal: Journal,
    private readonly control: Control,
    queue?: Queue,
  ) {
    this.known = new KnownLines(query, journal);
    this.perimeter = searcher.begin(this.known.position);
    this.beam = new Beam(searcher.walk);
    this.runner = new JobRunner(journal, (job, part) => searcher.run(job, part), queue);
    this.recordedNodes = control.counters.nodes;
    control.counters.fromJournal ||= journal.recalls(this.known.position);
  }

  async run(): Promise<void> {
    const { control, known, query } = this;
    const { shortest, max } = known;
    // Neither search may take all of the other's time.
    if (shortest && max) await this.search(shortest, within(control, control.deadline.secondsLeft / 2));
    if (max) await this.search(max, control);
    if (shortest) await this.search(shortest, control);
    for (const state of query.all ? [max, shortest] : []) {
      if (!state?.proven || !state.best || control.deadline.expired) continue;
      known.ties.set(state, await listTies(query, state, this.searcher.walk, this.perimeter, control));
    }
  }

  answer(): Lines {
    return this.known.answer();
  }

  /** About how many nodes it takes to finish the next pass, or part of one. Every run has to list the perimeter again. */
  nodesToNextRecord(): number {
    return this.perimeter.plannedNodes + walkBudget(this.runner, this.searcher.kernel.tuning);
  }

  private async search(state: LineState, control: Control): Promise<void> {
    const { walk, kernel } = this.searcher;
    const { smallTree } = kernel.tuning;
    const { deadline, counters } = control;
    const isDone = (): boolean => state.proven || (this.query.anyLength === true && state.lengthToBeat < UNLIMITED);
    // Most trees are small enough to walk whole. This runs even with no time left, so that there is a line to give.
    if (!isDone() && state.levels.length === 1 && smallTree > 0) {
      const plan = state.plan(UNLIMITED);
      const pass = Object.assign(passOf(plan), { table: { nodes: smallTree / 4, depth: UNLIMITED } });
      this.perimeter.apply(0);
      this.record(state, plan, await walk.runIfSmall(pass, control));
    }
    let resumed = isDone() ? undefined : this.known.unfinished(state);
    for (let owedToBeam = 0; !isDone() && !deadline.expired; resumed = undefined) {
      const before = counters.nodes;
      this.perimeter.aimAt(state);
      if (owedToBeam > 0) {
        await this.runBeam(state, control);
        owedToBeam -= Math.max(1, counters.nodes - before);
        continue;
      }
      if (resumed?.part)
        await this.runInParts(
          state,
          { ...state.plan(resumed.limit, resumed.back, resumed.backScore), floor: resumed.floor },
          resumed.part,
          control,
        );
      else await this.runProofPass(state, control);
      const { min, max, nearMoves, growth } = BEAM_SHARE;
      const share = Math.min(max, min * growth ** Math.max(0, state.lengthToBeat - state.leastMoves - nearMoves));
      if (sum(state.levels) > smallTree) owedToBeam += share * (counters.nodes - before);
    }
  }

  private async runBeam(state: LineState, control: Control): Promise<void> {
    const isReached = state.lengthToBeat < UNLIMITED;
    const plan = state.plan(state.lengthToBeat - 1);
    this.perimeter.apply(isReached ? this.perimeter.moves : 0);
    await this.beam.run(passOf(plan, 0, { leastMoves: state.headStart.leastMoves }), isReached, control);
    this.record(state, plan);
  }

  /** Grows the perimeter if that would shorten the next proof pass by more than it costs, and otherwise runs that pass. */
  private async runProofPass(state: LineState, control: Control): Promise<void> {
    const { perimeter, runner } = this;
    const { walk, kernel } = this.searcher;
    const { smallTree, backwardShare } = kernel.tuning;
    const { levels, leastMoves, lengthToBeat } = state;
    const budget = walkBudget(runner, kernel.tuning);
    const usual = nextDepthOf(levels);
    const isLast = lengthToBeat < UNLIMITED && lengthToBeat - leastMoves <= LAST_PASS_MOVES && usual.nodes > smallTree;
    const forwardNodes = (back: number): number =>
      isLast ? Math.min(nodesDownTo(levels, lengthToBeat - back), meetingNodes(this.query, state.goal)) : usual.nodes;
    if (usual.depth < UNLIMITED && usual.nodes > smallTree) {
      // Every worker of a large pass lists the perimeter for itself, so the more there are, the smaller it should be.
      const share = backwardShare / (forwardNodes(perimeter.moves) > budget ? runner.slots : 1);
      if (await perimeter.growFor(forwardNodes, share, lengthToBeat - levels.length + 1, control)) return;
    }
    // An earlier run may have had a larger perimeter, so the pass is made long enough to add to what is known.
    const { depth, nodes } = nextDepthOf(levels, (isLast ? lengthToBeat : leastMoves) - perimeter.moves);
    const back = depth === UNLIMITED ? 0 : perimeter.moves;
    const plan = state.plan(Math.min(lengthToBeat, depth + back), back, perimeter.minScore);
    const level = nodes > budget ? await walk.partLevel(plan.limit - 1, control) : undefined;
    if (level) return this.runInParts(state, plan, level, control);
    const ticketDepth = nodes > smallTree ? await walk.ticketDepth(control) : 0;
    perimeter.apply(back);
    control.progress.stage = () => describePass(plan);
    this.record(state, plan, await walk.run({ ...passOf(plan, nodes, state.headStart), ticketDepth }, control));
  }

  private async runInParts(state: LineState, plan: PassPlan, level: TreeLevel, control: Control): Promise<void> {
    const { known, runner } = this;
    const job = { kind: "pass", rules: ruleValuesOf(this.query.rules), position: known.position, plan } as const;
    const before = control.counters.nodes;
    await runInParts(
      {
        level,
        title: describePass(plan),
        done: () => known.partsOf(plan, level).map(({ part }) => part),
        jobFor: (part) => ({
          ...job,
          ...state.headStart,
          part,
          budget: walkBudget(runner, this.searcher.kernel.tuning),
        }),
        onReport: () => known.update(),
      },
      runner,
      control,
    );
    this.recordedNodes += control.counters.nodes - before;
  }

  /** Adds the last pass to the journal. Without a `result` it was a beam pass, whose line is kept only if it is the best yet. */
  private record(state: LineState, plan: PassPlan, result?: PassResult): void {
    const { counters } = this.control;
    const found = this.searcher.recordsOf(plan, result, state.headStart.rival);
    const records = found.filter((record) => record.kind === "pass" || state.isImprovedBy(record.line));
    if (records.length === 0) return;
    this.runner.journal.take({ records, nodes: counters.nodes - this.recordedNodes });
    this.recordedNodes = counters.nodes;
    counters.jobs++;
    this.known.update();
  }
}
