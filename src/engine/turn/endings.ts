import type { GameState } from "../../game/game.js";
import { MAX_IN_PIT, opponentOf, rowOf, seedsInPits, storeOf, sum } from "../../game/position.js";
import { sowingOf } from "../../game/rules.js";
import { cellsTaken } from "./bound.js";

/** The board as a line's last seed lands, before any capture. */
export interface Ending {
  own: readonly number[];
  theirs: readonly number[];
  /** Where that seed landed: an index into a row, or the store. */
  landing: { row: "own" | "theirs"; index: number } | "store";
  /** The mover's store at that moment. */
  store: number;
}

/** Every row of at most `seeds`, in which `mayBeEmpty` allows each empty pit given the pits before it. */
function* rows(
  pits: number,
  seeds: number,
  mayBeEmpty: (before: readonly number[]) => boolean,
  before: readonly number[] = [],
): Generator<readonly number[]> {
  if (before.length === pits) {
    yield before;
    return;
  }
  for (let count = mayBeEmpty(before) ? 0 : 1; count <= seeds; count++) {
    yield* rows(pits, seeds - count, mayBeEmpty, [...before, count]);
  }
}

function replaced(row: readonly number[], index: number, seeds: number): number[] {
  return row.map((count, at) => (at === index ? seeds : count));
}

/** Every way in which a line of this turn could end with a score of `goal` or more. Not all can be reached. */
export function* endings({ rules, position, toMove }: GameState, goal: number): Generator<Ending> {
  const startStore = storeOf(position, toMove);
  const inPlay = startStore + seedsInPits(position);
  const maxLeft = inPlay - goal;
  const startRow = rowOf(position, opponentOf(toMove));
  const pits = startRow.length;
  const anyRow = (seeds: number): Iterable<readonly number[]> => rows(pits, seeds, () => true);

  // No turn makes a new pair of empty pits in the opponent's row. `captured` is a pit that only looks empty.
  const theirRows = (seeds: number, captured = -1): Iterable<readonly number[]> =>
    rows(pits, seeds, (before) => {
      const pit = before.length;
      const wasPair = startRow[pit - 1] === 0 && startRow[pit] === 0;
      return before[pit - 1] !== 0 || wasPair || captured === pit || captured === pit - 1;
    });
  const stopsMove = (seeds: number): boolean => (sowingOf(rules).relays ? seeds === 1 : seeds >= 1);

  for (const theirs of theirRows(maxLeft)) {
    for (const own of anyRow(maxLeft - sum(theirs))) {
      const board = { own, theirs, store: inPlay - sum(own) - sum(theirs) };
      yield { ...board, landing: "store" };
      for (let index = 0; index < pits; index++) {
        if (stopsMove(theirs[index] ?? 0)) yield { ...board, landing: { row: "theirs", index } };
        if (stopsMove(own[index] ?? 0)) yield { ...board, landing: { row: "own", index } };
      }
    }
  }
  if (cellsTaken(rules, 1) === 0) return;

  // Captures of every size, from what stays on the board after them.
  for (let index = 0; index < pits; index++) {
    const facing = pits - 1 - index;
    for (const theirs of theirRows(maxLeft, facing)) {
      if (theirs[facing] !== 0) continue;
      for (const own of anyRow(maxLeft - sum(theirs))) {
        if (own[index] !== 0) continue;
        const others = sum(own) + sum(theirs);
        for (let seeds = 0; seeds <= Math.min(MAX_IN_PIT, inPlay - startStore - others - 1); seeds++) {
          // A pit of that row gains a seed only after the store has.
          if (seeds - (startRow[facing] ?? 0) > inPlay - others - seeds - 1 - startStore) break;
          if (others + (cellsTaken(rules, seeds) === 2 ? 0 : 1) > maxLeft) continue;
          yield {
            own: replaced(own, index, 1),
            theirs: replaced(theirs, facing, seeds),
            landing: { row: "own", index },
            store: inPlay - others - seeds - 1,
          };
        }
      }
    }
  }
}
