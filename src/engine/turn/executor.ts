import type { GameState } from "../../game/game.js";
import { formatPosition } from "../../game/notation.js";
import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import type { HeadStart, LinesJob, PassJob, TiesJob, TurnReport } from "../proof/turn-jobs.js";
import type { LineRecord, PassPlan, PassRecord } from "../proof/turn-records.js";
import type { Tuning } from "../tuning.js";
import type { Runtime } from "../wasm/runtime.js";
import { Beam } from "./beam.js";
import { nextStep, nodesDownTo } from "./growth.js";
import { compareLines, type LineState, lengthToBeat, scoreLine, takeLine, takePass } from "./line-state.js";
import { Perimeter } from "./perimeter.js";
import { listTies } from "./ties.js";
import { type Pass, type PassResult, UNLIMITED, type Walk } from "./walk.js";

/** The last levels of a proof pass have too little below them to repay a look in the transposition table. */
const UNTABLED_LEVELS = 7;
/** About how much of a pass lies above those levels. */
const TABLED_SHARE = 1 / 32;
/** The beam's share is least while the proof is within `nearMoves` of the best line, and grows with each move more. */
const BEAM_SHARE = { least: 0.2, most: 5, nearMoves: 12, growth: 1.35 };
/** With the best line this near, the next pass is the last: it takes that line's length, and narrows as it finds better. */
const NEAR_MOVES = 10;
/** The share of that gap by which the best line is likely to shorten. The perimeter is sized for what is left. */
const LIKELY_SAVING = 0.35;
/** A job reports after the first pass that ends later than this, so that its lines are seen and kept. */
const REPORT_SECONDS = 0.05;

/** The beam's time for each second of the proof's. */
export function beamShare(state: LineState): number {
  const { least, most, nearMoves, growth } = BEAM_SHARE;
  return Math.min(most, least * growth ** Math.max(0, lengthToBeat(state) - state.leastMoves - nearMoves));
}

function planFor({ find, goal, endingWins, best }: LineState, limit: number, back = 0, backScore = 0): PassPlan {
  return { find, goal, endingWins, limit, floor: find === "max" ? (best?.score ?? 0) : goal, back, backScore };
}

/** Until a line reaches the goal, a pass for max has to score them all. */
export function headStartOf(state: LineState): HeadStart {
  return lengthToBeat(state) < UNLIMITED ? { rival: state.best?.moves, leastMoves: state.leastMoves } : {};
}

function settingsOf({ find, limit, goal, floor, endingWins }: PassPlan): Omit<Pass, "split"> {
  return { mode: find, limit, goal, floor, endingWins };
}

function tableFor({ limit, back }: PassPlan, nodes: number): Pass["table"] {
  return { nodes: nodes * TABLED_SHARE, depth: limit - back - UNTABLED_LEVELS };
}

export function describePass({ limit }: PassPlan): string {
  return `trying every line${limit < UNLIMITED ? ` of up to ${limit} moves` : ""}`;
}

/**
 * Looks for lines by running passes of the walk, of two kinds in turn.
 *
 * A proof pass covers every line up to a length that reaches the goal: forwards to some depth, and from there only
 * through the perimeter. A beam pass covers only the most promising lines, and gives the best so far while the proof
 * is far off.
 */
export class LineSearch {
  private readonly tuning: Tuning;
  private readonly perimeter: Perimeter;
  private readonly beam: Beam;
  private readonly position: string;

  constructor(
    runtime: Runtime,
    private readonly walk: Walk,
    private readonly start: GameState,
  ) {
    this.tuning = runtime.tuning;
    this.perimeter = new Perimeter(runtime, walk, start);
    this.beam = new Beam(runtime.kernel, walk);
    this.position = formatPosition(start.position);
  }

  async carryOn(job: LinesJob, control: Control): Promise<TurnReport> {
    const { walk, perimeter } = this;
    const { deadline } = control;
    const state = { ...job.state };
    const report: TurnReport = { records: [] };
    const started = deadline.secondsSpent;
    let { owedToBeam } = job;
    if (state.levels.length === 1 && this.tuning.smallTree > 0) {
      const plan = planFor(state, UNLIMITED);
      const { find: mode, limit, goal, floor, endingWins } = plan;
      const table = { nodes: this.tuning.smallTree / 4, depth: UNLIMITED };
      perimeter.apply(0);
      this.take(state, report, plan, await walk.runIfSmall({ mode, limit, goal, floor, endingWins, table }, control));
    }
    while (!state.proven && !report.next && !deadline.expired && deadline.secondsSpent - started < REPORT_SECONDS) {
      const before = deadline.secondsSpent;
      if (owedToBeam > 0) {
        this.aim(state);
        const length = lengthToBeat(state);
        perimeter.apply(length < UNLIMITED ? perimeter.moves : 0);
        const { leastMoves } = headStartOf(state);
        await this.beam.run({ ...settingsOf(planFor(state, length - 1)), leastMoves }, length < UNLIMITED, control);
        this.take(state, report);
        owedToBeam -= deadline.secondsSpent - before;
      } else {
        await this.runProof(state, report, job, control);
        if (sum(state.levels) > this.tuning.smallTree)
          owedToBeam += (deadline.secondsSpent - before) * beamShare(state);
      }
    }
    report.owedToBeam = owedToBeam;
    return report;
  }

  async runPass({ plan, part, budget, rival, leastMoves }: PassJob, control: Control): Promise<TurnReport> {
    const { walk, perimeter } = this;
    this.aim(plan);
    await perimeter.growTo(plan, control);
    const split = part?.depth ?? (await walk.split(control));
    perimeter.apply(Math.min(plan.back, perimeter.moves));
    const share = part && { part, budget };
    const table = tableFor(plan, budget);
    const result = await walk.run({ ...settingsOf(plan), rival, leastMoves, split, share, table }, control);
    return { records: this.recordsOf(plan, result, rival) };
  }

  async listTies(job: TiesJob, control: Control): Promise<TurnReport> {
    return { records: [], ties: await listTies(this.walk, this.perimeter, this.tuning, job, control) };
  }

  private aim({ goal, endingWins }: Pick<PassPlan, "goal" | "endingWins">): void {
    // The perimeter knows only endings that reach a score.
    this.perimeter.aimAt(endingWins ? null : goal);
  }

  /** Runs the next proof pass or, if it is large, readies the perimeter for it and reports it as next. */
  private async runProof(
    state: LineState,
    report: TurnReport,
    { budget, sharers }: LinesJob,
    control: Control,
  ): Promise<void> {
    const { walk, perimeter } = this;
    const { smallTree, backwardShare } = this.tuning;
    const { progress } = control;
    const { levels, leastMoves } = state;
    const toBeat = lengthToBeat(state);
    const usual = nextStep(levels);
    const isLast = toBeat < UNLIMITED && toBeat - leastMoves <= NEAR_MOVES && usual.nodes > smallTree;
    const likelyLength = Math.round(toBeat - (toBeat - leastMoves) * LIKELY_SAVING);
    const forwardNodes = (back: number): number => (isLast ? nodesDownTo(levels, likelyLength - back) : usual.nodes);
    this.aim(state);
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
    this.take(state, report, plan, result);
  }

  /** Adds what the last pass found to the state and the report. Without a plan it was a beam's, and proves nothing. */
  private take(state: LineState, { records }: TurnReport, plan?: PassPlan, result?: PassResult): void {
    for (const record of this.recordsOf(plan ?? planFor(state, 0), result, headStartOf(state).rival)) {
      const isBetter = record.line !== undefined && takeLine(state, this.start, record.line);
      if (record.kind === "pass") takePass(state, record);
      if (record.kind === "pass" || isBetter) records.push(record);
    }
  }

  private recordsOf(plan: PassPlan, result?: PassResult, rival?: number[]): (PassRecord | LineRecord)[] {
    const { position } = this;
    const lines = this.walk.lines();
    if (rival) lines.push(scoreLine(this.start, rival));
    const [best] = lines.sort((a, b) => compareLines(plan.find, a, b));
    if (!result?.finished) return best ? [{ kind: "line", position, line: best.moves }] : [];
    // Spelled out, as spreading objects would be much of a small search's time.
    const { find, goal, endingWins, limit, floor, back, backScore } = plan;
    const { part, reached } = result;
    const levels = limit < UNLIMITED ? reached.slice(0, Math.max(0, limit - back) + 1) : [];
    const [line, cutByLimit, cutByGoal] = [best?.moves, result.cutByLimit > 0, result.cutByGoal > 0];
    return [
      {
        kind: "pass",
        position,
        find,
        goal,
        endingWins,
        limit,
        floor,
        back,
        backScore,
        part,
        line,
        cutByLimit,
        cutByGoal,
        levels,
      },
    ];
  }
}
