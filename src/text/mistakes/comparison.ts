// A mistake's two lines, played out, and the facts that are read off them.

import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, nextCell, playLine, playMove, turnsOf } from "../../game/move.js";
import {
  facingCell,
  legalPits,
  opponentOf,
  type PitOrSwap,
  type Player,
  type Position,
  placeOf,
} from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import { type Breakdown, type Source, takenIn } from "../../game/takings.js";
import type { Voice } from "../narration.js";
import type { Judged } from "../values.js";

const MAX_TRIED_MOVES = 500;

type Pits = readonly { pit: PitOrSwap }[];

/** The fields of a reviewed move that explain it. */
export interface Mistake extends Judged {
  pit: PitOrSwap;
  loss: number;
  better?: readonly PitOrSwap[];
  refutation?: Pits;
  mainLines?: { better: Pits; played: Pits };
  breakdown?: Breakdown;
}

export type Moves = readonly Move<PitOrSwap>[];
export type LineName = "better" | "played";

export interface Line {
  moves: Moves;
  turns: readonly Moves[];
  /** The mover's turn, from the move in question on. */
  turn: Moves;
  /** The board after that turn. */
  board: Position;
  /** The opponent's next turn. It is empty if the opponent passes, or the line stops before it. */
  reply: Moves;
}

/** The main lines or, for an estimate, the better turn and the mistake with its refutation. */
export interface Comparison extends Record<LineName, Line> {
  state: GameState;
  mover: Player;
  opponent: Player;
  /** Whether the values are proven. */
  isProven: boolean;
  /** Whether both lines go to the end of the game. */
  isWhole: boolean;
  voice: Voice;
}

export function compare(state: GameState, mistake: Mistake, voice: Voice): Comparison {
  const { pit, better = [], refutation = [], mainLines } = mistake;
  const [mover, opponent] = [state.toMove, opponentOf(state.toMove)];
  const lineOf = (pits: readonly PitOrSwap[]): Line => {
    const moves = playLine(state.rules, state, pits);
    const turns = turnsOf(moves);
    const [turn = [], next = []] = turns;
    return {
      moves,
      turns,
      turn,
      board: (turn.at(-1) ?? state).position,
      reply: next[0]?.player === opponent ? next : [],
    };
  };
  return {
    better: lineOf(mainLines?.better.map((move) => move.pit) ?? better),
    played: lineOf((mainLines?.played ?? [{ pit }, ...refutation]).map((move) => move.pit)),
    state,
    mover,
    opponent,
    isProven: mistake.proven,
    isWhole: mainLines !== undefined,
    voice,
  };
}

/** The pits of a turn, tried on another board for as long as they are legal and keep the turn. */
export function triedOn(rules: Rules, position: Position, turn: Moves): Moves {
  const moves: Move<PitOrSwap>[] = [];
  for (const { player, pit } of turn) {
    const last = moves.at(-1) ?? { position, toMove: player };
    if (!moves.every(keepsTurn) || !legalPits(last).includes(Number(pit))) break;
    moves.push(playMove(rules, last, pit));
  }
  return moves;
}

/** The most that the opponent could take from a source in the reply to the better turn, or Infinity if there are too many replies to try. */
export function maxReplyToBetter({ state, better, opponent }: Comparison, source: Source): number {
  const start = better.turn.at(-1);
  const open = start?.toMove === opponent ? [{ last: start, taken: 0 }] : [];
  let [max, tried] = [0, 0];
  for (let next = open.pop(); next; next = open.pop()) {
    for (const pit of legalPits(next.last)) {
      if (++tried > MAX_TRIED_MOVES) return Number.POSITIVE_INFINITY;
      const last = playMove(state.rules, next.last, pit);
      const taken = next.taken + takenIn([last], opponent, source);
      max = Math.max(max, taken);
      if (keepsTurn(last)) open.push({ last, taken });
    }
  }
  return max;
}

/** The pit whose seeds a move captures, unless it captures only its own last seed. */
export function capturedCell(rules: Rules, { laps, position, player, captured }: Move<PitOrSwap>): number | undefined {
  const last = laps.at(-1)?.to;
  if (last === undefined || captured === 0 || (captured === 1 && rules.capture === "always")) return undefined;
  return placeOf(position, last).owner === player ? facingCell(position, last) : last;
}

/** The seeds that a turn sows into the other row, less those that it lifts from there in a relay, or sows into the pit that it captures. */
export function seedsFed(rules: Rules, turn: Moves): number {
  let fed = 0;
  for (const move of turn) {
    const { laps, position, player } = move;
    const isFed = (cell: number): boolean =>
      placeOf(position, cell).owner !== player && cell !== capturedCell(rules, move);
    for (const { from, seeds, leavesOne } of laps) {
      if (isFed(from)) fed -= seeds;
      for (let hand = leavesOne ? seeds - 1 : seeds, cell = from; hand > 0; hand--) {
        cell = nextCell(position, player, cell);
        if (isFed(cell)) fed++;
      }
    }
  }
  return Math.max(0, fed);
}

/** Whether one line's turn gives the opponent clearly more seeds than another's: two more, or any against none. */
export function feedsMore(rules: Rules, line: Line, other: Line): boolean {
  const fewer = seedsFed(rules, other.turn);
  return seedsFed(rules, line.turn) > fewer + Math.min(1, fewer);
}
