import type { GameState } from "../../game/game.js";
import { sum } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { stateAt } from "../proof/bounds.js";
import type { Executor, Findings, Job, Report } from "../proof/job.js";
import { compareLines, scoreLine, UNLIMITED } from "../proof/line.js";
import type { LineState, LinesJob, PassJob, TurnJob } from "../proof/turn-jobs.js";
import type { Goal, LineRecord, PassPlan, PassRecord } from "../proof/turn-records.js";
import type { Kernel } from "../wasm/kernel.js";
import { Beam } from "./beam.js";
import { runCount } from "./count-job.js";
import { nextStep, nodesDownTo } from "./growth.js";
import {
  beamShare,
  describePass,
  headStartOf,
  lengthToBeat,
  nominalSeconds,
  planFor,
  takeLine,
  takePass,
} from "./line-state.js";
import { Perimeter } from "./perimeter.js";
import { listTies } from "./ties.js";
import { type Pass, type PassResult, Walk } from "./walk.js";

/** The last levels of a proof pass have too little below them to repay a look in the transposition table. */
const UNTABLED_LEVELS = 7;
/** About how much of a pass lies above those levels. */
const TABLED_SHARE = 1 / 32;
/** With the best line this near, the next pass is the last: it takes that line's length, and narrows as it finds better. */
const NEAR_MOVES = 13;
/** The share of that gap by which the best line is likely to shorten. The perimeter is sized for what is left. */
const LIKELY_SAVING = 0.27;
/** A job reports after the first pass that ends later than this, so that its lines are seen and kept. */
const REPORT_SECONDS = 0.05;

function settingsOf({ find, limit, goal, floor, endingWins }: PassPlan): Omit<Pass, "split"> {
  return { mode: find, limit, goal, floor, endingWins };
}

/** The perimeter knows only endings that reach a score. */
function scoreGoalOf({ goal, endingWins }: Goal): number | null {
  return endingWins ? null : goal;
}

function tableFor({ limit, back }: PassPlan, nodes: number): Pass["table"] {
  return { nodes: nodes * TABLED_SHARE, depth: limit - back - UNTABLED_LEVELS };
}

/** What has been learnt of one position. */
interface Turn {
  position: string;
  start: GameState;
  perimeter: Perimeter;
  beam: Beam;
}

/**
 * Does the jobs of a turn on this machine, for one game. It looks for lines by passes of the walk, of two kinds in turn.
 *
 * A proof pass covers every line up to a length that reaches the goal: forwards to some depth, and from there only
 * through the perimeter. A beam pass covers only the most promising lines, and gives the best so far while the proof
 * is far off.
 */
export class TurnExecutor implements Executor {
  readonly slots = 1;
  readonly isRemote = false;

  private readonly walk: Walk;
  private readonly freeTurn: () => void;
  private turn: Turn | undefined;

  constructor(private readonly kernel: Kernel) {
    this.walk = new Walk(kernel);
    this.freeTurn = kernel.arena.mark();
  }

  /** Drops what has been learnt, so that the next search does not depend on what came before. */
  afresh(): this {
    this.turn = undefined;
    return this;
  }

  async advance([job]: readonly Job[], control: Control): Promise<Map<Job, Report>> {
    if (!job || job.kind === "probe") return new Map();
    const { counters } = control;
    const before = counters.nodes;
    const findings = await this.findingsOf(this.turnAt(job.position), job, control);
    counters.jobs++;
    return new Map([[job, Object.assign(findings, { nodes: counters.nodes - before })]]);
  }

  /** Roots the walk at a position, unless it is there already. That costs almost nothing. */
  private turnAt(position: string): Turn {
    const { walk, kernel } = this;
    if (this.turn?.position === position) return this.turn;
    const start = stateAt(kernel.rules, position);
    this.freeTurn();
    walk.beginAt(start);
    this.turn = { position, start, perimeter: new Perimeter(walk, start), beam: new Beam(walk) };
    return this.turn;
  }

  private async findingsOf(turn: Turn, job: TurnJob, control: Control): Promise<Findings> {
    const { walk } = this;
    if (job.kind === "lines") return this.carryOn(turn, job, control);
    if (job.kind === "ties") return { records: [], ties: await listTies(walk, turn.perimeter, job, control) };
    if (job.part) {
      const { size } = await walk.level(Number.POSITIVE_INFINITY, job.part.depth, control);
      if (control.deadline.expired) return { records: [] };
      if (size !== job.part.size)
        throw new Contradiction(`depth ${job.part.depth} has ${size} choice points, not ${job.part.size}`);
    }
    return job.kind === "pass" ? this.runPass(turn, job, control) : runCount(walk, job, control);
  }

  private async carryOn(turn: Turn, job: LinesJob, control: Control): Promise<Findings> {
    const { walk } = this;
    const { perimeter } = turn;
    const { deadline, counters } = control;
    const state = { ...job.state };
    const report: Findings = { records: [] };
    const started = deadline.secondsSpent;
    let { owedToBeam } = job;
    if (state.levels.length === 1 && this.kernel.tuning.smallTree > 0) {
      const plan = planFor(state, UNLIMITED);
      const table = { nodes: this.kernel.tuning.smallTree / 4, depth: UNLIMITED };
      perimeter.apply(0);
      this.take(turn, state, report, plan, await walk.runIfSmall(Object.assign(settingsOf(plan), { table }), control));
    }
    while (!state.proven && !report.next && !deadline.expired && deadline.secondsSpent - started < REPORT_SECONDS) {
      const before = counters.nodes;
      if (owedToBeam > 0) {
        perimeter.aimAt(scoreGoalOf(state));
        const length = lengthToBeat(state);
        perimeter.apply(length < UNLIMITED ? perimeter.moves : 0);
        const { leastMoves } = headStartOf(state);
        await turn.beam.run({ ...settingsOf(planFor(state, length - 1)), leastMoves }, length < UNLIMITED, control);
        this.take(turn, state, report);
        owedToBeam -= nominalSeconds(counters.nodes - before);
      } else {
        await this.runProof(turn, state, report, job, control);
        if (sum(state.levels) > this.kernel.tuning.smallTree)
          owedToBeam += nominalSeconds(counters.nodes - before) * beamShare(state);
      }
    }
    report.owedToBeam = owedToBeam;
    return report;
  }

  private async runPass(
    turn: Turn,
    { plan, part, budget, rival, leastMoves }: PassJob,
    control: Control,
  ): Promise<Findings> {
    const { walk } = this;
    const { perimeter } = turn;
    perimeter.aimAt(scoreGoalOf(plan));
    await perimeter.growTo(plan, control);
    const split = part?.depth ?? (await walk.split(control));
    perimeter.apply(Math.min(plan.back, perimeter.moves));
    const share = part && { part, budget };
    const table = tableFor(plan, budget);
    const result = await walk.run({ ...settingsOf(plan), rival, leastMoves, split, share, table }, control);
    return { records: this.recordsOf(turn, plan, result, rival) };
  }

  /** Runs the next proof pass or, if it is large, readies the perimeter for it and reports it as next. */
  private async runProof(
    turn: Turn,
    state: LineState,
    report: Findings,
    { budget, sharers }: LinesJob,
    control: Control,
  ): Promise<void> {
    const { walk } = this;
    const { perimeter } = turn;
    const { smallTree, backwardShare } = this.kernel.tuning;
    const { progress } = control;
    const { levels, leastMoves } = state;
    const toBeat = lengthToBeat(state);
    const usual = nextStep(levels);
    const isLast = toBeat < UNLIMITED && toBeat - leastMoves <= NEAR_MOVES && usual.nodes > smallTree;
    const likelyLength = Math.round(toBeat - (toBeat - leastMoves) * LIKELY_SAVING);
    const forwardNodes = (back: number): number => (isLast ? nodesDownTo(levels, likelyLength - back) : usual.nodes);
    perimeter.aimAt(scoreGoalOf(state));
    if (usual.depth < UNLIMITED && usual.nodes > smallTree) {
      const share = backwardShare / (forwardNodes(perimeter.moves) > budget ? sharers : 1);
      // The beam then has its turn with the new perimeter, and may find a shorter line.
      if (await perimeter.growFor(forwardNodes, share, toBeat - levels.length + 1, control)) return;
    }
    // An earlier pass may have had a larger perimeter, on another machine or in more memory. This one has to pass it.
    const step = nextStep(levels, (isLast ? toBeat : leastMoves) - perimeter.moves);
    const back = step.depth === UNLIMITED ? 0 : perimeter.moves;
    const plan = planFor(state, Math.min(toBeat, step.depth + back), back, perimeter.leastScore);
    const level = step.nodes > budget ? await walk.partLevel(plan.limit - 1, control) : undefined;
    if (level) {
      report.next = { plan, level };
      return;
    }
    const split = step.nodes > smallTree ? await walk.split(control) : 0;
    perimeter.apply(back);
    progress.stage = () => describePass(plan);
    const result = await walk.run(
      { ...settingsOf(plan), ...headStartOf(state), split, table: tableFor(plan, step.nodes) },
      control,
    );
    this.take(turn, state, report, plan, result);
  }

  /** Adds what the last pass found to the state and the report. Without a plan it was a beam's, and proves nothing. */
  private take(turn: Turn, state: LineState, { records }: Findings, plan?: PassPlan, result?: PassResult): void {
    for (const record of this.recordsOf(turn, plan ?? planFor(state, 0), result, headStartOf(state).rival)) {
      const isBetter = record.line !== undefined && takeLine(state, turn.start, record.line);
      if (record.kind === "pass") takePass(state, record);
      if (record.kind === "pass" || isBetter) records.push(record);
    }
  }

  private recordsOf(
    { position, start }: Turn,
    plan: PassPlan,
    result?: PassResult,
    rival?: number[],
  ): (PassRecord | LineRecord)[] {
    const lines = this.walk.lines();
    if (rival) lines.push(scoreLine(start, rival));
    const [best] = lines.sort((a, b) => compareLines(plan.find, a, b));
    if (!result?.finished) return best ? [{ kind: "line", position, line: best.moves }] : [];
    const { limit, back } = plan;
    const { part, reached } = result;
    const levels = limit < UNLIMITED ? reached.slice(0, Math.max(0, limit - back) + 1) : [];
    const [line, cutByLimit, cutByGoal] = [best?.moves, result.cutByLimit > 0, result.cutByGoal > 0];
    // Not spread, which would be much of a small search's time.
    const found = { part, line, cutByLimit, cutByGoal, levels };
    return [Object.assign({ kind: "pass" as const, position }, plan, found)];
  }
}
