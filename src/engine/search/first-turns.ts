// The ways to play the first turn under the pie rule. There can be billions, so they are walked and never all listed.

import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { leadOf, legalPits, type State, seedsInPits } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import type { Valued } from "../request.js";

/** An estimate of a value, and proven bounds on it. */
export type Guess = Pick<Valued, "value" | "lower" | "upper">;

/** A whole first turn, and what it is worth to the first player. */
export interface Turn extends Guess {
  pits: number[];
  /** The state after it. */
  last: Move;
  /** How far ahead `value` has looked. */
  depth: number;
}

export function negated({ value, lower, upper }: Guess): Guess {
  return { value: 0 - value, lower: 0 - upper, upper: 0 - lower };
}

export function absolute({ value, lower, upper }: Guess): Guess {
  return { value: Math.abs(value), lower: Math.max(0, lower, -upper), upper: Math.max(upper, 0 - lower) };
}

/** What a turn is worth, given the value after it for whoever is to move. That is the first player only after a pass. */
export function worthOf({ pie }: State, after: Guess): Guess {
  return pie ? negated(absolute(after)) : after;
}

/** The turns that begin with `first` and have at most `longest` moves, in numerical order, valued by the stores alone. */
export function* turnsFrom(rules: RuleValues, first: Move, longest = Number.POSITIVE_INFINITY): Generator<Turn> {
  const stack = [{ pits: [first.pit], last: first }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { pits, last } = top;
    if (!keepsTurn(last)) {
      const [value, atStake] = [leadOf(last.position, first.player), last.toMove ? seedsInPits(last.position) : 0];
      yield { pits, last, depth: 0, ...worthOf(last, { value, lower: value - atStake, upper: value + atStake }) };
    } else if (pits.length < longest) {
      for (const pit of legalPits(last).reverse())
        stack.push({ pits: [...pits, pit], last: playMove(rules, last, pit) });
    }
  }
}
