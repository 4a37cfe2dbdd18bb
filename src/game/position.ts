import { InputError, quoted } from "./errors.js";

export const PLAYERS = ["south", "north"] as const;
export type Player = (typeof PLAYERS)[number];

/** South's pits, South's store, North's pits in sowing order, North's store. An index into it is a "cell". */
export type Position = readonly number[];

export interface State {
  position: Position;
  /** `null` once the game is over. */
  toMove: Player | null;
  /** The pie rule, until it is past. */
  pie?: Pie;
}

/** When the second player may swap sides: after this turn, after this move, or now. */
export const PIES = ["turn", "move", "now"] as const;
export type Pie = (typeof PIES)[number];

export const SWAP = "swap";
export type PitOrSwap = number | typeof SWAP;

/** A number of seeds for each player. */
export type SeedsByPlayer = Record<Player, number>;

export const MAX_PITS = 15;
export const MAX_SEEDS = 500;
export const MAX_IN_PIT = 255;

export function opponentOf(player: Player): Player {
  return player === "south" ? "north" : "south";
}

export function sum(counts: readonly number[]): number {
  let total = 0;
  for (const count of counts) total += count;
  return total;
}

export function pitCount(position: Position): number {
  return (position.length >> 1) - 1;
}

export function pitCell(position: Position, player: Player, pit: number): number {
  return (player === "south" ? 0 : position.length >> 1) + pit - 1;
}

export function storeCell(position: Position, player: Player): number {
  return pitCell(position, player, pitCount(position) + 1);
}

/** Whose cell this is, and its pit number: `null` for a store. */
export function placeOf(position: Position, cell: number): { owner: Player; pit: number | null } {
  const half = position.length / 2;
  const pit = (cell % half) + 1;
  return { owner: cell < half ? "south" : "north", pit: pit === half ? null : pit };
}

export function facingCell(position: Position, cell: number): number {
  return 2 * pitCount(position) - cell;
}

export function rowOf(position: Position, player: Player): number[] {
  return position.slice(pitCell(position, player, 1), storeCell(position, player));
}

export function storeOf(position: Position, player: Player): number {
  return position[storeCell(position, player)] ?? 0;
}

export function leadOf(position: Position, player: Player): number {
  return storeOf(position, player) - storeOf(position, opponentOf(player));
}

export function seedsInRow(position: Position, player: Player): number {
  const store = storeCell(position, player);
  let seeds = 0;
  for (let cell = pitCell(position, player, 1); cell < store; cell++) seeds += position[cell] ?? 0;
  return seeds;
}

export function seedsInPits(position: Position): number {
  return seedsInRow(position, "south") + seedsInRow(position, "north");
}

export function legalPits({ position, toMove }: State): number[] {
  const pits: number[] = [];
  for (let pit = 1; toMove !== null && pit <= pitCount(position); pit++) {
    if (position[pitCell(position, toMove, pit)] !== 0) pits.push(pit);
  }
  return pits;
}

export function startPosition(pits: number, seeds: number): Position {
  const side = [...Array<number>(pits).fill(seeds), 0];
  return [...side, ...side];
}

/** A pit's number as the user sees it, where the first pit is called `firstPit`. */
export function shownPit<Pit extends PitOrSwap>(pit: Pit, firstPit: number): Exclude<Pit, number> | number {
  return typeof pit === "number" ? pit - 1 + firstPit : (pit as Exclude<Pit, number>);
}

/** The seeds in each pit, if this is a starting board. */
export function uniformSeeds(position: Position): number | undefined {
  const [seeds = 0] = position;
  return seeds > 0 && String(position) === String(startPosition(pitCount(position), seeds)) ? seeds : undefined;
}

export function pitOverflowError(): InputError {
  return new InputError("limit", `play from this position puts more than ${MAX_IN_PIT} seeds in one pit, the limit`);
}

export function checkPitCount(pits: number): void {
  if (pits > MAX_PITS) throw new InputError("limit", `the board has ${pits} pits a side; the limit is ${MAX_PITS}`);
}

/** Refuses a position that is not made of seed counts or that passes a limit. */
export function checkPosition(position: Position): void {
  checkPitCount(pitCount(position));
  for (const [cell, seeds] of position.entries()) {
    const place = (): string => `number ${cell + 1} of the position`;
    if (!Number.isInteger(seeds) || seeds < 0) {
      throw new InputError("position", `${place()} is ${quoted(seeds)}, which is not a count of seeds`);
    }
    if (seeds > MAX_IN_PIT && placeOf(position, cell).pit !== null) {
      throw new InputError("limit", `${place()} puts ${seeds} seeds in one pit; the limit is ${MAX_IN_PIT}`);
    }
  }
  if (sum(position) > MAX_SEEDS) {
    throw new InputError("limit", `the board has ${sum(position)} seeds in all; the limit is ${MAX_SEEDS}`);
  }
}

/** The position turned so that `player` is South. */
export function seenBy(position: Position, player: Player): Position {
  const half = position.length / 2;
  return player === "south" ? position : [...position.slice(half), ...position.slice(0, half)];
}

/** The same with empty stores, which leaves just what decides the rest of the game. */
export function rowsSeenBy(position: Position, player: Player): Position {
  return [...rowOf(position, player), 0, ...rowOf(position, opponentOf(player)), 0];
}
