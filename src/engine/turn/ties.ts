import type { Control } from "../control.js";
import { compareLines, UNLIMITED } from "../proof/line.js";
import type { Ties, TiesJob } from "../proof/turn-jobs.js";
import { nodesDownTo } from "./growth.js";
import type { Perimeter } from "./perimeter.js";
import type { Walk } from "./walk.js";

/** Lists the lines that are as good as a proven one. Every one is a different sequence, so no table can skip any. */
export async function listTies(walk: Walk, perimeter: Perimeter, { state }: TiesJob, control: Control): Promise<Ties> {
  const { smallTree, backwardShare } = walk.kernel.tuning;
  const { progress } = control;
  const { moves = [], score = 0 } = state.best ?? {};
  const { length } = moves;
  // A win short of the goal has to end the game ahead.
  const endingWins = state.find === "shortest" && score < state.goal;
  const floor = endingWins ? UNLIMITED : score;
  const pass = { mode: "ties", limit: length, leastMoves: length, goal: score, floor, endingWins } as const;
  perimeter.aimAt(score);
  perimeter.apply(perimeter.moves);
  let { finished } = await walk.runIfSmall(pass, control);
  if (!finished) {
    const split = await walk.split(control);
    const levels = state.levels.length > walk.sizes.length ? state.levels : walk.sizes;
    const forwardNodes = (back: number): number => nodesDownTo(levels, length - back);
    while (
      forwardNodes(perimeter.moves) > smallTree &&
      (await perimeter.growFor(forwardNodes, backwardShare, length - 1, control))
    );
    perimeter.apply(perimeter.moves);
    progress.stage = () => `listing every line of ${length} moves to ${score}`;
    ({ finished } = await walk.run({ ...pass, split }, control));
  }
  const lines = walk.ties(length).sort((a, b) => compareLines("max", { moves: a, score }, { moves: b, score }));
  return { lines: lines.slice(0, walk.mostTies), isAll: finished && lines.length <= walk.mostTies, finished };
}
