// Chooses which open probes of a proof to run next.
//
// Where a probe will fail low, every move has to be refuted, so all its moves can run side by side. Where it will fail
// high, one move is enough, and a second move is speculative: it is run only by a worker that would otherwise wait.

import { nodesLeft } from "./proof-numbers.js";
import type { OpenProbe } from "./proof-tree.js";

/** A probe that the root driver will only ask for later counts as this much of a speculative move. */
const LATER_ROOT = 0.5;
/** An unsplit probe that is this share of the work below a choice of move may well change that choice. */
const DECISIVE_SHARE = 0.15;

/** An unsplit probe, which could be a job. */
export interface Leaf {
  probe: OpenProbe;
  /** The names of the probes from the root down to it. */
  path: readonly string[];
  /** The speculative moves on that path. */
  speculation: number;
}

/** Every leaf, depth first. */
function leavesOf(roots: readonly OpenProbe[]): Leaf[] {
  const seen = new Set<string>();
  const below = (probe: OpenProbe, speculation: number, above: readonly string[]): Leaf[] => {
    if (seen.has(probe.name)) return [];
    seen.add(probe.name);
    const path = [...above, probe.name];
    const failsLow = probe.numbers.margin < 0;
    return (
      probe.moves?.flatMap((move, place) => below(move, speculation + (failsLow ? 0 : place), path)) ?? [
        { probe, path, speculation },
      ]
    );
  };
  return roots.flatMap((root, index) => below(root, index === 0 ? 0 : LATER_ROOT, []));
}

/** The largest of the leaves that the probe's likelier answer needs. */
function largestLeaf(probe: OpenProbe): OpenProbe {
  const leaves = probe.moves?.slice(0, probe.numbers.margin < 0 ? undefined : 1).map(largestLeaf) ?? [probe];
  return leaves.reduce((a, b) => (nodesLeft(b.numbers) > nodesLeft(a.numbers) ? b : a));
}

/** A large leaf to split before anything else is searched, so that no work goes into a move that will be given up. */
function leafToSplit(root: OpenProbe, isTooLarge: (probe: OpenProbe) => boolean): OpenProbe | undefined {
  for (let probe: OpenProbe | undefined = root; probe?.moves; probe = probe.moves[0]) {
    const leaf = largestLeaf(probe);
    if (isTooLarge(leaf) && nodesLeft(leaf.numbers) > DECISIVE_SHARE * nodesLeft(probe.numbers)) return leaf;
  }
  return undefined;
}

/**
 * The leaves for `slots` workers. Those that are `running` go on. A worker that has just `finished` stays near its last
 * leaf, whose neighbours are in its transposition table, and away from the other workers, whose tables it cannot see.
 */
export function chooseLeaves(
  roots: readonly [OpenProbe, ...OpenProbe[]],
  slots: number,
  running: ReadonlyMap<string, unknown>,
  finished: readonly Leaf[],
  isTooLarge: (probe: OpenProbe) => boolean,
): Leaf[] {
  const waiting = leavesOf(roots);
  const first = running.size < slots ? leafToSplit(roots[0], isTooLarge) : undefined;
  const chosen = waiting.filter(({ probe }) => running.has(probe.name) || probe.name === first?.name);
  if (slots === 1) return [...chosen, ...waiting].slice(0, 1);
  for (let free = 0; chosen.length < Math.min(slots, waiting.length); free++) {
    const busy = new Set(chosen.flatMap(({ path }) => path));
    const nearness = ({ path }: Leaf): number =>
      path.filter((name, depth) => name === finished[free]?.path[depth]).length -
      path.findLastIndex((name) => busy.has(name));
    const open = waiting.filter(({ probe }) => !busy.has(probe.name));
    chosen.push(
      open.reduce((best, leaf) =>
        (best.speculation - leaf.speculation || nearness(leaf) - nearness(best)) > 0 ? leaf : best,
      ),
    );
  }
  return chosen;
}
