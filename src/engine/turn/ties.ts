import type { GameState } from "../../game/game.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { compareLines, scoreLine, UNLIMITED } from "../store/line.js";
import { nodesDownTo } from "./growth.js";
import type { LineState } from "./line-state.js";
import type { Perimeter } from "./perimeter.js";
import type { Walk } from "./walk.js";

export interface Ties {
  /** In numerical order. */
  lines: number[][];
  /** Whether these are all that there are, and whether the listing ended before the time did. */
  isAll: boolean;
  finished: boolean;
}

/** Lists the lines that are as good as a proven one. Every sequence counts, so the transposition table is not used. */
export async function listTies(
  start: GameState,
  state: LineState,
  walk: Walk,
  perimeter: Perimeter,
  control: Control,
): Promise<Ties> {
  const { smallTree, backwardShare } = walk.kernel.tuning;
  const { progress } = control;
  const { moves = [], score = 0 } = state.best ?? {};
  const { length } = moves;
  // A win short of the goal has to end the game ahead.
  const endingWins = state.find === "shortest" && score < state.goal;
  const floor = endingWins ? UNLIMITED : score;
  const pass = { mode: "ties", limit: length, leastMoves: length, goal: score, floor, endingWins } as const;
  perimeter.aimAt({ goal: score, endingWins: false });
  perimeter.apply(perimeter.moves);
  let { finished } = await walk.runIfSmall(pass, control);
  if (!finished) {
    const ticketDepth = await walk.ticketDepth(control);
    const levels = state.levels.length > walk.sizes.length ? state.levels : walk.sizes;
    const forwardNodes = (back: number): number => nodesDownTo(levels, length - back);
    while (
      forwardNodes(perimeter.moves) > smallTree &&
      (await perimeter.growFor(forwardNodes, backwardShare, length - 1, control))
    );
    perimeter.apply(perimeter.moves);
    progress.stage = () => `listing every line of ${length} moves to ${score}`;
    ({ finished } = await walk.run({ ...pass, ticketDepth }, control));
  }
  const lines = walk.ties(length).sort((a, b) => compareLines("max", { moves: a, score }, { moves: b, score }));
  const wrong = lines.find((line) => scoreLine(start, line).score !== score);
  if (wrong || (finished && `${lines[0]}` !== `${moves}`))
    throw new Contradiction(`the line ${wrong ?? lines[0] ?? moves} does not fit its ties`);
  return { lines: lines.slice(0, walk.maxTies), isAll: finished && lines.length <= walk.maxTies, finished };
}
