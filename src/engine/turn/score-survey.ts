import type { Control } from "../control.js";
import { UNLIMITED } from "../store/line.js";
import type { Walk } from "./walk.js";

/** The survey walks about this share of the choice points that it is asked about, and forecasts the rest. */
const WALKED_SHARE = 1 / 64;
const STEP_SEEDS = 2;
/** A forecast reaches no further than this past what was walked. */
const MAX_FORECAST_SEEDS = 15;

/** Counts a turn's choice points below a score, so that the perimeter can leave low scores out. Scores only rise, so those points form a subtree. */
export class ScoreSurvey {
  /** The choice points below each score that has been surveyed, from the starting one on. */
  private readonly counts = [0];

  constructor(
    private readonly walk: Walk,
    private readonly startScore: number,
  ) {}

  /** A score that about `nodes` choice points lie below, or fewer. It is at most `goal`. */
  async scoreAbove(nodes: number, goal: number, control: Control): Promise<number> {
    const { walk, counts } = this;
    const surveyed = (): number => this.startScore + STEP_SEEDS * (counts.length - 1);
    const latest = (back = 0): number => counts.at(-1 - back) ?? 0;
    while (latest() < WALKED_SHARE * nodes && surveyed() < goal) {
      const ticketDepth = latest() > 16 * walk.kernel.tuning.smallTree ? await walk.ticketDepth(control) : 0;
      const pass = {
        limit: UNLIMITED,
        leastMoves: UNLIMITED,
        goal: surveyed() + STEP_SEEDS,
        floor: UNLIMITED,
        ticketDepth,
      };
      const survey = await walk.run({ ...pass, mode: "survey" }, control);
      if (!survey.finished) return this.startScore;
      counts.push(survey.nodes);
    }
    const growth = Math.log(latest() / Math.max(1, latest(2))) / (2 * STEP_SEEDS);
    const further = Math.min(MAX_FORECAST_SEEDS, Math.floor(Math.log(nodes / latest()) / growth) || 0);
    return Math.max(this.startScore, Math.min(goal, surveyed() + further));
  }
}
