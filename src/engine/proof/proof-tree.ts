// The top of a proof, as the journal and the book have it.

import type { GameState } from "../../game/game.js";
import type { Move } from "../../game/move.js";
import { allows, type RuleValues } from "../../game/rules.js";
import type { Counters } from "../control.js";
import type { Book } from "./book.js";
import {
  type Bounds,
  betaAfter,
  boundsAfter,
  boundsFromMoves,
  type Edge,
  edgesOf,
  type Node,
  nodeOf,
  type Probe,
  type SplitRecord,
} from "./bounds.js";
import { type Journal, type Split, tightened } from "./journal.js";
import { backedUp, byPromise, type Prospects, prospectsOf, reversed } from "./prospects.js";

export interface OpenProbe extends Probe {
  name: string;
  prospects: Prospects;
  /** If it is split: the probes of its open moves, in the order to try them. */
  moves?: OpenProbe[];
}

/** The probes met so far in one exploration. Those that are answered have nothing. */
type Seen = Map<string, OpenProbe | undefined>;

export class ProofTree {
  private readonly edges = new Map<string, Edge[]>();

  constructor(
    private readonly journal: Journal,
    private readonly rules: RuleValues,
    private readonly counters: Counters,
    private readonly book?: Pick<Book, "find">,
  ) {}

  known(node: Node): Bounds {
    const { journal } = this;
    const entry = this.book?.find(node.position);
    if (entry) {
      this.counters.fromBook = true;
      // Copied, so that the journal can be checked by itself.
      journal.add([{ kind: "leaf", position: node.key, ...entry }]);
    }
    this.counters.fromJournal ||= journal.recalls(node.key);
    return journal.known(node);
  }

  /** The probes of this node that an earlier run left unfinished. */
  unfinished(node: Node): Split[] {
    const { lower, upper } = this.known(node);
    return this.journal.splitsOf(node).filter(({ beta }) => lower < beta && beta <= upper);
  }

  answers({ node, beta, needsMove }: Probe): boolean {
    const { lower, upper, pit } = this.known(node);
    return upper < beta || (lower >= beta && (pit !== undefined || !needsMove));
  }

  /** Records the step from the bounds after a node's moves to its own, if it adds anything. */
  derive(node: Node): void {
    const known = this.known(node);
    const bounds = boundsFromMoves(this.edgesOf(node), (child) => this.known(child));
    if (tightened(known, bounds)) this.journal.add([{ kind: "step", position: node.key, ...bounds }]);
    this.edges.delete(node.key);
  }

  /** Records what a line of one turn proves: each of its positions is worth at least what is banked by its end. */
  takeLine(start: GameState, line: readonly Move[]): void {
    for (const { position } of [start, ...line].slice(0, -1).reverse()) this.derive(nodeOf(position, start.toMove));
  }

  /** The part of a probe's tree that is still open, or nothing if it is answered. Settles all that it can on the way. */
  explore(probe: Probe, estimate?: number, seen: Seen = new Map()): OpenProbe | undefined {
    const { node, beta } = probe;
    const name = `${node.key} ${beta}`;
    if (this.answers(probe)) return undefined;
    const split = this.journal.splitOf(node, beta);
    if (!split) return { name, node, beta, prospects: prospectsOf(node, this.rules, this.marginOf(probe, estimate)) };
    if (!seen.has(name)) {
      const open = this.exploreMoves(node, split, seen);
      seen.set(name, open && { name, node, beta, ...open });
    }
    return seen.get(name);
  }

  private exploreMoves(node: Node, split: SplitRecord, seen: Seen): Pick<OpenProbe, "prospects" | "moves"> | undefined {
    const { beta, order, estimates } = split;
    const rank = ({ pit }: Edge): number => (order.includes(pit) ? order.indexOf(pit) : order.length);
    const edges = this.edgesOf(node).toSorted((a, b) => rank(a) - rank(b));
    const open = edges.flatMap((edge) => {
      const { child, gain, again } = edge;
      const value = estimates?.[rank(edge)];
      const estimate = value === undefined ? undefined : (value - gain) * (again ? 1 : -1);
      const probe = child && this.explore({ node: child, beta: betaAfter(edge, beta) }, estimate, seen);
      if (!probe) return [];
      return [
        {
          probe,
          prospects: again ? probe.prospects : reversed(probe.prospects),
          isSplit: probe.moves !== undefined,
          wasInHand: rank(edge) === 0,
        },
      ];
    });
    if (open.length === 0 || edges.some((edge) => boundsAfter(edge, (child) => this.known(child)).lower >= beta)) {
      this.derive(node);
      return undefined;
    }
    const moves = byPromise(open);
    return { prospects: backedUp(moves.map(({ prospects }) => prospects)), moves: moves.map(({ probe }) => probe) };
  }

  /** By how much an estimate passes a probe, from halfway between the nearest values that pass and fail. */
  private marginOf({ node, beta }: Probe, estimate: number | undefined): number {
    if (estimate === undefined) return 0;
    const { lower, upper } = this.known(node);
    const halfway = allows(this.rules, "parity") ? beta - 1 + Math.abs((beta - node.seeds) % 2) : beta - 0.5;
    return Math.max(lower, Math.min(upper, estimate)) - halfway;
  }

  private edgesOf(node: Node): Edge[] {
    const edges = this.edges.get(node.key) ?? edgesOf(this.rules, node);
    this.edges.set(node.key, edges);
    return edges;
  }
}
