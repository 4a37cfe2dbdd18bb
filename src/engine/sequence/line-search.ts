import { sum } from "../../game/position.js";
import { Contradiction } from "../runtime/contradiction.js";
import type { Control } from "../runtime/control.js";
import type { Kernel } from "../runtime/kernel.js";
import type { Runtime } from "../runtime/runtime.js";
import type { Tuning } from "../runtime/tuning.js";
import { Beam } from "./beam.js";
import { nextStep } from "./growth.js";
import type { Perimeter } from "./perimeter.js";
import { type Line, type Pass, type PassResult, UNLIMITED, type Walk } from "./walk.js";

/** The last levels of a proof pass have too little below them to repay a look in the transposition table. */
const UNTABLED_LEVELS = 7;
/** About how much of a pass lies above those levels. */
const TABLED_SHARE = 1 / 32;
/** A proof that is this many moves short of the best line is out of sight. */
const FAR_OFF_MOVES = 16;

export type Objective = { find: "max"; bound: number } | { find: "shortest"; goal: number; endingWins: boolean };

function compareMoves(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((pit, at) => pit !== b[at]);
  return index < 0 ? 0 : (a[index] ?? 0) - (b[index] ?? 0);
}

/**
 * Looks for one line by running passes of the walk, of two kinds in turn.
 *
 * A proof pass covers every line up to a length that reaches the goal: forwards to some depth, and from there only
 * through the perimeter. For max the goal is the score bound, lowered whenever it is shown to be out of reach.
 * A beam pass covers only the most promising lines, and gives the best so far while the proof is far off.
 */
export class LineSearch {
  best: Line | null = null;
  proven = false;
  /** The score looked for. For max, no line passes it. */
  goal: number;
  /** No line that reaches the goal has fewer moves than this. */
  leastMoves = 1;

  private readonly kernel: Kernel;
  private readonly tuning: Tuning;
  private forward = { depth: 0, reached: [1] };

  constructor(
    { kernel, tuning }: Runtime,
    private readonly walk: Walk,
    private readonly perimeter: Perimeter,
    private readonly objective: Objective,
  ) {
    this.kernel = kernel;
    this.tuning = tuning;
    this.goal = objective.find === "max" ? objective.bound : objective.goal;
  }

  /** Searches until the line is proven or the time is up. It can be called again. */
  async run(control: Control): Promise<void> {
    const { walk, objective } = this;
    const { deadline } = control;
    if (this.proven) return;
    this.aim();
    if (objective.find === "max") {
      const table = { nodes: this.tuning.smallTree / 4, depth: UNLIMITED };
      this.learn(await walk.runIfSmall({ ...this.settings(UNLIMITED), table }, control), UNLIMITED);
    }
    const beam = new Beam(this.kernel, walk);
    let owedToBeam = 0;
    while (!this.proven && !deadline.expired) {
      const started = deadline.secondsSpent;
      if (owedToBeam > 0) {
        this.perimeter.apply(0);
        await beam.run(this.settings(this.lengthToBeat - 1), this.lengthToBeat < UNLIMITED, control);
        this.takeLines();
        owedToBeam -= deadline.secondsSpent - started;
      } else {
        await this.runProof(control);
        const isLarge = sum(this.forward.reached) > this.tuning.smallTree;
        if (isLarge) owedToBeam += (deadline.secondsSpent - started) * this.beamShare();
      }
    }
  }

  private aim(): void {
    // The perimeter knows only endings that reach a score.
    this.perimeter.aimAt(this.objective.find === "shortest" && this.objective.endingWins ? null : this.goal);
  }

  /** The length of the best line that reaches the goal, if there is one yet. */
  private get lengthToBeat(): number {
    const reaches = this.best !== null && (this.objective.find === "shortest" || this.best.score >= this.goal);
    return reaches ? (this.best?.moves.length ?? 0) : UNLIMITED;
  }

  /** The beam's time for each second of the proof's. */
  private beamShare(): number {
    return this.lengthToBeat - this.leastMoves > FAR_OFF_MOVES ? 5 : 0.15;
  }

  private settings(limit: number): Omit<Pass, "split"> {
    const { objective, goal } = this;
    return objective.find === "max"
      ? { mode: "max", limit, goal, floor: this.best?.score ?? 0 }
      : { mode: "shortest", limit, goal, floor: goal, endingWins: objective.endingWins };
  }

  private async runProof(control: Control): Promise<void> {
    const { walk, perimeter, lengthToBeat } = this;
    const { smallTree, backwardShare } = this.tuning;
    const step = nextStep(this.forward.reached, this.forward.depth);
    const isLast = step.depth === UNLIMITED;
    if (!isLast && step.nodes > smallTree) {
      await perimeter.growWithin(backwardShare * step.nodes, lengthToBeat - step.depth, control);
    }
    const back = isLast ? 0 : perimeter.moves;
    const limit = Math.min(lengthToBeat, step.depth + back);
    const split = step.nodes > smallTree ? await walk.split(control) : 0;
    perimeter.apply(back);
    const { progress } = control;
    progress.stage = () => `trying every line${limit < UNLIMITED ? ` of up to ${limit} moves` : ""}`;

    const table = { nodes: step.nodes * TABLED_SHARE, depth: step.depth - UNTABLED_LEVELS };
    const result = await walk.run({ ...this.settings(limit), split, table }, control);
    if (result.finished && limit - back === step.depth) this.forward = { depth: step.depth, reached: result.reached };
    this.learn(result, limit);
  }

  /** Takes in what an exhaustive pass over the lines of up to `limit` moves has shown. */
  private learn({ finished, cutByLimit, cutByGoal }: PassResult, limit: number): void {
    this.takeLines();
    if (!finished) return;
    const isMax = this.objective.find === "max";
    const found = this.lengthToBeat <= limit && this.lengthToBeat < UNLIMITED;
    if (found || (cutByLimit === 0 && (cutByGoal === 0 || !isMax))) {
      this.proven = true;
      this.leastMoves = this.best?.moves.length ?? 0;
      if (isMax) this.goal = this.best?.score ?? 0;
    } else if (cutByLimit === 0) {
      this.goal--;
      this.leastMoves = 1;
      this.aim();
    } else {
      this.leastMoves = Math.max(this.leastMoves, limit + 1);
    }
  }

  private takeLines(): void {
    for (const line of this.walk.lines()) {
      if (!this.best || this.compare(line, this.best) < 0) this.best = line;
    }
    const passesBound = this.objective.find === "max" && (this.best?.score ?? 0) > this.goal;
    if (passesBound || this.lengthToBeat < Math.min(UNLIMITED, this.leastMoves)) {
      throw new Contradiction(`the line ${this.best?.moves} was shown not to exist`);
    }
  }

  private compare(a: Line, b: Line): number {
    const byScore = b.score - a.score;
    const byLength = a.moves.length - b.moves.length;
    return (
      (this.objective.find === "max" ? byScore || byLength : byLength || byScore) || compareMoves(a.moves, b.moves)
    );
  }
}
