// Move lists as people write them.

import { InputError, oneOf, quoted } from "./errors.js";
import { keepsTurn, type Move, nameOf, playMove, whyIllegal } from "./move.js";
import { checkLength, fieldsBeforeBlank, fieldsOf } from "./notation.js";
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

/**
 * Reads letters, or numbers that count from `firstPit`, and returns pits that count from 1. None is above `highest`.
 * Digits that are written together make one group, so `36-2` gives [[3, 6], [2]].
 */
export function readMoveGroups(text: string, highest: number, firstPit = 1): PitOrSwap[][] {
  checkLength("the move list", text);
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\w)\s+[-–]\s+/g, " ");
  const isLetters = LETTER_LIST.test(plain);
  const wellFormed = isLetters ? /^[a-z]+([-–][a-z]+)*[-–]?$/ : /^(\d|swap)+([-–](\d|swap)+)*[-–]?$/;
  const beforeBlank = /^[\s"'[(]*[,;]/.test(plain) ? 0 : fieldsBeforeBlank(plain);
  const groups: PitOrSwap[][] = [];
  for (const [index, field] of fieldsOf(plain).entries()) {
    if (index === beforeBlank) throw blankMoveError(groups.flat().length);
    if (!wellFormed.test(field)) {
      throw new InputError("move", `move ${groups.flat().length + 1} is ${quoted(field)}, not a pit number`);
    }
    for (const [word] of field.matchAll(/swap|\d+|\w/g)) {
      const numbers = shownPit(highest, firstPit) <= 9 ? [...word] : [word];
      if (word === SWAP) groups.push([SWAP]);
      else groups.push(numbers.map((pit) => (isLetters ? LETTERS.indexOf(pit) + 1 : Number(pit) + 1 - firstPit)));
    }
  }
  return groups;
}

export function blankMoveError(index: number): InputError {
  return new InputError("move", `move ${index + 1} is blank; fill it in, or take out its separator`);
}

export function formatMoves(pits: readonly PitOrSwap[], firstPit = 1): string {
  return pits.map((pit) => shownPit(pit, firstPit)).join(",");
}

/** The moves of a list as far as they are legal, and what is wrong with the next. */
interface Reading {
  moves: Move<PitOrSwap>[];
  objection?: string;
  /** The first group of digits that is not one turn, such as the 14 of `14,25`. */
  strayGroup?: string;
}

/** Whether the moves from `first` up to `end` are one whole turn. The last turn of a list may be unfinished. */
function isOneTurn(moves: readonly Move<PitOrSwap>[], first: number, end: number): boolean {
  const [before, turn] = [moves[first - 1], moves.slice(first, end)];
  const isCutOff = end < moves.length && turn.every(keepsTurn);
  return !(before && keepsTurn(before)) && !isCutOff && turn.every(({ player }) => player === turn[0]?.player);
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
  const groups =
    typeof list === "string"
      ? readMoveGroups(list, northOffset + pits, firstPit)
      : list.map((pit) => [typeof pit === "number" ? pit + 1 - firstPit : pit]);
  for (const number of groups.flat()) {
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
  // A list with no separators, such as 362, may run across turns.
  if (typeof list !== "string" || !/\w\W+\w/.test(list)) return { moves };
  let end = 0;
  const stray = groups.find(({ length }) => {
    end += length;
    return length > 1 && !isOneTurn(moves, end - length, end);
  });
  return { moves, strayGroup: stray?.map((pit) => shownPit(pit, firstPit)).join("") };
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
    !(Array.isArray(list) && [...list].every((pit) => typeof pit === "number" || isSwap(pit)))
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
      const bySide = reading.strayGroup ? "write them so" : "add --numbering side";
      const readings = `${pitsIn(reading)} (${bySide}) or, ${asBoard}, ${pitsIn(byBoard)} (add --numbering board)`;
      throw new InputError("move", `the moves could be ${readings}`);
    }
    if (!byBoard.objection) reading = byBoard;
    else if (reading.objection && byBoard.moves.length > reading.moves.length) {
      reading = { ...byBoard, objection: `${asBoard}, ${byBoard.objection}` };
    }
  }
  if (reading.strayGroup !== undefined) {
    const fix = "if each digit is a move, put a comma between every two";
    throw new InputError("move", `${quoted(reading.strayGroup)} in the moves is neither a pit nor one turn; ${fix}`);
  }
  if (reading.objection === undefined) return reading.moves;
  throw new InputError("move", `move ${reading.moves.length + 1} cannot be played: ${reading.objection}`);
}
