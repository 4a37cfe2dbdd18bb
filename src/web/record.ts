// A game as it is kept. Its start never changes, and no line is ever taken out of it.

import { type Game, makeGame, stateOf } from "../game/game.js";
import { type Pie, type PitOrSwap, type Player, type Position, sum, uniformSeeds } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import type { Level } from "../opponent/levels.js";

/** Moves from the start of a game. */
export type Line = readonly PitOrSwap[];

export interface Start {
  rules: Rules;
  /** As typed: a row may be empty, without the board having been swept. */
  position: Position;
  toMove: Player;
  /** When a swap is due on this board. */
  pie?: Pie;
  /** The pie rule and the seeds a pit of a new game. A board that is typed in mid-game shows neither. */
  pieRule?: Pie;
  seeds: number;
}

export interface GameRecord {
  id: string;
  start: Start;
  /** The game as it stands: the main line of the move tree. */
  moves: Line;
  /** The tree's other leaves, the latest first: moves that were undone, and side lines. */
  branches: readonly Line[];
  /** The lowest level at which the computer has played in it. */
  opponent?: Level;
}

export function newRecord(start: Start, moves: Line = []): GameRecord {
  // `crypto.randomUUID` is missing on a page that is served without HTTPS.
  return { id: crypto.getRandomValues(new BigUint64Array(1)).join(), start, moves, branches: [] };
}

export function gameOf({ start, moves }: Pick<GameRecord, "start" | "moves">, pits: string | Line = moves): Game {
  const { rules, position, toMove, pie } = start;
  return makeGame({ rules, position, toMove, pie, moves: pits, numbering: "side" }, "relay");
}

/** An untouched starting board, or an empty one, is not worth keeping. */
export function isBlank({ start: { position }, moves, branches }: GameRecord): boolean {
  return moves.length + branches.length === 0 && Boolean(uniformSeeds(position) || sum(position) === 0);
}

export function startsWith(line: Line, first: Line): boolean {
  return first.every((pit, index) => pit === line[index]);
}

export function withBranches(record: GameRecord, lines: readonly Line[]): GameRecord {
  const all = [record.moves, ...lines, ...record.branches];
  const isLeaf = (line: Line, index: number): boolean =>
    !all.some((other, at) => startsWith(other, line) && (other.length > line.length || at < index));
  return { ...record, branches: all.filter((line, index) => index > 0 && isLeaf(line, index)) };
}

/** The game with other moves. Those that it had stay as a side line. */
export function withMoves(record: GameRecord, moves: Line): GameRecord {
  return withBranches({ ...record, moves }, [record.moves]);
}

/** The index of the first move of a line that the game does not have, or -1. */
export function forkOf({ moves }: GameRecord, line: Line): number {
  return line.findIndex((pit, index) => pit !== moves[index]);
}

export function isOver(record: GameRecord): boolean {
  return stateOf(gameOf(record)).toMove === null;
}
