import type { GameState } from "../../game/game.js";
import { Contradiction } from "../contradiction.js";
import type { HeadStart } from "../schedule/job.js";
import { compareLines, type Line, scoreLine, UNLIMITED } from "../store/line.js";
import type { Goal, PassPlan, PassRecord } from "../store/turn-records.js";

/** What is known of the shortest or the highest-scoring line. For `max` the goal is the score bound, which is lowered whenever no line reaches it. */
export class LineState implements Goal {
  best: Line | null = null;
  proven = false;
  /** No line that reaches the goal has fewer moves than this. */
  leastMoves = 1;
  /** The number of choice points at each depth, as far as a pass has gone forwards. */
  levels = [1];

  constructor(
    private readonly start: GameState,
    readonly find: PassPlan["find"],
    public goal: number,
    readonly endingWins: boolean,
  ) {}

  /** The length of the best line that reaches the goal, or UNLIMITED while there is none. */
  get lengthToBeat(): number {
    const { best } = this;
    return best && (this.find === "shortest" || best.score >= this.goal) ? best.moves.length : UNLIMITED;
  }

  /** Until a line reaches the goal, a pass for `max` has to score every line, and so has no head start. */
  get headStart(): HeadStart {
    return this.lengthToBeat < UNLIMITED ? { rival: this.best?.moves, leastMoves: this.leastMoves } : {};
  }

  plan(limit: number, back = 0, backScore = 0): PassPlan {
    const { find, goal, endingWins, best } = this;
    return { find, goal, endingWins, limit, floor: find === "max" ? (best?.score ?? 0) : goal, back, backScore };
  }

  isImprovedBy(moves: number[]): boolean {
    const line = scoreLine(this.start, moves);
    const isWanted = this.find === "max" || line.score >= this.goal || (this.endingWins && line.endsAhead);
    return isWanted && (!this.best || compareLines(this.find, line, this.best) < 0);
  }

  takeLine(moves: number[]): void {
    if (!this.isImprovedBy(moves)) return;
    const { score } = scoreLine(this.start, moves);
    this.best = { moves, score };
    if (
      this.proven ||
      (this.find === "max" && score > this.goal) ||
      this.lengthToBeat < Math.min(UNLIMITED, this.leastMoves)
    ) {
      throw new Contradiction(`the line ${moves} was shown not to exist`);
    }
  }

  /** Takes in what a whole pass for this goal has shown. Its line must have been taken first. */
  takePass({ limit, back, floor, cutByLimit, cutByGoal, levels }: PassRecord): void {
    const isMax = this.find === "max";
    if (limit < UNLIMITED && levels.length > this.levels.length && levels.length === limit - back + 1)
      this.levels = levels;
    if (this.proven) return;
    const isFound = this.lengthToBeat <= Math.min(limit, UNLIMITED - 1);
    const isExhausted = !cutByLimit && (!isMax || (!cutByGoal && (this.best?.score ?? -1) >= floor));
    if (isFound || isExhausted) {
      this.proven = true;
      this.leastMoves = this.best?.moves.length ?? 0;
      if (isMax) this.goal = this.best?.score ?? 0;
    } else if (cutByLimit) {
      this.leastMoves = Math.max(this.leastMoves, limit + 1);
    } else if (this.lengthToBeat < UNLIMITED) {
      throw new Contradiction(`the line ${this.best?.moves} was shown not to exist`);
    } else {
      this.goal--;
      this.leastMoves = 1;
    }
  }
}
