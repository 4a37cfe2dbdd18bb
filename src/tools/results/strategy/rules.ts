// Advice for Kalah on 6 pits, as code: the usual rules of thumb, and the list that results/strategy.md recommends.

import type { GameState } from "../../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../../game/move.js";
import { legalPits, opponentOf, type Player, pitCount, seedsInRow } from "../../../game/position.js";

/** A row with no more seeds than this is nearly empty. */
const NEARLY_EMPTY = 5;

export interface Rule {
  name: string;
  /** What exactly it says to do. */
  words: string;
  /** The higher, the more the rule likes the move. */
  rate(move: Move, state: GameState): number;
}

/** The seeds that go past the mover's store. */
function seedsPastStore({ pit, laps }: Move, { position }: GameState): number {
  return Math.max(0, (laps[0]?.seeds ?? 0) - (pitCount(position) + 1 - pit));
}

/** What `player` could play on the board after a move. */
function movesAfter(move: Move, { rules }: GameState, player: Player): Move[] {
  const state = { position: move.position, toMove: move.toMove && player };
  return legalPits(state).map((pit) => playMove(rules, state, pit));
}

function largestCapture(move: Move, state: GameState, player: Player): number {
  return Math.max(0, ...movesAfter(move, state, player).map(({ captured }) => captured));
}

function rateExtraMove(move: Move): number {
  return keepsTurn(move) ? move.pit : 0;
}

export const RULES_OF_THUMB: Rule[] = [
  {
    name: "Take the extra move",
    words: "If several pits earn one, the one nearest your store",
    rate: rateExtraMove,
  },
  { name: "Take the capture", words: "The largest, if there are several", rate: ({ captured }) => captured },
  {
    name: "Take the capture last",
    words: "The same, but only once no pit earns an extra move",
    rate: ({ captured }, state) => (legalMoves(state).some(keepsTurn) ? 0 : captured),
  },
  { name: "Empty the last pit", words: "Play pit 6 whenever it has seeds", rate: ({ pit }) => Number(pit === 6) },
  {
    name: "Hoard",
    words: "Sow as few seeds past your store as you can",
    rate: (move, state) => -seedsPastStore(move, state),
  },
  {
    name: "Do not feed an empty row",
    words: `Hoard, but only when the other row has ${NEARLY_EMPTY} seeds or fewer`,
    rate: (move, state) =>
      seedsInRow(state.position, opponentOf(state.toMove)) <= NEARLY_EMPTY ? -seedsPastStore(move, state) : 0,
  },
];

/** In order: each rule chooses among the moves that those before it left. */
export const TABLE_RULES: Rule[] = [
  {
    name: "Take every extra move",
    words: "If several pits would end in your store, play the one nearest to it first",
    rate: rateExtraMove,
  },
  {
    name: "Capture, and do not be captured",
    words:
      "For each pit, count the seeds that it captures, and take off the biggest capture that your opponent could then make. Keep the pits that come out best",
    rate: (move, state) => move.captured - largestCapture(move, state, opponentOf(move.player)),
  },
  {
    name: "Leave no extra move",
    words: "If you can, leave your opponent no pit that would end in their store",
    rate: (move, state) => -Number(movesAfter(move, state, opponentOf(move.player)).some(keepsTurn)),
  },
  {
    name: "Make a threat",
    words: "Leave yourself the biggest capture for your next move",
    rate: (move, state) => largestCapture(move, state, move.player),
  },
  {
    name: "Play near your store",
    words: "Of the pits that are left, take the one nearest to it",
    rate: ({ pit }) => pit,
  },
];

/** The moves that a rule likes most. */
export function allowedBy({ rate }: Rule, moves: readonly Move[], state: GameState): Move[] {
  const ratings = moves.map((move) => rate(move, state));
  return moves.filter((_, index) => ratings[index] === Math.max(...ratings));
}

export function legalMoves(state: GameState): Move[] {
  return legalPits(state).map((pit) => playMove(state.rules, state, pit));
}

export function followRules(state: GameState): number {
  const [move] = TABLE_RULES.reduce((moves, rule) => allowedBy(rule, moves, state), legalMoves(state));
  return move?.pit ?? 0;
}
