import { oneOf, wholeNumber } from "../../game/errors.js";
import type { Puzzle } from "../../game/game.js";
import { playLine } from "../../game/move.js";
import { opponentOf, storeOf, sum } from "../../game/position.js";
import { Contradiction } from "../runtime/contradiction.js";
import { type Control, within } from "../runtime/control.js";
import type { Runtime } from "../runtime/runtime.js";
import { scoreBound } from "./bound.js";
import { LineSearch } from "./line-search.js";
import { Perimeter } from "./perimeter.js";
import { UNLIMITED, type Walk } from "./walk.js";

export const FINDS = ["shortest", "max", "both"] as const;

export interface Target {
  /** A score to reach, in place of a win. */
  target?: number;
}

export interface LineQuery extends Target {
  /** Default "both". */
  find?: (typeof FINDS)[number];
}

export interface FoundLine {
  moves: number[];
  /** The mover's store after the line, before any sweep. */
  score: number;
  /** False if the mover has another choice to make after it. */
  turnOver: boolean;
  /** Whether this is the very line asked for, ties included. */
  proven: boolean;
  /** No line that does what was asked (for max: that scores `bound`) has fewer moves. */
  leastMoves: number;
}

export interface Lines extends Target {
  complete: boolean;
  /** `null` if none was found. */
  shortest?: FoundLine | null;
  /** Whether the search for it finished. With a `shortest` of `null`, there is then no such line. */
  shortestProven?: boolean;
  /** No line scores more than `bound`. */
  max?: FoundLine & { bound: number };
}

/** The score that a line needs, and whether ending the game ahead does as well. */
export function goalOf({ position, toMove }: Puzzle, { target }: Target): { goal: number; endingWins: boolean } {
  if (target !== undefined) return { goal: Math.min(wholeNumber("target", target, 0), UNLIMITED), endingWins: false };
  const half = sum(position) / 2;
  return { goal: Math.floor(half) + 1, endingWins: storeOf(position, opponentOf(toMove)) < half };
}

function foundLine(puzzle: Puzzle, { best, proven, leastMoves }: LineSearch): FoundLine | null {
  if (!best) return null;
  const last = playLine(puzzle.rules, puzzle, best.moves).at(-1);
  if (last?.score !== best.score) throw new Contradiction(`the line ${best.moves} does not score ${best.score}`);
  return { moves: best.moves, score: best.score, turnOver: last.toMove !== puzzle.toMove, proven, leastMoves };
}

/** The search for the shortest and the highest-scoring line of one turn. */
export class LineFinder {
  private readonly shortest: LineSearch | undefined;
  private readonly max: LineSearch | undefined;

  constructor(
    runtime: Runtime,
    walk: Walk,
    private readonly puzzle: Puzzle,
    private readonly query: LineQuery,
    private readonly control: Control,
  ) {
    const find = oneOf("find", query.find ?? "both", FINDS);
    const perimeter = new Perimeter(runtime, walk, puzzle);
    const bound = scoreBound(puzzle);
    const goal = goalOf(puzzle, query);
    if (find !== "max") {
      this.shortest = new LineSearch(runtime, walk, perimeter, { find: "shortest", ...goal });
      this.shortest.proven = goal.goal > bound && !goal.endingWins;
    }
    if (find !== "shortest") this.max = new LineSearch(runtime, walk, perimeter, { find: "max", bound });
  }

  async run(): Promise<void> {
    const { control } = this;
    const { deadline } = control;
    if (this.max) {
      // Neither search may take all of the other's time.
      await this.shortest?.run(within(control, deadline.secondsLeft / 2));
      await this.max.run(control);
    }
    await this.shortest?.run(control);
  }

  answer(): Lines {
    const { shortest, max, puzzle, query } = this;
    const maxLine = max && foundLine(puzzle, max);
    return {
      ...(query.target !== undefined && { target: query.target }),
      complete: shortest?.proven !== false && max?.proven !== false,
      ...(shortest && { shortest: foundLine(puzzle, shortest), shortestProven: shortest.proven }),
      ...(maxLine && { max: { ...maxLine, bound: max.goal } }),
    };
  }
}
