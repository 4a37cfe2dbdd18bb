import type { Puzzle } from "../../game/game.js";
import { sum } from "../../game/position.js";
import type { Control } from "../runtime/control.js";
import { goalOf, type Target } from "./find.js";
import { UNLIMITED, type Walk } from "./walk.js";

export interface Counts extends Target {
  /** Complete turns. */
  turns: number;
  /** Those that win, or that reach the target. */
  wins: number;
  /** The number of turns with each score. */
  scores: Record<number, number>;
  /** If false, the numbers cover only the turns counted in the time. */
  complete: boolean;
}

/** Counts the complete turns from a position. Every one is a different sequence, so no table can skip any. */
export class TurnCounter {
  private readonly goal: ReturnType<typeof goalOf>;
  private complete = false;

  constructor(
    private readonly walk: Walk,
    puzzle: Puzzle,
    private readonly query: Target,
    private readonly control: Control,
  ) {
    this.goal = goalOf(puzzle, query);
  }

  async run(): Promise<void> {
    const { walk, control } = this;
    const { progress } = control;
    const pass = { mode: "count", limit: UNLIMITED, floor: this.goal.goal, ...this.goal } as const;
    this.complete = (await walk.runIfSmall(pass, control)).finished;
    if (this.complete) return;
    const split = await walk.split(control);
    progress.stage = () => `counting${walk.share}`;
    this.complete = (await walk.run({ ...pass, split }, control)).finished;
  }

  answer(): Counts {
    const tallies = this.walk.scores();
    return {
      ...(this.query.target !== undefined && { target: this.query.target }),
      turns: sum(tallies),
      wins: sum(tallies.slice(this.goal.goal)) + this.walk.totals().endingWins,
      scores: Object.fromEntries([...tallies.entries()].filter(([, turns]) => turns > 0)),
      complete: this.complete,
    };
  }
}
