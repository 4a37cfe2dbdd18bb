import type { Control } from "../control.js";
import type { Bounds, Node } from "../proof/bounds.js";
import type { Outlook } from "./executor.js";

/** Is the value of this node at least `beta`? */
export interface Query {
  node: Node;
  beta: number;
  /** For progress reports. */
  title: string;
  /** Whether a yes has to come with its move. */
  needsMove?: boolean;
}

/** What a proof asks its tests of. It may answer from a journal or the book, or hand them to other machines. */
export interface Prover {
  readonly nodes: number;
  /** Whether other machines do the searching, so that this one must stay free to direct them. */
  readonly isRemote: boolean;
  /** Set once a test has met a line longer than a searcher can hold. */
  isOverwhelmed: boolean;

  known(node: Node): Bounds;
  /** The tests of this node that an earlier run left unfinished. The later one was begun, the higher its `serial`. */
  unfinished(node: Node): { beta: number; serial: number }[];
  /** Works on a query for a while. Gives the node's bounds once they answer it. */
  step(query: Query, control: Control, outlook: Outlook): Promise<Bounds | undefined>;
  /** Records what follows for this node from the bounds after its moves, and drops the work in hand. */
  conclude(node: Node, control: Control): void;
}
