// The open part of a proof: a tree of probes, read from the splits in the journal.

import { allows } from "../../game/rules.js";
import { betaAfter, boundsAfter, type Edge, type Probe, type SplitRecord, valueAfter } from "../store/bounds.js";
import type { ProvenBounds } from "../store/proven.js";
import { backedUp, cheapestFirst, leafNumbers, type ProofNumbers, reversed } from "./proof-numbers.js";

export interface OpenProbe extends Probe {
  name: string;
  numbers: ProofNumbers;
  /** If the probe is split: the probes of its open moves, in the order to try them. */
  moves?: OpenProbe[];
}

/** The split probes that have been visited, by name. Those that turned out to be answered map to nothing. */
type Seen = Map<string, OpenProbe | undefined>;

/** The tree below a probe, or nothing if it is answered. Where a split probe's moves now answer it, that step is recorded. */
export function openTree(
  proven: ProvenBounds,
  probe: Probe,
  estimate?: number,
  seen: Seen = new Map(),
): OpenProbe | undefined {
  const { node, beta } = probe;
  const name = `${node.key} ${beta}`;
  if (proven.answers(probe)) return undefined;
  const split = proven.journal.splitOf(node, beta);
  if (!split) return { name, node, beta, numbers: leafNumbers(node, proven.rules, marginOf(proven, probe, estimate)) };
  if (!seen.has(name)) {
    const open = openMoves(proven, probe, split, seen);
    seen.set(name, open && { name, node, beta, ...open });
  }
  return seen.get(name);
}

function openMoves(
  proven: ProvenBounds,
  { node, beta }: Probe,
  { order, estimates }: SplitRecord,
  seen: Seen,
): Pick<OpenProbe, "numbers" | "moves"> | undefined {
  const rank = ({ pit }: Edge): number => (order.includes(pit) ? order.indexOf(pit) : order.length);
  const edges = proven.edgesOf(node).toSorted((a, b) => rank(a) - rank(b));
  const open = edges.flatMap((edge) => {
    const { child, again } = edge;
    const value = estimates?.[rank(edge)];
    const estimate = value === undefined ? undefined : valueAfter(edge, value);
    const probe = child && openTree(proven, { node: child, beta: betaAfter(edge, beta) }, estimate, seen);
    if (!probe) return [];
    const numbers = again ? probe.numbers : reversed(probe.numbers);
    return { probe, numbers, isSplit: probe.moves !== undefined, wasBegun: rank(edge) === 0 };
  });
  if (open.length === 0 || edges.some((edge) => boundsAfter(edge, (child) => proven.known(child)).lower >= beta)) {
    proven.derive(node);
    return undefined;
  }
  const moves = cheapestFirst(open);
  return { numbers: backedUp(moves.map(({ numbers }) => numbers)), moves: moves.map(({ probe }) => probe) };
}

/** By how much an estimate passes a probe. It is measured from halfway between the nearest values that fail high and low. */
function marginOf(proven: ProvenBounds, { node, beta }: Probe, estimate: number | undefined): number {
  if (estimate === undefined) return 0;
  const { lower, upper } = proven.known(node);
  const halfway = allows(proven.rules, "parity") ? beta - 1 + Math.abs((beta - node.seeds) % 2) : beta - 0.5;
  return Math.max(lower, Math.min(upper, estimate)) - halfway;
}
