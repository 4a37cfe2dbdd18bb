import { InputError } from "./errors.js";
import { settle } from "./game-over.js";
import {
  legalPits,
  MAX_IN_PIT,
  opponentOf,
  type PitOrSwap,
  type Player,
  type Position,
  pitCell,
  pitCount,
  pitOverflowError,
  type SeedsByPlayer,
  type State,
  SWAP,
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
export interface Move<Pit extends PitOrSwap = number> extends State {
  /** The row that was to move. */
  player: Player;
  pit: Pit;
  laps: Lap[];
  /** Seeds sown into the mover's store. */
  banked: number;
  /** Seeds captured, the last seed included where the rules bank it. */
  captured: number;
  /** The mover's store after the move, before any sweep. */
  score: number;
  /** The leftovers that each side took, if the game ended and the rules count them. */
  swept: SeedsByPlayer | null;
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
  const next = cell + 1 === storeCell(position, opponentOf(player)) ? cell + 2 : cell + 1;
  return next === position.length ? 0 : next;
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
export function whyIllegal(
  { position, toMove, pie }: State,
  pit: PitOrSwap,
  firstPit = 1,
  owner?: string,
): string | null {
  const pits = pitCount(position);
  const name = shownPit(pit, firstPit);
  if (toMove === null) return "the game is already over";
  if (pit === SWAP) return pie === "now" ? null : "no swap is open";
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
export function playMove<Pit extends PitOrSwap>(rules: RuleValues, state: State, pit: Pit): Move<Pit> {
  const player = state.toMove;
  const objection = whyIllegal(state, pit);
  if (player === null || objection !== null) throw new InputError("move", String(objection));
  if (typeof pit !== "number") {
    const { position } = state;
    const score = storeOf(position, player);
    return { player, pit, laps: [], banked: 0, captured: 0, score, position, toMove: player, swept: null };
  }

  const cells = state.position.slice();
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
  const next = last === store && state.pie !== "move" ? player : opponentOf(player);
  const { position, toMove, swept } = settle(rules, cells, next);
  const move: Move<Pit> = {
    player,
    pit,
    laps,
    banked,
    captured,
    score: storeOf(cells, player),
    position,
    toMove,
    swept,
  };
  if (toMove !== null && toMove !== next) move.passes = next;
  if (state.pie === "turn" && keepsTurn(move)) move.pie = "turn";
  else if (state.pie && state.pie !== "now" && toMove === opponentOf(player)) move.pie = "now";
  return move;
}

/** Whether the turn goes on after this move. It does not just because the opponent has to pass. */
export function keepsTurn({ player, pit, toMove, passes }: Move<PitOrSwap>): boolean {
  return toMove === player && passes === undefined && pit !== SWAP;
}

/** A line, turn by turn. Its last turn may be unfinished. */
export function turnsOf<Pit extends PitOrSwap>(line: readonly Move<Pit>[]): Move<Pit>[][] {
  const turns: Move<Pit>[][] = [];
  for (const [index, move] of line.entries()) {
    const previous = line[index - 1];
    if (previous && keepsTurn(previous)) turns.at(-1)?.push(move);
    else turns.push([move]);
  }
  return turns;
}

/** The pits of a line's first turn, as far as the line has it. */
export function turnOf<Pit extends PitOrSwap>(line: readonly Move<Pit>[]): Pit[] {
  const end = line.findIndex((move) => !keepsTurn(move));
  return line.slice(0, end < 0 ? undefined : end + 1).map(({ pit }) => pit);
}

/** Plays `pits` in order, across turns. */
export function playLine<Pit extends PitOrSwap>(rules: RuleValues, start: State, pits: readonly Pit[]): Move<Pit>[] {
  const moves: Move<Pit>[] = [];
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
