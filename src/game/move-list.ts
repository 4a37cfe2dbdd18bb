// Move lists as people write them.

import { InputError, oneOf, quoted } from "./errors.js";
import { type Move, nameOf, playMove, whyIllegal } from "./move.js";
import { checkLength, fieldsOf } from "./notation.js";
import { type PitOrSwap, pitCount, type State, SWAP, shownPit } from "./position.js";
import type { RuleValues } from "./rules.js";

/** `side` numbers each row from its first pit. Under `board`, North's pits go on from South's store. */
export const NUMBERINGS = ["side", "board"] as const;
export type Numbering = (typeof NUMBERINGS)[number];

export interface MoveHints {
  /** The number that text gives to the first pit. */
  firstPit?: number;
  /** Default: `side`, or `board` if only that makes the moves legal. */
  numbering?: Numbering;
  onNote?: (note: string) => void;
}

export function isSwap(text: unknown): boolean {
  return typeof text === "string" && text.toLowerCase() === SWAP;
}

/** Reads numbers that count from `firstPit`, and returns them counting from 1. None is above `highest`. */
export function readMoves(text: string, highest: number, firstPit = 1): PitOrSwap[] {
  checkLength("the move list", text);
  const digitsAreMoves = shownPit(highest, firstPit) <= 9;
  const moves: PitOrSwap[] = [];
  for (const field of fieldsOf(text.normalize("NFKC").replace(/(\d|swap)\s+[-–]\s+/gi, "$1 "))) {
    if (!/^(\d|swap)+([-–](\d|swap)+)*[-–]?$/i.test(field)) {
      throw new InputError("move", `move ${moves.length + 1} is ${quoted(field)}, not a pit number`);
    }
    for (const [pit] of field.matchAll(digitsAreMoves ? /\d|swap/gi : /\d+|swap/gi))
      moves.push(isSwap(pit) ? SWAP : Number(pit) + 1 - firstPit);
  }
  return moves;
}

export function formatMoves(pits: readonly PitOrSwap[], firstPit = 1): string {
  return pits.map((pit) => shownPit(pit, firstPit)).join(",");
}

/** The moves of a list as far as they are legal, and what is wrong with the next. */
interface Reading {
  moves: Move<PitOrSwap>[];
  objection?: string;
}

function playAs(
  numbering: Numbering,
  rules: RuleValues,
  start: State,
  list: string | readonly PitOrSwap[],
  firstPit: number,
): Reading {
  const pits = pitCount(start.position);
  const northOffset = numbering === "board" ? pits + 1 : 0;
  const moves: Move<PitOrSwap>[] = [];
  for (const number of typeof list === "string" ? readMoves(list, northOffset + pits, firstPit) : list) {
    const state = moves.at(-1) ?? start;
    const offset = state.toMove === "north" ? northOffset : 0;
    const pit = typeof number === "number" ? number - offset : SWAP;
    const objection = whyIllegal(state, pit, firstPit + offset);
    if (objection !== null) {
      return {
        moves,
        objection:
          numbering === "board" && state.toMove ? `${nameOf(state.toMove)} is to move, and ${objection}` : objection,
      };
    }
    moves.push(playMove(rules, state, pit));
  }
  return { moves };
}

/** Plays a list from `start`, across turns. */
export function playMoveList(
  rules: RuleValues,
  start: State,
  list: string | readonly PitOrSwap[],
  hints: MoveHints,
): Move<PitOrSwap>[] {
  const { firstPit = 1, numbering, onNote } = hints;
  if (
    typeof list !== "string" &&
    !(Array.isArray(list) && list.every((pit) => typeof pit === "number" || isSwap(pit)))
  ) {
    throw new InputError("move", `the moves must be text or an array of pit numbers, not ${quoted(list)}`);
  }
  const pitsIn = ({ moves }: Reading): string =>
    formatMoves(
      moves.map(({ pit }) => pit),
      firstPit,
    );
  let reading = playAs(oneOf("numbering", numbering ?? "side", NUMBERINGS), rules, start, list, firstPit);
  if (list.length === 0) return [];
  const other = numbering === undefined ? playAs("board", rules, start, list, firstPit) : reading;
  const isAlsoBoard = other.objection === undefined && other !== reading;
  const northsPits = [2, 1].map((plus, row) => shownPit((row + 1) * pitCount(start.position) + plus, firstPit));
  const asBoard = `North's pits as ${northsPits.join(" to ")}`;
  if (reading.objection === undefined) {
    if (isAlsoBoard && pitsIn(other) !== pitsIn(reading)) {
      onNote?.(`the moves are read as ${pitsIn(reading)}; for ${asBoard}, add --numbering board`);
    }
  } else if (isAlsoBoard) {
    onNote?.(`the moves are read with ${asBoard} (--numbering board); answers number each side from ${firstPit}`);
    reading = other;
  } else if (other.moves.length > reading.moves.length) {
    reading = { ...other, objection: `with ${asBoard}, ${other.objection}` };
  }
  if (reading.objection === undefined) return reading.moves;
  throw new InputError("move", `move ${reading.moves.length + 1} cannot be played: ${reading.objection}`);
}
