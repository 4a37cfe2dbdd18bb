import fc from "fast-check";
import { settle } from "../../src/game/game-over.js";
import { sum } from "../../src/game/position.js";
import { RULE_NAMES, valuesOf } from "../../src/game/rules.js";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 2000) });

/** Multiplies the number of cases, for a longer hunt: `RUNS=20 SEED=7 npm test`. */
export function runs(count) {
  return { numRuns: count * Number(process.env.RUNS ?? 1) };
}

export const everyRules = RULE_NAMES.reduce(
  (sets, name) => sets.flatMap((rules) => valuesOf(name).map((value) => ({ ...rules, [name]: value }))),
  [{}],
);

export const anyRules = fc.record({
  variant: fc.constant("relay"),
  sowing: fc.constantFrom(...valuesOf("sowing"), "relay"),
  capture: fc.constantFrom(...valuesOf("capture")),
  leftovers: fc.constantFrom(...valuesOf("leftovers")),
  emptyRow: fc.constantFrom(...valuesOf("emptyRow"), "end"),
});

function weighted(...choices) {
  return fc.oneof(...choices.map(([weight, min, max]) => ({ weight, arbitrary: fc.integer({ min, max }) })));
}

/** Rich in neighbouring empty pits. */
export const sparse = weighted([5, 0, 0], [3, 1, 2], [1, 3, 9]);
export const ordinary = weighted([1, 0, 0], [5, 1, 6]);
export const withHugePits = weighted([2, 0, 1], [5, 1, 8], [1, 100, 255]);

export function states({ pits: [min, max], seeds, most = 500 }) {
  return fc
    .integer({ min, max })
    .chain((pits) => {
      const row = fc.array(seeds, { minLength: pits, maxLength: pits });
      return fc.tuple(anyRules, row, fc.nat(12), row, fc.nat(12), fc.constantFrom("south", "north"));
    })
    .filter(([rules, south, southStore, north, northStore, toMove]) => {
      if (settle(rules, [...south, 0, ...north, 0], toMove).toMove !== toMove) return false;
      return sum(south) + sum(north) <= Math.min(most, 500 - southStore - northStore);
    })
    .map(([rules, south, southStore, north, northStore, toMove]) => {
      return { rules: { ...rules }, position: [...south, southStore, ...north, northStore], toMove };
    });
}

export const awkwardStates = fc.oneof(
  states({ pits: [1, 2], seeds: fc.nat(30) }),
  states({ pits: [3, 6], seeds: ordinary }),
  states({ pits: [3, 15], seeds: sparse }),
  states({ pits: [1, 3], seeds: withHugePits }),
);
