// What the two-player search proves, as plain data. A position is written as its mover sees it and with empty stores,
// so its value is the mover's gain.

import type { GameState } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { formatPosition, parsePosition } from "../../game/notation.js";
import { leadOf, legalPits, type Position, rowsSeenBy, seedsInPits } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";

export interface Bounds {
  lower: number;
  upper: number;
  /** A move that achieves `lower`. */
  pit?: number;
}

/** A leaf's bounds come from a search, and a step's from the bounds after its moves. */
export interface BoundRecord extends Partial<Bounds> {
  kind: "leaf" | "step";
  position: string;
  nodes?: number;
}

/** The probe of whether the value reaches `beta` was too large for one job. `order` has its unrefuted moves, starting with the one that was being searched. */
export interface SplitRecord {
  kind: "split";
  position: string;
  beta: number;
  order: number[];
  /** What each of them is estimated to gain. */
  estimates?: number[];
  nodes?: number;
}

/** A position, its name in records, and the seeds that are still at stake in it. */
export interface Node {
  position: Position;
  key: string;
  seeds: number;
}

/** Is the value of this node at least `beta`? */
export interface Probe {
  node: Node;
  beta: number;
  /** Whether a yes has to come with its move. */
  needsMove?: boolean;
}

export function nodeOf(position: Position, mover: Move["player"]): Node {
  const rows = rowsSeenBy(position, mover);
  return { position: rows, key: formatPosition(rows), seeds: seedsInPits(rows) };
}

/** The node of a job or a record. */
export function nodeAt({ position }: { position: string }): Node {
  return nodeOf(parsePosition(position), "south");
}

/** The state of a job or a record. Its variant's name is never read. */
export function stateAt(rules: RuleValues, position: string): GameState {
  return { rules: { variant: "standard", ...rules }, position: parsePosition(position), toMove: "south" };
}

/** A move from a node. */
export interface Edge {
  pit: number;
  /** What it gains at once. */
  gain: number;
  again: boolean;
  /** Absent if it ends the game. */
  child?: Node;
}

export function edgeOf({ pit, position, player, toMove }: Move): Edge {
  return {
    pit,
    gain: leadOf(position, player),
    again: toMove === player,
    child: toMove ? nodeOf(position, toMove) : undefined,
  };
}

export function edgesOf(rules: RuleValues, { position }: Node): Edge[] {
  const state = { position, toMove: "south" } as const;
  return legalPits(state).map((pit) => edgeOf(playMove(rules, state, pit)));
}

/** The bounds on a move's value, given those on the positions that moves lead to. */
export function boundsAfter({ gain, again, child }: Edge, known: (node: Node) => Bounds): Bounds {
  const { lower, upper } = child ? known(child) : { lower: 0, upper: 0 };
  return again ? { lower: gain + lower, upper: gain + upper } : { lower: gain - upper, upper: gain - lower };
}

/** The bounds on a position that follow from those after its moves. */
export function boundsFromMoves(edges: readonly Edge[], known: (node: Node) => Bounds): Required<Bounds> {
  const moves = edges.map((edge) => ({ ...boundsAfter(edge, known), pit: edge.pit }));
  const best = moves.reduce((leader, move) => (move.lower > leader.lower ? move : leader));
  return { ...best, upper: Math.max(...moves.map(({ upper }) => upper)) };
}

/** The probe of a move's child that says whether the move reaches `beta`. */
export function betaAfter({ gain, again }: Pick<Edge, "gain" | "again">, beta: number): number {
  return again ? beta - gain : gain - beta + 1;
}

/** What the position after a move is worth to its mover, if the move is worth `value`. */
export function valueAfter({ gain, again }: Pick<Edge, "gain" | "again">, value: number): number {
  return (value - gain) * (again ? 1 : -1);
}

/** The value that a move is being tested for, given `beta` in the position after it. It undoes `betaAfter`. */
export function betaBefore({ gain, again }: Pick<Edge, "gain" | "again">, beta: number): number {
  return again ? gain + beta : gain - beta + 1;
}
