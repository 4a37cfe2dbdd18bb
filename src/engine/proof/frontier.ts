// Which of a proof's open probes to work on.
//
// One side proves its point with one move in each position, and the other has to have all its moves refuted. So the
// probes under the losing side's moves are all needed and can run side by side. A second try of the winning side is
// wasted unless the first fails, and is only for a worker that would otherwise wait. Before that, such a worker begins
// on the probes that are expected to follow this one.

import type { OpenProbe } from "./proof-tree.js";
import { nodesLeft } from "./prospects.js";

/** More than any nearness is worth. */
const SPECULATION_COST = 10_000;
/** A probe that is foreseen counts as this much of a second try. */
const LATER_ROOT = 0.5;
/** An unsplit probe that is this share of the work below a choice may well change that choice. */
const SCOUTED_SHARE = 0.15;

/** A probe that could be a job. */
interface Leaf {
  probe: OpenProbe;
  /** The second tries on the way to it. */
  speculation: number;
}

/** Every leaf, first tries first, and the names of the probes on the way to each probe. */
function survey(roots: readonly OpenProbe[]): { leaves: Leaf[]; paths: Map<string, string[]> } {
  const leaves: Leaf[] = [];
  const paths = new Map<string, string[]>();
  const visit = (probe: OpenProbe, speculation: number, above: string[]): void => {
    if (paths.has(probe.name)) return;
    const path = [...above, probe.name];
    paths.set(probe.name, path);
    if (!probe.moves) leaves.push({ probe, speculation });
    const isLosing = probe.prospects.margin < 0;
    for (const [place, child] of probe.moves?.entries() ?? []) visit(child, speculation + (isLosing ? 0 : place), path);
  };
  for (const [index, root] of roots.entries()) visit(root, index === 0 ? 0 : LATER_ROOT, []);
  return { leaves, paths };
}

/** Of the unsplit probes that the likelier answer needs. */
function largestLeaf(probe: OpenProbe): OpenProbe {
  const needed = probe.moves?.slice(0, probe.prospects.margin < 0 ? undefined : 1) ?? [];
  const leaves = needed.map(largestLeaf);
  return leaves.reduce((a, b) => (nodesLeft(b.prospects) > nodesLeft(a.prospects) ? b : a), leaves[0] ?? probe);
}

/** A probe to split before any more is searched, so that no work goes into a move that will be given up. */
function toScout(root: OpenProbe, isTooLarge: (probe: OpenProbe) => boolean): OpenProbe | undefined {
  for (let probe: OpenProbe | undefined = root; probe?.moves; probe = probe.moves[0]) {
    const leaf = largestLeaf(probe);
    if (isTooLarge(leaf) && nodesLeft(leaf.prospects) > SCOUTED_SHARE * nodesLeft(probe.prospects)) return leaf;
  }
  return undefined;
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((name, at) => name !== b[at]);
  return index < 0 ? a.length : index;
}

/** A probe to be run, with the way to it. */
export interface Choice {
  probe: OpenProbe;
  path: readonly string[];
}

/**
 * The probes for `slots` workers. Those that are running go on. A worker that has just finished stays as near as it can
 * to where it was, since its tables are warm there, and away from the others, whose tables it cannot see.
 */
export function chooseProbes(
  roots: readonly [OpenProbe, ...OpenProbe[]],
  slots: number,
  running: ReadonlySet<string>,
  finished: readonly Choice[],
  isTooLarge: (probe: OpenProbe) => boolean,
): Choice[] {
  const { leaves, paths } = survey(roots);
  const choiceOf = ({ probe }: Pick<Leaf, "probe">): Choice => ({ probe, path: paths.get(probe.name) ?? [] });
  const scouted = toScout(roots[0], isTooLarge);
  if (slots === 1) return (scouted ? [{ probe: scouted }] : leaves.slice(0, 1)).map(choiceOf);
  const isTaken = ({ probe }: Leaf): boolean =>
    running.has(probe.name) || (probe.name === scouted?.name && running.size < slots);
  const chosen = leaves.filter(isTaken).map(choiceOf);
  const waiting = leaves.filter((leaf) => !isTaken(leaf)).map((leaf) => ({ ...leaf, ...choiceOf(leaf) }));
  const busy = new Set(chosen.flatMap(({ path }) => path));
  for (let free = 0; chosen.length < slots && waiting.length > 0; free++) {
    const appeal = waiting.map(({ path, speculation }) => {
      const crowding = path.findLastIndex((name) => busy.has(name)) + 1;
      return sharedLength(path, finished[free]?.path ?? []) - crowding - SPECULATION_COST * speculation;
    });
    for (const next of waiting.splice(appeal.indexOf(Math.max(...appeal)), 1)) {
      chosen.push(next);
      for (const name of next.path) busy.add(name);
    }
  }
  return chosen;
}
