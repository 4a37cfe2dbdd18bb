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
  /** Default: the one under which the moves are legal. */
  numbering?: Numbering;
}

/** A stands for the mover's pit 1, and so on to the largest board's last. */
const LETTERS = "abcdefghijklmno";
const LETTER_LIST = /^\W*(?:(?:swap|[a-o])\W*)+$/i;

export function isSwap(text: unknown): boolean {
  return typeof text === "string" && text.toLowerCase() === SWAP;
}

/** Reads letters, or numbers that count from `firstPit`, and returns pits that count from 1. None is above `highest`. */
export function readMoves(text: string, highest: number, firstPit = 1): PitOrSwap[] {
  checkLength("the move list", text);
  const plain = text.normalize("NFKC").toLowerCase();
  const isLetters = LETTER_LIST.test(plain);
  const wellFormed = isLetters ? /^[a-z]+([-–][a-z]+)*[-–]?$/ : /^(\d|swap)+([-–](\d|swap)+)*[-–]?$/;
  const oneMove = shownPit(highest, firstPit) <= 9 ? /swap|\w/g : /swap|\d+|\w/g;
  const moves: PitOrSwap[] = [];
  for (const field of fieldsOf(plain.replace(/(?<=\w)\s+[-–]\s+/g, " "))) {
    if (!wellFormed.test(field)) {
      throw new InputError("move", `move ${moves.length + 1} is ${quoted(field)}, not a pit number`);
    }
    for (const [pit] of field.matchAll(oneMove)) {
      if (pit === SWAP) moves.push(SWAP);
      else moves.push(isLetters ? LETTERS.indexOf(pit) + 1 : Number(pit) + 1 - firstPit);
    }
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
  const numbers =
    typeof list === "string"
      ? readMoves(list, northOffset + pits, firstPit)
      : list.map((pit) => (typeof pit === "number" ? pit + 1 - firstPit : pit));
  for (const number of numbers) {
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

/** Plays a list from `start`, across turns. One that is legal in both numberings, as different moves, is refused. */
export function playMoveList(
  rules: RuleValues,
  start: State,
  list: string | readonly PitOrSwap[],
  hints: MoveHints,
): Move<PitOrSwap>[] {
  const { firstPit = 1 } = hints;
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
  const given = hints.numbering === undefined ? undefined : oneOf("numbering", hints.numbering, NUMBERINGS);
  if (list.length === 0) return [];
  if (typeof list === "string") checkLength("the move list", list);
  const numbering = typeof list === "string" && LETTER_LIST.test(list.normalize("NFKC")) ? "side" : given;
  let reading = playAs(numbering ?? "side", rules, start, list, firstPit);
  if (numbering === undefined) {
    const byBoard = playAs("board", rules, start, list, firstPit);
    const northsPits = [2, 1].map((plus, row) => shownPit((row + 1) * pitCount(start.position) + plus, firstPit));
    const asBoard = `with North's pits as ${northsPits.join(" to ")}`;
    if (!reading.objection && !byBoard.objection && pitsIn(byBoard) !== pitsIn(reading)) {
      const readings = `${pitsIn(reading)} (--numbering side) or, ${asBoard}, ${pitsIn(byBoard)} (--numbering board)`;
      throw new InputError("move", `the moves could be ${readings}; add one of those`);
    }
    if (!byBoard.objection) reading = byBoard;
    else if (reading.objection && byBoard.moves.length > reading.moves.length) {
      reading = { ...byBoard, objection: `${asBoard}, ${byBoard.objection}` };
    }
  }
  if (reading.objection === undefined) return reading.moves;
  throw new InputError("move", `move ${reading.moves.length + 1} cannot be played: ${reading.objection}`);
}
