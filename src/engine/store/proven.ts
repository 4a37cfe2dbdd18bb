import type { GameState } from "../../game/game.js";
import type { Move } from "../../game/move.js";
import type { RuleValues } from "../../game/rules.js";
import type { Counters } from "../control.js";
import type { Book } from "./book.js";
import { type Bounds, boundsFromMoves, type Edge, edgesOf, type Node, nodeOf, type Probe } from "./bounds.js";
import { type Journal, tightened } from "./journal.js";

/** The bounds that are proven so far: those of the journal and of the book. */
export class ProvenBounds {
  private readonly edges = new Map<string, Edge[]>();

  constructor(
    readonly journal: Journal,
    readonly rules: RuleValues,
    private readonly counters: Counters,
    private readonly book?: Pick<Book, "find">,
  ) {}

  /** The bounds on a node. If the book has an entry for it, that is first copied into the journal. */
  known(node: Node): Bounds {
    const { journal } = this;
    const entry = this.book?.find(node.position);
    if (entry) {
      this.counters.fromBook = true;
      // With the copy, the journal can be verified without the book.
      journal.add([{ kind: "leaf", position: node.key, ...entry }]);
    }
    this.counters.fromJournal ||= journal.recalls(node.key);
    return journal.known(node);
  }

  isInBook(node: Node): boolean {
    return this.book?.find(node.position) !== undefined;
  }

  answers({ node, beta, needsMove }: Probe): boolean {
    const { lower, upper, pit } = this.known(node);
    return upper < beta || (lower >= beta && (pit !== undefined || !needsMove));
  }

  /** Records the bounds that follow for a node from those after its moves, if they are tighter than what is known. */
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

  edgesOf(node: Node): Edge[] {
    const edges = this.edges.get(node.key) ?? edgesOf(this.rules, node);
    this.edges.set(node.key, edges);
    return edges;
  }
}
