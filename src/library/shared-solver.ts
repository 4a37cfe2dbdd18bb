// What `createSolver` gives.

import { checkOptions } from "../game/errors.js";
import { RULE_NAMES } from "../game/rules.js";
import { checkNames, type GameInput } from "./options.js";
import { type Calls, searchesOn } from "./searches.js";
import { type Opener, Turns } from "./turns.js";

export interface SharedSolver extends Calls {
  /** Stops the call in hand as its time would, rejects those that wait, and ends the threads. */
  close(): Promise<void>;
}

/** What a solver's calls have unless they say otherwise. */
export interface Defaults extends Omit<GameInput, "position" | "toMove" | "moves"> {
  time?: number;
}

const RULE_FIELDS = ["variant", "rules", ...RULE_NAMES];

/** A call that names its rules or brings a board takes no part of them from the defaults. */
function withDefaults<Given extends GameInput>(defaults: Defaults, given: Given): Given {
  checkOptions(given);
  const hasRules = given.variant !== undefined || given.rules !== undefined;
  const overruled = [...(hasRules ? RULE_FIELDS : []), ...(given.position === undefined ? [] : ["pits", "seeds"])];
  const options: Record<string, unknown> = { ...(given as object) };
  for (const [name, value] of Object.entries(defaults)) if (!overruled.includes(name)) options[name] ??= value;
  return options as Given;
}

/** `openerFor` checks the options. What it gives is called for the first call, and again after a failure. */
export function shareSolver<Options extends Defaults>(
  options: Options,
  openerFor: (options: Options) => Opener,
): SharedSolver {
  checkNames(options);
  const { variant, rules, sowing, capture, leftovers, emptyRow, pits, seeds, numbering, time, onNote } = options;
  const defaults = { variant, rules, sowing, capture, leftovers, emptyRow, pits, seeds, numbering, time, onNote };
  const turns = new Turns(openerFor(options));
  const calls = searchesOn<unknown>(
    (given, use) => turns.lend(given, use),
    (given) => withDefaults(defaults, given),
  );
  return { ...calls, close: () => turns.close() };
}
