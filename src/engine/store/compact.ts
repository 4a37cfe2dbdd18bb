// Shrinks a proof's journal. Its answers stay, with what proves them, and so does the work on its open probes.

import { sum } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import {
  type BoundRecord,
  betaAfter,
  betaBefore,
  boundsAfter,
  type Edge,
  edgesOf,
  type Node,
  nodeAt,
  type SplitRecord,
} from "./bounds.js";
import { Journal, type JournalRecord, tightened, withinSeeds } from "./journal.js";

/** A step that rests on less work than this becomes a leaf. It is some seconds' worth. */
const MIN_STEP_NODES = 20e6;

interface Claim {
  record: BoundRecord;
  /** For a step, the claims that it follows from. */
  grounds: Claim[];
  /** About what it would take to prove it again. */
  nodes: number;
}

function isOfValue({ kind }: JournalRecord): boolean {
  return kind === "leaf" || kind === "step" || kind === "split";
}

function isOpen(journal: Journal, node: Node, beta: number): boolean {
  const { lower, upper } = journal.known(node);
  return lower < beta && beta <= upper;
}

function openSplits(journal: Journal, node: Node): SplitRecord[] {
  return journal.splitsOf(node).filter(({ beta }) => isOpen(journal, node, beta));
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

/** Each position's claims. A step that does not follow from the records before it counts as endless work, so that it never becomes a leaf. */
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

/** The values that the root driver was still testing this move for. A test that only served a split probe of `node` is left out. */
function valuesBeingProbed(journal: Journal, node: Node, edge: Edge): number[] {
  const splits = edge.child ? openSplits(journal, edge.child) : [];
  return splits.map(({ beta }) => betaBefore(edge, beta)).filter((value) => !journal.splitOf(node, value));
}

/**
 * The positions that were asked about, as far as the journal shows it: those that no other leads to, those with an exact
 * value, and those whose value awaits a probe of one move.
 */
function askedPositions(rules: RuleValues, records: readonly JournalRecord[], journal: Journal): Node[] {
  const keys = new Set(records.filter(isOfValue).map(({ position }) => position));
  const nodes = [...keys]
    .map((position) => nodeAt({ position }))
    .map((node) => ({ node, edges: edgesOf(rules, node) }));
  const inside = new Set(nodes.flatMap(({ edges }) => edges.map(({ child }) => child?.key)));
  const awaits = (node: Node, edge: Edge): boolean =>
    valuesBeingProbed(journal, node, edge).some((value) => isOpen(journal, node, value));
  const isExact = (node: Node): boolean => journal.known(node).lower === journal.known(node).upper;
  return nodes
    .filter(({ node, edges }) => !inside.has(node.key) || isExact(node) || edges.some((edge) => awaits(node, edge)))
    .map(({ node }) => node);
}

/** Gathers the records that stay. */
class Selection {
  readonly claims = new Map<JournalRecord, Claim>();
  /** Each is named by its position and its beta. */
  readonly splits = new Set<string>();

  private readonly positions = new Set<string>();

  constructor(
    private readonly rules: RuleValues,
    private readonly journal: Journal,
    private readonly allClaims: Map<string, Claim[]>,
    private readonly minStepNodes: number,
  ) {}

  /** Keeps what is known of a position and of each of its moves, and the unfinished probes of those. */
  keepAnswer(node: Node): void {
    const { journal } = this;
    this.keepBounds(node);
    for (const { beta } of journal.splitsOf(node)) this.keepProbe(node, beta);
    for (const edge of edgesOf(this.rules, node)) {
      if (!edge.child) continue;
      this.keepBounds(edge.child);
      for (const value of valuesBeingProbed(journal, node, edge)) this.keepProbe(edge.child, betaAfter(edge, value));
    }
  }

  /** Keeps a position's tightest bounds, and those along the main line from it. */
  private keepBounds(node: Node): void {
    if (this.positions.has(node.key)) return;
    this.positions.add(node.key);
    const { lower, upper, pit } = this.journal.known(node);
    const own = this.allClaims.get(node.key) ?? [];
    this.keepClaim(own.find(({ record }) => record.lower === lower && record.pit === pit));
    this.keepClaim(own.find(({ record }) => record.upper === upper));
    const next = edgesOf(this.rules, node).find((edge) => edge.pit === pit)?.child;
    if (next) this.keepBounds(next);
  }

  private keepClaim(claim: Claim | undefined): void {
    if (!claim || this.claims.has(claim.record)) return;
    this.claims.set(claim.record, claim);
    if (claim.nodes >= this.minStepNodes) for (const ground of claim.grounds) this.keepClaim(ground);
  }

  /** Keeps a probe that is split and unfinished, with the work on its moves. */
  private keepProbe(node: Node, beta: number): void {
    const { journal } = this;
    const name = `${node.key} ${beta}`;
    if (this.splits.has(name) || !isOpen(journal, node, beta) || !journal.splitOf(node, beta)) return;
    this.splits.add(name);
    for (const edge of edgesOf(this.rules, node)) {
      if (!edge.child) continue;
      this.keepBounds(edge.child);
      this.keepProbe(edge.child, betaAfter(edge, beta));
    }
  }
}

export function compacted(
  rules: RuleValues,
  records: readonly JournalRecord[],
  minStepNodes = MIN_STEP_NODES,
): JournalRecord[] {
  const journal = new Journal(records);
  const kept = new Selection(rules, journal, claimsOf(rules, records), minStepNodes);
  for (const node of askedPositions(rules, records, journal)) kept.keepAnswer(node);
  const copyOf = (record: JournalRecord): JournalRecord | undefined => {
    if (!isOfValue(record)) return record;
    if (record.kind === "split") return kept.splits.has(`${record.position} ${record.beta}`) ? record : undefined;
    const claim = kept.claims.get(record);
    const hasGrounds = claim?.grounds.every((ground) => kept.claims.has(ground.record));
    return claim && { ...claim.record, kind: hasGrounds ? claim.record.kind : "leaf" };
  };

  // A dropped record's work is added to the next kept record, which is usually the one that it led to.
  const copies = records.map(copyOf);
  const last = copies.findLastIndex((copy) => copy !== undefined);
  let from = 0;
  return copies.flatMap((copy, index) => {
    if (!copy) return [];
    const merged = records.slice(from, index === last ? undefined : index + 1);
    from = index + 1;
    const nodes = sum(merged.map((record) => record.nodes ?? 0)) || undefined;
    const times = merged.flatMap((record) => record.seconds ?? []);
    return [{ ...copy, nodes, seconds: times.length > 0 ? Math.round(1000 * sum(times)) / 1000 : undefined }];
  });
}
