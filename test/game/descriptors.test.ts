import { describe, expect, onTestFinished, test } from "vitest";
import { scoreBound } from "../../src/engine/turn/bound.js";
import { DESCRIPTORS } from "../../src/game/descriptors.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { allows, RULE_NAMES, ruleOf, rulesKey, VARIANTS } from "../../src/game/rules.js";
import { everyRules } from "../support/arbitraries.js";

/** A copy of the usual value under a new name, with nothing allowed. */
function withNewValue(name) {
  const { allows: _, ...descriptor } = DESCRIPTORS[name][ruleOf(VARIANTS.relay, name)];
  DESCRIPTORS[name].novel = descriptor;
  onTestFinished(() => {
    delete DESCRIPTORS[name].novel;
  });
  return stateInPlay(makeGame({ [name]: "novel" }, "relay"));
}

describe.each(RULE_NAMES)("a new value of %s", (name) => {
  test("shares no stored file with another rule set", () => {
    const { rules } = withNewValue(name);
    expect(everyRules.map(rulesKey)).not.toContain(rulesKey(rules));
  });

  test("gets no shortcut", () => {
    const state = withNewValue(name);
    const shortcuts = ["scoreBound", "backwardSearch", "parity", "endgameTable"];
    expect(shortcuts.filter((shortcut) => allows(VARIANTS.relay, shortcut))).toEqual(shortcuts);
    expect(shortcuts.filter((shortcut) => allows(state.rules, shortcut))).toEqual([]);
    expect(scoreBound(state)).toBe(48);
  });
});

test("stored files keep their names", () => {
  expect([VARIANTS.standard, VARIANTS.sungka].map(rulesKey)).toEqual(["single-both-owner", "relay-both-owner-pass"]);
});
