import { describe, expect, test } from "vitest";
import { readSixSeeds } from "../../bench/suites/six-seeds.js";
import { nodeOf } from "../../src/engine/proof/bounds.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { leadOf } from "../../src/game/position.js";
import { reference } from "../support/data.js";

describe.each([
  ["empty-capture", 2],
  ["standard", 4],
])("the journal of Kalah(6,6) under %s", (variant, proven) => {
  test("proves the start's value, and contradicts no published value", async () => {
    const journal = await readSixSeeds(variant);
    const southsBounds = (moves) => {
      const { position, toMove } = stateInPlay(makeGame({ variant, seeds: 6, moves }, "standard"));
      const { lower, upper } = journal.known(nodeOf(position, toMove));
      const gains = toMove === "south" ? [lower, upper] : [-upper, -lower];
      return gains.map((gain) => gain + leadOf(position, "south"));
    };
    expect(southsBounds([])).toEqual([proven, proven]);
    for (const row of reference("kalah-6x6").filter((row) => row.variant === variant)) {
      const { firstTurn, value, lower = value ?? -72, upper = value ?? 72, continuation = [] } = row;
      for (let played = 0; played <= continuation.length; played++) {
        const moves = [...firstTurn, ...continuation.slice(0, played)];
        const [least, most] = southsBounds(moves);
        expect(Math.max(least, lower), `after ${moves}`).toBeLessThanOrEqual(Math.min(most, upper));
      }
    }
  });
});
