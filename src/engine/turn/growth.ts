import type { GameState } from "../../game/game.js";
import { pitCount, seedsInPits, storeOf, sum } from "../../game/position.js";
import { UNLIMITED } from "../store/line.js";

/** Each pass should cost about this many times the last. Overshooting is cheap, as the first line that a pass finds lowers its limit. */
const PASS_FACTOR = 4;
/** Below this many nodes a tree grows too erratically to forecast. */
const FORECASTABLE = 4000;

/** The two searches meet at about `gainShare` of the way to the goal. A line is then likely within `margin` times the birthday bound. */
const MEETING = { gainShare: 0.4, margin: 3 };

export interface DepthForecast {
  depth: number;
  /** The nodes expected down to that depth. */
  nodes: number;
}

/** A tree's size down to any depth, from the nodes that a pass met at each depth. */
export function nodesDownTo(levels: readonly number[], depth: number): number {
  const last = levels.length - 1;
  let level = levels[last] ?? 0;
  // Odd and even depths can grow at very different rates, so the rate is taken over two.
  const ratio = last < 2 ? 2 : Math.sqrt(level / (levels[last - 2] || level || 1));
  let nodes = sum(levels.slice(0, Math.max(0, depth + 1)));
  for (let next = last + 1; next <= Math.min(depth, UNLIMITED); next++) {
    level *= ratio;
    nodes = Math.min(nodes + level, Number.MAX_SAFE_INTEGER);
    if (level < 1) break;
  }
  return nodes;
}

/** The next depth to search after a pass that met these nodes at each depth. It is at least `min`. */
export function nextDepthOf(levels: readonly number[], min = 0, factor = PASS_FACTOR): DepthForecast {
  const wanted = sum(levels) >= FORECASTABLE && levels.length > 2 ? factor * sum(levels) : 0;
  const whole = nodesDownTo(levels, UNLIMITED);
  // If the tree is dying out, the rest costs less than another pass would.
  if (whole < wanted || min >= UNLIMITED) return { depth: UNLIMITED, nodes: whole };
  let depth = Math.max(levels.length, min);
  while (depth < UNLIMITED && nodesDownTo(levels, depth) + nodesDownTo(levels, depth + 1) < 2 * wanted) depth++;
  return { depth, nodes: nodesDownTo(levels, depth) };
}

/**
 * About how large the forward and the backward search must each be to meet. By the birthday bound, two sets of boards
 * are likely to share one once each has the square root of the number of boards with that many seeds.
 */
export function meetingNodes({ position, toMove }: GameState, goal: number): number {
  const seeds = seedsInPits(position) - MEETING.gainShare * (goal - storeOf(position, toMove));
  let boards = 1;
  for (let pit = 1; pit < 2 * pitCount(position); pit++) boards *= (seeds + pit) / pit;
  return MEETING.margin * Math.sqrt(boards);
}
