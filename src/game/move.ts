import { InputError } from "./errors.js";
import { settle } from "./game-over.js";
import {
  legalPits,
  MAX_IN_PIT,
  opponentOf,
  type Player,
  type Position,
  pitCell,
  pitCount,
  pitOverflowError,
  type Shares,
  type State,
  shownPit,
  storeCell,
  storeOf,
  sum,
} from "./position.js";
import { captureOf, type RuleValues, sowingOf } from "./rules.js";

/** One lift and its sowing. `from` and `to` are indexes into the position. */
export interface Lap {
  from: number;
  seeds: number;
  to: number;
  /** Set if the first of the seeds went back into the pit. */
  leavesOne?: true;
}

/** Everything that happened in one move. `position` and `toMove` are the state after it. */
export interface Move extends State {
  player: Player;
  pit: number;
  laps: Lap[];
  /** Seeds sown into the mover's store. */
  banked: number;
  /** Seeds captured, the last seed included where the rules bank it. */
  captured: number;
  /** The mover's store after the move, before any sweep. */
  score: number;
  /** The leftovers that each side took, if the game ended and the rules count them. */
  swept: Shares | null;
  /** The player who was due to move next, if that player's row is empty and the game goes on. */
  passes?: Player;
}

function add(cells: number[], cell: number, seeds: number): number {
  cells[cell] = (cells[cell] ?? 0) + seeds;
  return cells[cell];
}

function lift(cells: number[], cell: number): number {
  const seeds = cells[cell] ?? 0;
  cells[cell] = 0;
  return seeds;
}

/** The cell that `player` sows into after this one. */
export function nextCell(position: Position, player: Player, cell: number): number {
  const next = (cell + 1) % position.length;
  return next === storeCell(position, opponentOf(player)) ? (next + 1) % position.length : next;
}

/** Sows one lap in place. */
function sowLap(rules: RuleValues, cells: number[], player: Player, from: number): Lap {
  const store = storeCell(cells, player);
  const seeds = lift(cells, from);
  const kept = add(cells, from, sowingOf(rules).keeps(seeds));
  let to = from;
  for (let hand = seeds - kept; hand > 0; hand--) {
    to = nextCell(cells, player, to);
    if (add(cells, to, 1) > MAX_IN_PIT && to !== store) throw pitOverflowError();
  }
  return kept > 0 ? { from, seeds, to, leavesOne: true } : { from, seeds, to };
}

/** Why `pit` cannot be played, or `null` if it can. Pits are named counting from `firstPit`. */
export function whyIllegal({ position, toMove }: State, pit: number, firstPit = 1, owner?: string): string | null {
  const pits = pitCount(position);
  const name = shownPit(pit, firstPit);
  if (toMove === null) return "the game is already over";
  if (!Number.isInteger(pit) || pit < 1 || pit > pits) {
    return `there is no pit ${name}; the pits are ${firstPit} to ${shownPit(pits, firstPit)}`;
  }
  return position[pitCell(position, toMove, pit)] === 0
    ? `${owner ?? `${nameOf(toMove)}'s`} pit ${name} is empty`
    : null;
}

export function nameOf(player: Player): string {
  return player === "south" ? "South" : "North";
}

/** The rules, written to be read. The kernel holds the fast copy, and tests hold one against the other. */
export function playMove(rules: RuleValues, state: State, pit: number): Move {
  const player = state.toMove;
  const objection = whyIllegal(state, pit);
  if (player === null || objection !== null) throw new InputError("move", String(objection));

  const cells = [...state.position];
  const store = storeCell(cells, player);
  const laps: Lap[] = [];
  let last = pitCell(cells, player, pit);
  do {
    const lap = sowLap(rules, cells, player, last);
    laps.push(lap);
    last = lap.to;
  } while (sowingOf(rules).relays && last !== store && cells[last] !== 1);

  const banked = storeOf(cells, player) - storeOf(state.position, player);
  const taken = last === store ? [] : captureOf(rules).takes(cells, player, last);
  const captured = sum(taken.map((cell) => lift(cells, cell)));
  add(cells, store, captured);
  const next = last === store ? player : opponentOf(player);
  const { position, toMove, swept } = settle(rules, cells, next);
  const move: Move = { player, pit, laps, banked, captured, score: storeOf(cells, player), position, toMove, swept };
  if (toMove !== null && toMove !== next) move.passes = next;
  return move;
}

/** Whether the turn goes on after this move. It does not just because the opponent has to pass. */
export function keepsTurn({ player, toMove, passes }: Move): boolean {
  return toMove === player && passes === undefined;
}

/** The pits of a line's first turn, as far as the line has it. */
export function turnOf(line: readonly Move[]): number[] {
  const end = line.findIndex((move) => !keepsTurn(move));
  return line.slice(0, end < 0 ? undefined : end + 1).map(({ pit }) => pit);
}

/** Plays `pits` in order, across turns. */
export function playLine(rules: RuleValues, start: State, pits: readonly number[]): Move[] {
  const moves: Move[] = [];
  for (const pit of pits) moves.push(playMove(rules, moves.at(-1) ?? start, pit));
  return moves;
}

/** Moves that bring the turn of the player to move to an end, each from the lowest pit. */
export function finishTurn(rules: RuleValues, state: State): number[] {
  const [pit] = legalPits(state);
  if (pit === undefined) return [];
  const move = playMove(rules, state, pit);
  return keepsTurn(move) ? [pit, ...finishTurn(rules, move)] : [pit];
}
