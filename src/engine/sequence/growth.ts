import { sum } from "../../game/position.js";
import { UNLIMITED } from "./walk.js";

/** Each pass should cost about this many times the last, which keeps both repetition and overshoot small. */
const STEP_FACTOR = 2.5;
/** Below this many nodes a tree grows too erratically to forecast. */
const FORECASTABLE = 4000;

export interface Step {
  depth: number;
  /** The nodes expected down to that depth. */
  nodes: number;
}

/** The next depth to search, from the nodes that the last pass met at each depth down to `depth`. It is at least `least`. */
export function nextStep(reached: readonly number[], depth: number, least = 0): Step {
  const soFar = sum(reached.slice(0, depth + 1));
  let level = reached[depth] ?? 0;
  // Odd and even levels can grow at very different rates, so the rate is taken over two.
  const ratio = Math.sqrt(level / (reached[depth - 2] || level || 1));
  if ((soFar < FORECASTABLE || depth < 2) && least <= depth + 1) return { depth: depth + 1, nodes: soFar + 2 * level };

  let nodes = soFar;
  for (let next = depth + 1; next < UNLIMITED; next++) {
    level *= ratio;
    nodes = Math.min(nodes + level, Number.MAX_SAFE_INTEGER);
    if (next >= least && nodes + level * ratio * 0.5 >= STEP_FACTOR * soFar) return { depth: next, nodes };
  }
  // The tree is dying out, so the rest costs less than another step would.
  return { depth: UNLIMITED, nodes };
}
