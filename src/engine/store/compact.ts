// Shrinks a proof's journal. What it shows of its topmost positions stays, and so does the work on its open probes.

import { sum } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import { type BoundRecord, boundsAfter, type Edge, edgesOf, type Node, nodeAt } from "./bounds.js";
import { Journal, type JournalRecord, tightened, withinSeeds } from "./journal.js";

/** A step that rests on less work than this becomes a leaf. It is some seconds' worth. */
const LEAST_STEP_NODES = 20e6;

interface Claim {
  record: BoundRecord;
  /** For a step, the claims that it follows from. */
  grounds: Claim[];
  /** About what it would take to prove it again. */
  nodes: number;
}

/** For each of a step's bounds, the first claim after each move that is enough for it. Nothing if one is missing. */
function groundsOf(step: BoundRecord, edges: readonly Edge[], claims: Map<string, Claim[]>): Claim[] | undefined {
  const { lower, upper, pit } = step;
  const grounds: Claim[] = [];
  const shows = (edge: Edge, isEnough: (bounds: { lower: number; upper: number }) => boolean): boolean => {
    if (isEnough(boundsAfter(edge, withinSeeds))) return true;
    const given = ({ record }: Claim): boolean =>
      isEnough(boundsAfter(edge, (child) => tightened(withinSeeds(child), record) ?? withinSeeds(child)));
    const claim = claims.get(edge.child?.key ?? "")?.find(given);
    if (claim) grounds.push(claim);
    return claim !== undefined;
  };
  const tried = edges.filter((edge) => edge.pit === (pit ?? edge.pit));
  const follows =
    (lower === undefined || tried.some((edge) => shows(edge, (move) => move.lower >= lower))) &&
    (upper === undefined || edges.every((edge) => shows(edge, (move) => move.upper <= upper)));
  return follows ? grounds : undefined;
}

/** A step that does not follow from the records before it is never made a leaf, so that `verify` still finds it. */
function claimsOf(rules: RuleValues, records: readonly JournalRecord[]): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>();
  const splitNodes = new Map<string, number>();
  for (const record of records) {
    const { kind, position, nodes = 0 } = record;
    if (kind === "split") splitNodes.set(position, nodes);
    if (kind !== "leaf" && kind !== "step") continue;
    const grounds = kind === "step" ? groundsOf(record, edgesOf(rules, nodeAt(record)), claims) : [];
    const below = grounds ? sum(grounds.map(({ nodes }) => nodes)) : Number.POSITIVE_INFINITY;
    const claim = { record, grounds: grounds ?? [], nodes: nodes + below + (splitNodes.get(position) ?? 0) };
    claims.set(position, [...(claims.get(position) ?? []), claim]);
  }
  return claims;
}

function childrenOf(rules: RuleValues, position: string): string[] {
  return edgesOf(rules, nodeAt({ position })).flatMap(({ child }) => child?.key ?? []);
}

/** The positions of a proof's records that no move from another of them leads to. */
function topPositions(rules: RuleValues, records: readonly JournalRecord[]): string[] {
  const ofValues = records.filter(({ kind }) => kind === "leaf" || kind === "step" || kind === "split");
  const positions = [...new Set(ofValues.map(({ position }) => position))];
  const inside = new Set(positions.flatMap((position) => childrenOf(rules, position)));
  return positions.filter((position) => !inside.has(position));
}

export function compacted(
  rules: RuleValues,
  records: readonly JournalRecord[],
  leastStepNodes = LEAST_STEP_NODES,
): JournalRecord[] {
  const journal = new Journal(records);
  const isOpen = (node: Node, beta: number): boolean =>
    journal.known(node).lower < beta && beta <= journal.known(node).upper;
  const openSplits = records.filter((record) => record.kind === "split" && isOpen(nodeAt(record), record.beta));
  const inPlay = new Set(openSplits.flatMap(({ position }) => childrenOf(rules, position)));

  const kept = new Map<JournalRecord, JournalRecord>();
  const keep = ({ record, grounds, nodes }: Claim): void => {
    if (kept.has(record)) return;
    kept.set(record, nodes < leastStepNodes ? { ...record, kind: "leaf" } : record);
    if (nodes >= leastStepNodes) grounds.forEach(keep);
  };
  const claims = claimsOf(rules, records);
  const used = new Set([...claims.values()].flat().flatMap(({ grounds }) => grounds));
  // Records are kept from the top down, so that those of an abandoned move are dropped and not mistaken for a separate proof.
  const reached = new Set(topPositions(rules, records));
  for (const position of reached) {
    const own = claims.get(position) ?? [];
    const splits = openSplits.filter((split) => split.position === position);
    for (const split of splits) kept.set(split, split);
    own.filter((claim) => !used.has(claim) || inPlay.has(position)).forEach(keep);
    if (splits.length === 0 && !own.some(({ record }) => kept.has(record))) continue;
    for (const child of childrenOf(rules, position)) reached.add(child);
  }

  // A dropped record's nodes are added to the next kept record, which is usually the one that it led to.
  let nodes = 0;
  return records.flatMap((record) => {
    nodes += record.nodes ?? 0;
    const next = ["leaf", "step", "split"].includes(record.kind) ? kept.get(record) : record;
    if (!next) return [];
    const counted = { ...next, nodes: nodes || undefined };
    nodes = 0;
    return [counted];
  });
}
